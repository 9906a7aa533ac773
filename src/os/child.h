/* A child process: a shell command on pipes, which cannot outlive us, and nor can anything that it
 * starts.
 *
 * A supervisor process stands between us and the command. It kills the command's process group
 * when the command ends or its control socket to us closes, as it does even if we are killed. Where
 * it can adopt orphans, as on Linux, it also kills those that have left the group. */
#pragma once

#include "os/file.h"
#include "text/error.h"

#include <sys/types.h>

typedef struct {
    pid_t supervisor;
    int control;
    int input, output, log; /* the command's standard streams, non-blocking; -1 if closed */
} Child;

bool child_start(Child *child, const char *command, Error *error);

/* Starts the command in an empty temporary folder, which the supervisor removes afterwards. */
bool child_start_in_temporary_folder(Child *child, const char *command, Error *error);

/* Closes the command's input, gives it `grace` seconds to exit, and then kills what is left.
 * Returns the exit status as a shell would give it. `log` stays open, so that the last output can
 * be read. */
int child_stop(Child *child, double grace);

/* Whether a program of that name is on the PATH. */
bool child_can_run(const char *program);

/* Finds the program on the PATH. A name with a slash is taken as a path. */
bool child_find(const char *program, char path[FILE_PATH_SIZE]);
