/* Running the real binary, or any other command, to its end with its output captured. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* The absolute path of the game that was built with this suite. */
extern const char PROGRAM_PATH[];

/* The texts are valid until the next run. */
typedef struct {
    int status; /* as a shell reports it: 128 plus the signal, if one ended it */
    const char *out, *err;
} Run;

/* Runs a /bin/sh command, in which "$SPACEBALLS" is the game. Standard input is empty. */
Run program_shell(const char *command);

/* Runs the game. The arguments are shell words: program_run("match idle 'exec:sleep 1'"). */
Run program_run(const char *arguments);

/* Repeats a /bin/sh command until it succeeds, and fails the test if it never does. */
void program_await(const char *command);

/* Sets SPACEBALLS, and a terminal and locale that do not depend on the person running the tests. */
void program_set_environment(void);

/* A status from waitpid() in the form of Run.status. */
int program_status(int wait_status);

/* The state letter of proc(5), such as 'S' for asleep; 0 if the process has ended. */
char program_state(pid_t pid);

/* For polling: naps briefly, and is false once the wait begun at clock_now() `start` is hopeless.
 * The limit is generous, since only a failing test reaches it. */
bool program_keep_waiting(double start);
