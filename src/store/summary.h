/* What a save or a replay holds, in a few words, for a list of them. */
#pragma once

#include "games/game.h"

typedef struct {
    char game[SCHEMA_TEXT_SIZE];
    char against[2 * SCHEMA_TEXT_SIZE]; /* the opponent, or else the rules or the level */
    char result[SCHEMA_TEXT_SIZE];      /* the result, or the score so far */
    char length[SCHEMA_TEXT_SIZE];      /* in minutes and seconds; empty if that is not known */
} Summary;

/* The file name of a won mission's replay starts with this prefix and the mission's name. */
#define SUMMARY_MISSION_PREFIX "mission-"

/* If the file does not read, the summary's result says so. Neither function plays a tick, so both
 * are quick. */
Summary summary_of_save(const char *path);
Summary summary_of_replay(const char *path);
