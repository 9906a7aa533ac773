/* Confines a stranger's program, without root. It may read the system and its own folder, and write
 * only that folder. Landlock guards files and tracing, and os/call_filter.h whatever Landlock
 * leaves open. Only Linux can do this. */
#pragma once

#include "text/buffer.h"
#include "text/error.h"

#include <sys/types.h>

/* The limits on all the processes of one program together. */
enum {
    CONFINEMENT_MEMORY_MEBIBYTES = 1024,
    CONFINEMENT_THREADS = 256,
    CONFINEMENT_DISK_MEBIBYTES = 256, /* beyond the files that it came with */
    CONFINEMENT_FILES = 20000,
};

/* Starts as {0}. The buffers are lists of absolute paths. */
typedef struct {
    int landlock;    /* the version of Landlock that is in force */
    Buffer hidden;   /* what stays unreadable, even inside a readable folder */
    Buffer readable; /* files, and folders with all that is beneath them */
} Confinement;

/* Keeps programs from a file or folder; `name` may be NULL. Call this before the next two. */
void confinement_hide(Confinement *confinement, const char *name);

/* Lets programs read the system. Fails if this machine cannot confine them. */
bool confinement_open(Confinement *confinement, Error *error);

/* Lets programs read a folder besides the system. */
bool confinement_allow(Confinement *confinement, const char *folder, Error *error);

void confinement_close(Confinement *confinement);

/* Whether the file exists, and a confined program may read it. */
bool confinement_can_read(const Confinement *confinement, const char *path);

/* Appends those folders of our PATH that a confined program may read, as a value for its PATH. */
void confinement_search_path(const Confinement *confinement, Buffer *out);

/* Root can read and signal far too much, so this makes it the account `nobody`, together with the
 * pipes on the standard streams. For any other account it does nothing. */
void confinement_leave_root(void);

/* Confines this process and all that it starts, for good, and replaces its environment. The
 * process must lead its process group. `socket` is for call_filter_install(). */
bool confinement_enter(const Confinement *confinement, const char *own_folder, int socket,
                       Error *error);

/* These two are for the leader of the program's session. This fails, with what the program did, if
 * its process group is past a limit on memory or threads. */
bool confinement_check_usage(pid_t group, Error *error);

/* Fails if the program has filled its folder, which began with `first_bytes`. */
bool confinement_check_folder(const char *own_folder, size_t first_bytes, Error *error);
