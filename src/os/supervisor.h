/* The process that stands between us and a child's command. It gives the command its copy of a
 * folder, confines it, and holds it to the limits.
 *
 * It kills the command's process group when the command ends, or when its control socket to us
 * closes. The socket closes even if we are killed. Where it can adopt orphans, as on Linux, it also
 * kills those that have left the group. Then it removes the copy. */
#pragma once

#include "os/archive.h"
#include "os/confinement.h"
#include "os/processes.h"

/* What to run, and how. */
typedef struct {
    const char *command;            /* for /bin/sh */
    const Archive *files;           /* to run it in a copy of these; NULL for the working folder */
    const Confinement *confinement; /* NULL for none; it needs `files` */
} Launch;

/* A copy is a folder of this name, in a temporary folder that is the command's to use. */
#define SUPERVISOR_COPY_NAME "entrant"

typedef enum {
    TROUBLE_NONE,
    TROUBLE_START, /* the command could not be started, through no fault of its own */
    TROUBLE_LIMIT, /* the command was killed for going past a limit */
} TroubleKind;

/* What a supervisor writes to its control socket, if anything, before it exits. */
typedef struct {
    TroubleKind kind;
    Error why;
} Trouble;

enum { SUPERVISOR_CONTROL = 3 };

/* For a new process that leads a session, and has the command's standard streams and the control
 * socket as its only descriptors. Exits with the command's status, as a shell would give it. */
_Noreturn void supervisor_run(const Launch *launch);

/* Turns a status from waitpid() into the one that a shell would give. */
int supervisor_shell_status(int status);
