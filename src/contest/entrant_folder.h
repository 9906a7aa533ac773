/* Works out from a folder's files how to start the entrant in it, or what its author did wrong. */
#pragma once

#include "games/game.h"
#include "os/archive.h"
#include "os/confinement.h"

typedef struct {
    const Archive *files;
    const Pilot *pilot;
    const Confinement *confinement; /* NULL for none */
    const Game *game;
} EntrantFolder;

/* A program that a language needs, and the Debian package that has it. */
typedef struct {
    const char *program, *package;
    bool builds; /* it makes a program in the copy, which is then run */
} Tool;

/* Where a compiler puts its program, from the copy of the folder. */
#define ENTRANT_PROGRAM "../pilot"

/* Shell commands that run in a copy of the folder. Starts as {0}. */
typedef struct {
    Buffer start;     /* starts the entrant, and first makes any ENTRANT_PROGRAM that is missing */
    Buffer compile;   /* prints that program; empty if the language needs none */
    const Tool *tool; /* NULL if the folder needs none */
    bool suits_game;  /* the folder is of a kind that is written only for this game */
} Recipe;

/* A failure's message is for the author, and holds no path from outside the folder. */
bool entrant_folder_recipe(EntrantFolder folder, Recipe *recipe, Error *error);

/* Fails if a script's `#!` line ends as lines do on Windows. */
bool entrant_folder_check_line_ending(const char *name, const char *text, Error *error);
