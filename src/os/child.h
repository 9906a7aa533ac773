/* A child process: a shell command on pipes. It runs under an os/supervisor.h, so it cannot outlive
 * us, and nor can anything that it starts. */
#pragma once

#include "os/file.h"
#include "os/supervisor.h"

#include <sys/types.h>

typedef struct {
    pid_t supervisor;
    int control;            /* readable once the command has ended; -1 after child_stop() */
    int input, output, log; /* the command's standard streams, non-blocking; -1 if closed */
    Trouble trouble;        /* set by child_stop() */
} Child;

bool child_start(Child *child, const Launch *launch, Error *error);

/* Returns what the command and all that it has started are doing, and what they have used. */
Usage child_usage(const Child *child);

bool child_has_ended(const Child *child);

/* Closes the command's input, gives it `grace` seconds to exit, and then kills what is left.
 * Returns the exit status as a shell would give it. `log` stays open, so that the last output can
 * be read. */
int child_stop(Child *child, double grace);

/* Runs a shell command of our own to its end, unsupervised, and appends what it prints on standard
 * output. Returns whether it has succeeded. */
bool child_read_output(const char *command, Buffer *output);

/* Whether a program of that name is on the PATH. */
bool child_can_run(const char *program);

/* Finds the program on the PATH. A name with a slash is taken as a path. */
bool child_find(const char *program, char path[FILE_PATH_SIZE]);

/* Like child_find(), for another value of PATH. */
bool child_find_in(const char *folders, const char *program, char path[FILE_PATH_SIZE]);
