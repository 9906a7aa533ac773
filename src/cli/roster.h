/* A roster: a file that names a tournament's pilots, one on each line. */
#pragma once

#include "contest/schedule.h"
#include "games/game.h"

/* Starts as {0}. The pilots that are read point into it. */
typedef struct {
    Pilot pilots[TOURNAMENT_MAX_PILOTS];
    int count;
    char lines[TOURNAMENT_MAX_PILOTS][READER_MAX_LINE + 1];
} Roster;

/* Adds a pilot as the command line gives it. The text must outlive the roster. */
bool roster_add(Roster *roster, const Game *game, const char *text, Error *error);

/* Adds those of a file. */
bool roster_read(Roster *roster, const Game *game, Source source, Error *error);
