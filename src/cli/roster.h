/* A roster is the list of a tournament's pilots. They come from the command line, from a roster
 * file, which has one on each line, and from a folder of entrants. */
#pragma once

#include "cli/options.h"
#include "contest/tournament.h"

/* Starts as {0}. The pilots point into `lines`, so a roster must not be moved. */
typedef struct {
    Pilot pilots[TOURNAMENT_MAX_PILOTS];
    int count;
    char lines[TOURNAMENT_MAX_PILOTS][READER_MAX_LINE + 1];
} Roster;

/* Reads one pilot that needs no screen. It points into `text`. */
bool roster_parse_pilot(Pilot *pilot, const Game *game, const char *text, Error *error);

/* Adds the operands, then the pilots of --roster, then the folders of --entrants. */
bool roster_gather(Roster *roster, const Game *game, const Arguments *arguments, Error *error);

/* Adds the pilots of a roster file. */
bool roster_read(Roster *roster, const Game *game, Source source, Error *error);
