/* Works out from a folder's files how to start the entrant in it, or what its author did wrong. */
#pragma once

#include "games/pilot.h"
#include "os/archive.h"
#include "os/confinement.h"

typedef struct {
    const Archive *files;
    const Pilot *pilot;
    const Confinement *confinement; /* NULL for none */
} EntrantFolder;

/* A program that a language needs, and the Debian package that has it. */
typedef struct {
    const char *program, *package;
    bool builds; /* it makes a program in the copy, which is then run */
} Tool;

/* Writes the shell command that starts the entrant in its copy, and sets `*tool` if it needs one.
 * A failure's message is for the author, and holds no path from outside the folder. */
bool entrant_folder_command(EntrantFolder folder, Buffer *command, const Tool **tool, Error *error);

/* Fails if a script's `#!` line ends as lines do on Windows. */
bool entrant_folder_check_line_ending(const char *name, const char *text, Error *error);
