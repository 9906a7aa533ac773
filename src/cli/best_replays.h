/* The files behind contest/best_games.h: recording the candidates, finding them again, checking
 * them, and deleting those that have dropped out.
 *
 * The replays of a results file are in the folder FILE.best, each named by its game's key. Only a
 * tournament deletes anything, and only drafts and files that are so named for a game of its own.
 */
#pragma once

#include "cli/contest.h"
#include "contest/best_games.h"

enum { BEST_MAX_FOUND = 1024 };

/* A replay that was in the folder at the start. */
typedef struct {
    uint64_t seed, key;
    double changed;
    bool counts; /* its game is in the table */
    bool stored; /* its game is in the results file */
} FoundReplay;

/* Starts as {0}, and must not be moved. */
typedef struct {
    BestSearch search;
    const Pilot *pilots;
    const Contest *contest; /* NULL if no game can be played, and no file changed */
    /* The results file whose games are being added, and its folder of replays; empty for none. */
    char results_path[FILE_PATH_SIZE], folder[FILE_PATH_SIZE];
    bool temporary; /* the folder is removed at the end */
    bool warned;
    FoundReplay found[BEST_MAX_FOUND]; /* the oldest first */
    int found_count;
    Buffer paths; /* a list of the borrowed files' paths */
} BestReplays;

/* The schedule and the pilots must outlive the replays. */
void best_replays_start(BestReplays *replays, const Schedule *schedule, const Pilot *pilots);
void best_replays_close(BestReplays *replays);

/* Says which results file the stored games that follow are from. */
void best_replays_read(BestReplays *replays, const char *results_path);

/* Prepares to record the contest's games beside a results file. If that fails, it warns, and the
 * contest goes on without. */
void best_replays_record(BestReplays *replays, const Contest *contest, const char *results_path);

/* Returns where a game that is about to be played is to be recorded, which is `path`, or NULL if
 * nowhere. `index` is its place in the schedule. */
const char *best_replays_draft(const BestReplays *replays, long index, Pairing pairing,
                               char path[FILE_PATH_SIZE]);

/* These add a game that has just been played, and a stored one. */
void best_replays_add_played(BestReplays *replays, long index, const PlayedGame *played);
void best_replays_add_stored(BestReplays *replays, const PlayedGame *played);

/* After the pick of a tournament that is complete, leaves only a few replays in the folder.
 * `earlier` is the results file as it was at the start. */
void best_replays_prune(BestReplays *replays, ResultsFile *earlier);
