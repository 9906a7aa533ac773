/* A score challenge and its file: a game that is the same for everybody, and a score to beat.
 *
 *     spaceballs-challenge 1
 *     game asteroids
 *     rules timed
 *     revision 2
 *     seed 7
 *     score 12400
 *     by Ann
 *
 * A voyage adds `ship` and `difficulty`, and a melee `players`. A game of levels has `level NAME`
 * in the place of a seed, and unless that level is built in, ends with `map` and its file. */
#pragma once

#include "games/game.h"

enum { SCORE_CHALLENGE_FORMAT_VERSION = 1, SCORE_CHALLENGE_MAX_SCORE = 999999999 };

typedef struct {
    Setup setup; /* without the map and the pilots, which score_challenge_setup() adds */
    char level[SCHEMA_TEXT_SIZE]; /* the map's name; empty in a game that has a seed */
    Source map;                   /* its text is NULL unless the challenge holds the map's file */
    int score;
    char by[SCHEMA_TEXT_SIZE]; /* who set the score; may be empty */
} ScoreChallenge;

/* Reads a challenge, and checks that it starts. The source must outlive the challenge. */
bool score_challenge_read(ScoreChallenge *challenge, Source source, Error *error);
void score_challenge_write(const ScoreChallenge *challenge, Buffer *out);

/* Fails, and says why, if a game has no score that a challenge could ask for. */
bool score_challenge_suits(const Game *game, Error *error);

/* Returns the setup with `person` in the first seat. It points to `map`, which this fills in. Even
 * a built-in level is played as a player's own there, so that no key leads to another level. */
Setup score_challenge_setup(const ScoreChallenge *challenge, Pilot person, Source *map);

/* Returns by how much `score` is better than `to_beat`, which is negative if it is worse. */
int score_challenge_margin(const Game *game, int score, int to_beat);

/* Returns what a challenge asks the player to do with its score: "beat" it, or "match" it if no
 * score is better. */
const char *score_challenge_verb(const Game *game, int to_beat);
bool score_challenge_is_met(const Game *game, int score, int to_beat);
