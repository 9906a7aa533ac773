/* What a save or a replay holds, in a few words, for a list of them. */
#pragma once

#include "games/daily.h"
#include "play/session.h"

typedef struct {
    char game[SCHEMA_TEXT_SIZE];
    char against[2 * SCHEMA_TEXT_SIZE]; /* the opponent, or else the rules or the level */
    char result[SCHEMA_TEXT_SIZE];      /* the result, or the score so far */
    char length[SCHEMA_TEXT_SIZE];      /* in minutes and seconds; empty if that is not known */
} Summary;

/* The file name of a won mission's replay starts with this prefix and the mission's name. */
#define SUMMARY_MISSION_PREFIX "mission-"

/* The file name of a daily's replay has this mark until the run is won. */
#define SUMMARY_UNFINISHED_MARK "-unfinished"

/* If the file does not read, the summary's result says so. Both functions are quick: only the
 * replay of a daily whose throws or shots count is played through. */
Summary summary_of_save(const char *path);
Summary summary_of_replay(const char *path);
