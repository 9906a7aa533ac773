/* An arcade's boards, and reading their entries. Those of banned players do not show. */
#pragma once

#include "arcade/database.h"
#include "games/game.h"
#include "room/player_name.h"

/* A board's name is a date, a mission's name, what a game's outcome says, or the game's own. */
typedef enum { BOARD_DAILY, BOARD_MISSION, BOARD_SCORE, BOARD_RATING } BoardKind;
extern const char *const BOARD_KIND_NAMES[];

enum { BOARD_TEXT_SIZE = 64, BOARDS_CAPACITY = 256, BOARDS_DAILIES_KEPT = 60 };

typedef struct {
    BoardKind kind;
    const Game *game;
    char name[SCHEMA_TEXT_SIZE];
    int64_t id; /* 0 unless it has been read from the database */
} Board;

/* A player's best on a board. */
typedef struct {
    int64_t id; /* 0 for none */
    int64_t player;
    char name[PLAYER_NAME_SIZE];
    int rank;
    int score; /* by the board's kind: nothing, a StarSet, the game's, or a rating */
    int ticks;
    int seat; /* in the replay */
    int64_t at;
} Entry;

Board board_named(BoardKind kind, const Game *game, const char *name);
Board board_of_day(int date);

/* Within its kind and game, such as a mission's title; and in full. */
void board_label(const Board *board, char out[BOARD_TEXT_SIZE]);
void board_title(const Board *board, char out[BOARD_TEXT_SIZE]);

/* Such as "12.34 s" or "450 points". */
void board_result(const Board *board, const Entry *entry, char out[BOARD_TEXT_SIZE]);

/* Such as "2nd". */
void board_place(int rank, char out[BOARD_TEXT_SIZE]);

/* Its number, under the newest rules of its game; 0 if it has none yet. A rating outlasts rules. */
int64_t boards_find(Database *database, const Board *board);
int64_t boards_find_or_add(Database *database, const Board *board);

typedef struct {
    Board items[BOARDS_CAPACITY]; /* by kind; the newest daily first, and the others as in data/ */
    int count;
} BoardList;

/* Those that have an entry. */
void boards_list(Database *database, BoardList *list);

int boards_count_entries(Database *database, int64_t board);

/* Reads the first `most`, and returns how many there are. */
int boards_read_top(Database *database, int64_t board, Entry *entries, int most);

Entry boards_entry_of(Database *database, int64_t board, int64_t player);

/* Each fails if there is no such entry. */
void boards_read_replay(Database *database, int64_t entry, Buffer *text);
void boards_remove_entry(Database *database, int64_t entry);
