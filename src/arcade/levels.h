/* The levels that an arcade's players have published. Each is frozen, and has a board of the kind
 * BOARD_LEVEL under its name. Nothing of a banned maker's is shown to players. A function that
 * refuses a request fails the database's transaction. */
#pragma once

#include "arcade/boards.h"
#include "arcade/limits.h"
#include "play/session.h"
#include "store/document.h"

/* A name leaves room for the level's number within the 32 bytes that a game's state keeps. */
enum { LEVELS_NAME_SIZE = 25 };

/* A level that has passed every check that needs no database. Starts as {0}. */
typedef struct {
    Document document; /* its text has no comments */
    int par;
    uint64_t rules_hash;  /* of all that decides how it plays */
    uint64_t layout_hash; /* of the things that are placed in it, and of no setting */
} LevelCandidate;

/* Fails unless the level has no problem, its solution makes par, and no built-in level plays the
 * same. Free the candidate's document even then. */
bool levels_examine(LevelCandidate *candidate, const Document *level, const Limits *limits,
                    Error *error);

typedef struct {
    int64_t id; /* 0 for none */
    int64_t player;
    char name[LEVELS_NAME_SIZE];
    char maker[PLAYER_NAME_SIZE];
    bool hidden; /* its maker is banned */
    int par;
    int64_t at; /* when it was published, in seconds since 1970 */
    Board board;
} PublishedLevel;

/* Publishes the level, and announces it. A name that is taken gets a number. */
PublishedLevel levels_publish(Database *database, const LevelCandidate *candidate, int64_t player,
                              const Limits *limits);

/* Both delete the level with its board, its replays and its news. After the operator's removal,
 * nobody can publish a level with the same things in the same places. */
void levels_withdraw(Database *database, int64_t id, int64_t maker);
void levels_remove(Database *database, int64_t id);

typedef struct {
    bool most_played_first; /* else the newest is first */
    bool with_hidden;
    int64_t maker; /* 0 for everybody */
    int skipped;   /* the number of levels to leave out at the start */
} LevelQuery;

/* Reads at most `max_count` levels, and returns how many it has read. */
int levels_list(Database *database, LevelQuery query, PublishedLevel *levels, int max_count);

/* Counts the levels that players can see. */
int levels_count(Database *database);

/* Also appends the level's file to `text`, unless that is NULL. Fails if there is no such level. */
PublishedLevel levels_read(Database *database, int64_t id, Buffer *text);

/* Returns the visible level whose games have that `board` in their Outcome, or one with no id. */
PublishedLevel levels_find_played(Database *database, const char *outcome_board);

/* Starts a game of the level. The setup needs no game and no map. The game's name for the level
 * includes its number, which keeps it apart from a player's own copy. */
bool levels_start(Session *session, Setup setup, const PublishedLevel *level, const Buffer *text,
                  Error *error);

/* Fails unless the board's level is still published, and a game of it starts with that hash. */
void levels_require_start(Database *database, const Board *board, uint64_t hash);
