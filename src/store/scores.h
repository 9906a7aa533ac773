/* High scores, and the record against each built-in pilot. */
#pragma once

#include "play/session.h"
#include "store/paths.h"

enum {
    SCORES_FORMAT_VERSION = 5,
    SCORES_PER_BOARD = 100,
    /* Challenges, and maps that are not built in, have these shares of the two limits that follow.
     * Beyond its share, a result takes the place of another of that sort. */
    SCORES_MAX_OWN_SCORES = 1024,
    SCORES_MAX_OWN_RECORDS = 256,
    SCORES_CAPACITY = 4096 + SCORES_MAX_OWN_SCORES,
    SCORES_MAX_OPPONENT_RECORDS = 256 + SCORES_MAX_OWN_RECORDS,
    SCORES_MAX_RECEIPTS = 32,
    SCORES_MAX_DAY_BOARDS = 7, /* a board for one more day takes the place of the one made first */
};

typedef struct {
    char game[SCHEMA_TEXT_SIZE];
    char board[SCHEMA_TEXT_SIZE]; /* a rule set or a level */
    int value;
    char date[SCHEMA_TEXT_SIZE];
    int revision; /* each revision of a game's rules has boards of its own */
    TargetUse target_use;
    int ticks;                     /* how long the game took; 0 in files before version 4 */
    char detail[SCHEMA_TEXT_SIZE]; /* as in an Outcome */
} Score;

/* The wins, draws and losses against one opponent with one set of assists. */
typedef struct {
    char game[SCHEMA_TEXT_SIZE];
    char opponent[SCHEMA_TEXT_SIZE]; /* with `@` and the board of a map that is not built in */
    bool guard, aim;
    int won, drawn, lost;
    int revision;
    TargetUse target_use;
    int series_won; /* series won, such as a first to three rounds */
} OpponentRecord;

/* Says how many of one process's games the file holds. A write may succeed without its process
 * learning of that, and the receipt keeps the next try from counting those games twice. */
typedef struct {
    uint64_t queue_id;
    int games;
} ScoreReceipt;

typedef struct {
    int score_count, record_count, receipt_count;
    Error damage; /* the first fault in the file that was read; an empty message if it had none */
    ScoreReceipt receipts[SCORES_MAX_RECEIPTS]; /* the most recent first */
    OpponentRecord records[SCORES_MAX_OPPONENT_RECORDS];
    Score scores[SCORES_CAPACITY]; /* grouped by board, the best first */
} Scores;

/* What a game adds to the scores: a win, draw or loss against an opponent, or else a score. */
typedef struct {
    bool has_opponent;
    OpponentRecord record;
    Score score;
} FinishedGame;

/* The games of this process that are not known to be in the file. Starts as {0}. */
typedef struct {
    uint64_t id; /* a random number, chosen when the first game is added */
    int cleared; /* how many earlier games have been stored and taken out */
    int count;
    FinishedGame *games;
} ScoreQueue;

/* Reads into a zeroed table, as state_file_read() does. */
bool scores_read(Scores *scores, Source source, Error *error);

/* Returns the lines of the file that read, for the caller to free; NULL on failure. */
Scores *scores_load(const Paths *paths, Error *error);

/* Whether one person has played the game from its start, alone or against one built-in pilot. */
bool scores_count(const Session *session);

/* Appends a finished game that scores_count() accepts. */
bool score_queue_add(ScoreQueue *queue, const Session *session, Error *error);

/* Appends a game that has finished in a room, as it went for one seat. Such games are kept apart
 * from those played alone: under the opponent `people`, or `room:PILOT`, or on the board
 * `RULES, in a room`. */
bool score_queue_add_room_game(ScoreQueue *queue, const Session *session, int seat, Error *error);

void score_queue_clear(ScoreQueue *queue);

typedef struct {
    int rank;      /* the last game's place on its board, from 1; 0 if it has none */
    bool overflow; /* a game was left out because the table is full */
} ScoresEntered;

/* Enters those games of the queue that the table does not hold yet. */
ScoresEntered scores_enter(Scores *scores, const ScoreQueue *queue);

/* Calls scores_enter() on the file, as state_file_update() does. */
bool scores_store(const Paths *paths, const ScoreQueue *queue, int *rank, Error *error);

/* The one ranking rule, at home and in an arcade: the lower key ranks first, and of equal keys the
 * earlier result. Where the lowest score wins, ties are common, so the faster game breaks them. */
int64_t scores_sort_key(Ranking ranking, int score, int ticks);

/* Returns the date with which a board's name ends, as YYYYMMDD, or 0 if it is not one day's. */
int scores_board_day(const char *board);

/* The board of a challenge, or of a map that is not built in, has a name that ends with its hash.
 * Only the hash tells such boards apart, so that a map keeps its scores under another name. */
bool scores_same_board(const Score *a, const Score *b);

/* Returns the best score on a board of that name, under any revision of the rules; NULL if there is
 * none. */
const Score *scores_best(const Scores *scores, const Game *game, const char *board);

/* Writes the name of the board that the map has. Returns false if the map does not read. */
bool scores_find_board(const Game *game, const Source *map, char out[SCHEMA_TEXT_SIZE]);

/* Returns the totals against all opponents on the board of a map that is not built in. */
OpponentRecord scores_tally(const Scores *scores, const char *board);
