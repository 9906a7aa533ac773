/* The one place through which a running app stores stars, daily results, finds and scores.
 *
 * A result is written at once, by a background job. If the job fails, the result stays in memory,
 * the player is warned, and the job is tried again until it succeeds or the store is closed. */
#pragma once

#include "os/background.h"
#include "store/progress.h"
#include "store/scores.h"

typedef enum { RESULTS_PROGRESS, RESULTS_SCORES, RESULT_FILE_COUNT } ResultFile;

typedef struct {
    const Paths *paths;
    void (*warn)(void *context, const Error *error);
    void *context;
    RetriedJob writers[RESULT_FILE_COUNT];
    /* `progress` has some of these that may not be in its file. */
    bool unstored_stars, unstored_days, unstored_finds;
    ScoreQueue unstored_games;
    bool awaits_rank;        /* the latest game is the last of `unstored_games` */
    int rank;                /* the latest game's place on its board, from 1; 0 for none yet */
    PlayerProgress progress; /* last, because it is large and takes no memory until it is used */
} ResultStore;

/* The store keeps the pointer, because an arcade changes `*paths` later. While
 * `paths->stores_nothing` is set, results stay in memory only. */
void result_store_init(ResultStore *store, const Paths *paths,
                       void (*warn)(void *context, const Error *error), void *context);

/* Merges what other processes have stored into `progress`. */
void result_store_load(ResultStore *store);

/* The stored scores with those that still wait to be stored, for the caller to free. NULL only if
 * memory has run out. */
Scores *result_store_scores(ResultStore *store);

void result_store_add_stars(ResultStore *store, const char *mission, StarSet stars);

/* Adds a run that has just finished. The store fills in the time of day. */
void result_store_add_day(ResultStore *store, DailyResult result);

/* Adds the voyage's finds, and returns those of them that are new to the player. */
Finds result_store_add_finds(ResultStore *store, const GameVoyage *voyage, Finds finds);

/* Adds the game if scores_count() accepts it. Sets `rank` to 0, and later to the game's place. */
void result_store_add_game(ResultStore *store, const Session *finished);

void result_store_add_room_game(ResultStore *store, const Session *finished, int seat);

/* Call on every turn of the loop. Never waits. Returns whether `rank` has changed. */
bool result_store_advance(ResultStore *store, double now);
void result_store_add_polls(const ResultStore *store, PollSet *polls);

/* Makes one last try, waits about a second at most, and warns of whatever is lost. */
void result_store_close(ResultStore *store);
