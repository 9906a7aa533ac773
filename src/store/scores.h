/* High scores, and the record against each built-in pilot. */
#pragma once

#include "play/session.h"
#include "store/paths.h"

enum {
    SCORES_FORMAT_VERSION = 3,
    SCORES_PER_BOARD = 100,
    SCORES_CAPACITY = 4096,
    SCORES_MAX_STANDINGS = 256
};

typedef struct {
    char game[SCHEMA_TEXT_SIZE];
    char board[SCHEMA_TEXT_SIZE]; /* a rule set or a level */
    int value;
    char date[SCHEMA_TEXT_SIZE];
    int revision; /* of the rules: each has boards of its own */
    TargetUse target_use;
} Score;

/* Games against one opponent with one set of assists. */
typedef struct {
    char game[SCHEMA_TEXT_SIZE];
    char opponent[SCHEMA_TEXT_SIZE];
    bool guard, aim;
    int won, drawn, lost;
    int revision;
    TargetUse target_use;
    int series_won; /* of those to so many rounds */
} Standing;

typedef struct {
    int score_count, standing_count;
    Standing standings[SCORES_MAX_STANDINGS];
    Score scores[SCORES_CAPACITY]; /* by board, the best first */
} Scores;

/* Reads into a zeroed table. */
bool scores_read(Scores *scores, Source source, Error *error);

/* For the caller to free; empty if there is no file yet, and NULL on failure. */
Scores *scores_load(const Paths *paths, Error *error);

/* Whether one person has played the game from its start, alone or against one built-in pilot. */
bool scores_count(const Session *session);

/* Enters a finished game, if it counts. `rank` is its place on its board, from 1, or 0 if it has
 * none. It waits for any other process that is doing the same. */
bool scores_add(const Paths *paths, const Session *session, int *rank, Error *error);

bool scores_same_board(const Score *a, const Score *b);

/* The best on a board of that name, under any revision of the rules; NULL if there is none. */
const Score *scores_best(const Scores *scores, const Game *game, const char *board);
