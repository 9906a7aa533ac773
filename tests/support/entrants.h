/* Making entrants' folders, and small pilots to put in them. */
#pragma once

/* A shell pilot that runs `action` for each `go`. */
#define ENTRANT_ON_GO(action) \
    "echo ready; while read -r word rest; do case $word in go) " action ";; esac; done"

/* It meets the wall in tick 32. */
#define ENTRANT_DIVER ENTRANT_ON_GO("echo 0 -1")

/* Writes a file into a folder, and makes the folder if need be. */
void entrants_add(const char *folder, const char *name, const char *text);

/* Runs a shell command that must succeed. */
void entrants_shell(const char *command);

/* Skips the test unless this machine can confine entrants. */
void entrants_require_confinement(void);

/* Has the game use no later version of Landlock, or none for 0. Skips the test if this machine's is
 * older. */
void entrants_cap_landlock(int version);
