/* What a save or a replay holds, in a few words, for a list of them. */
#pragma once

#include "games/game.h"

typedef struct {
    char game[SCHEMA_TEXT_SIZE];
    char against[2 * SCHEMA_TEXT_SIZE]; /* the opponent, or else the rules or the level */
    char result[SCHEMA_TEXT_SIZE];      /* or how it stands */
    char length[SCHEMA_TEXT_SIZE];      /* in minutes and seconds; empty if that is not known */
} Summary;

/* A won mission's replay has this and the mission's name at the start of its file's. */
#define SUMMARY_MISSION_PREFIX "mission-"

/* A file that does not read says so as its result. Neither plays a tick, so both are quick. */
Summary summary_of_save(const char *path);
Summary summary_of_replay(const char *path);
