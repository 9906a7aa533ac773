/* An arcade's boards, their entries, and the news of recent high places and wins. Nothing of a
 * banned player's is shown. */
#pragma once

#include "arcade/database.h"
#include "games/daily.h"
#include "room/player_name.h"

/* By its kind, a board is named after a daily, a mission, an Outcome's `board`, a game, or a
 * published level. */
typedef enum { BOARD_DAILY, BOARD_MISSION, BOARD_SCORE, BOARD_RATING, BOARD_LEVEL } BoardKind;
extern const char *const BOARD_KIND_NAMES[];

enum { BOARD_TEXT_SIZE = 64, BOARDS_CAPACITY = 256, BOARDS_MAX_DAILIES = 60 };

/* A voyage's replay takes megabytes of its player's quota, so only a few days keep their boards. */
enum { BOARDS_MAX_DAYS_OF_VOYAGES = 3 };

typedef struct {
    BoardKind kind;
    const Game *game;
    char name[SCHEMA_TEXT_SIZE];
    int revision; /* of the rules; 0 for a rating, which serves every revision */
    int64_t id;   /* 0 unless it has been read from the database */
} Board;

/* A player's best result on a board. */
typedef struct {
    int64_t id; /* 0 for none */
    int64_t player;
    char name[PLAYER_NAME_SIZE];
    int rank;
    int score; /* a daily's throws or shots, a StarSet, the game's score or a rating */
    int ticks;
    int seat;   /* the player's seat in the replay */
    int64_t at; /* when it was added, in seconds since 1970 */
} Entry;

/* Each makes the board that a new game would enter. */
Board board_named(BoardKind kind, const Game *game, const char *name);
Board board_of_daily(DailyId id);

/* Returns false unless the board is that of a daily which this program has. */
bool board_find_daily(const Board *board, DailyId *id);

bool board_is_of_voyages(const Board *board);

/* The label tells a board from others of its kind and game, as a mission's title does, and
 * names rules that have since been revised. The title is the label after the kind or the game. */
void board_label(const Board *board, char out[BOARD_TEXT_SIZE]);
void board_title(const Board *board, char out[BOARD_TEXT_SIZE]);

/* Formats an entry's result, such as "12.34 s" or "450 points". */
void board_format_result(const Board *board, const Entry *entry, char out[BOARD_TEXT_SIZE]);

/* Formats a rank, such as "2nd". */
void board_format_rank(int rank, char out[BOARD_TEXT_SIZE]);

/* Returns the board's id, or 0 if it is not in the database. */
int64_t boards_find(Database *database, const Board *board);
int64_t boards_find_or_add(Database *database, const Board *board);

typedef struct {
    Board items[BOARDS_CAPACITY]; /* by kind; the newest daily first, and the others as in data/ */
    int count;
} BoardList;

/* Lists the boards that have at least one entry, except those of published levels and those of
 * rules newer than this program's. */
void boards_list(Database *database, BoardList *list);

int boards_count_entries(Database *database, int64_t board);

/* Reads the best `max_count` entries, and returns how many it has read. */
int boards_read_top(Database *database, int64_t board, Entry *entries, int max_count);

Entry boards_entry_of(Database *database, int64_t board, int64_t player);

/* Calls `visit` for each of the player's entries, the newest first. */
void boards_list_entries_of(Database *database, int64_t player,
                            void (*visit)(void *context, const Board *board, const Entry *entry),
                            void *context);

/* Each fails if there is no such entry. */
void boards_read_replay(Database *database, int64_t entry, Buffer *text);
void boards_remove_entry(Database *database, int64_t entry);

enum { MAX_NEWS_SHOWN = 12, NEWS_TEXT_SIZE = 2 * BOARD_TEXT_SIZE };

/* A line of news. Players have chosen the names in it, of players and of levels. */
typedef struct {
    char name[PLAYER_NAME_SIZE];
    char text[NEWS_TEXT_SIZE]; /* the words after the name, such as "1st in the daily" */
    int64_t at;                /* when it was added, in seconds since 1970 */
} NewsItem;

typedef struct {
    NewsItem items[MAX_NEWS_SHOWN]; /* the newest first */
    int count;
} NewsList;

/* Adds a news item if the entry is among the first three. The item is deleted with the entry.
 * Anybody can publish an easy level, so a place on such a board is no news. */
void boards_announce_entry(Database *database, const Board *board, const Entry *entry);

void boards_announce_win(Database *database, int64_t winner, int64_t loser);
void boards_announce_level(Database *database, int64_t maker, const char *name);
void boards_read_news(Database *database, NewsList *news);
