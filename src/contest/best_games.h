/* Finds the games of a tournament that are most worth watching.
 *
 * Which games those are depends on the final table, but a replay must be kept when its game ends.
 * So a search holds a small pool of candidates, judged by the results so far, and lets the rest go.
 *
 * A game is picked for what two of its pilots did, or its only one, and those must have played to
 * the end. Others may have forfeited, since a class nearly always has a broken entrant.
 */
#pragma once

#include "contest/results.h"
#include "contest/standings.h"
#include "os/file.h"

/* In the order in which they are shown. */
typedef enum { BEST_CLOSEST, BEST_UPSET, BEST_FINAL, BEST_KINDS } BestKind;

/* One word for each kind, for JSON and file names: "closest", "upset" and "final". */
extern const char *const BEST_KIND_NAMES[BEST_KINDS];

typedef struct {
    BestKind kind;
    const char *title;    /* such as "The closest game" */
    char why[ERROR_SIZE]; /* one sentence, which names no pilot and no path */
    Pairing pairing;
    ContestResult result;        /* tells nothing of the pilots' conduct */
    char replay[FILE_PATH_SIZE]; /* the path of a replay that is known to show this game */
} BestGame;

/* No game is in it twice. A kind is missing if no game with a replay fits it. */
typedef struct {
    BestGame games[BEST_KINDS];
    int count;
} BestGames;

enum { BEST_POOL_SIZE = 64, BEST_SHORTLIST_SIZE = 12, BEST_APPEALS = 6 };

typedef enum {
    RECORDING_NONE,
    RECORDING_OWN,      /* a file that this run may delete */
    RECORDING_BORROWED, /* any other file */
    RECORDING_UNMADE,   /* built-in pilots can play the game again, exactly */
} RecordingKind;

/* Where a game's replay is to be had. */
typedef struct {
    RecordingKind kind;
    bool pinned;   /* it takes no place in the pool, and stays until the search ends */
    size_t path;   /* the caller's number for the path of a borrowed file */
    uint64_t hash; /* the results_hash_replay() that the file must have; 0 if not known */
} Recording;

/* A game, as much of it as the search needs. Its leader is the pilot who did best in it. */
typedef struct {
    Pairing pairing;
    Recording recording;
    uint64_t key;
    long serial; /* counts the games of the search */
    int ticks, winner, scores[MAX_SEATS], merits[MAX_SEATS];
    bool lacks_scores;
    SeatSet forfeited;
    int finishers; /* the seats that played to the end */

    int leader;      /* a seat */
    bool leads_heat; /* nobody in the heat did better */
    int rival_score; /* the best score of the other finishers in the heat; -1 for none */
    uint8_t beaten[TOURNAMENT_MAX_PILOTS / 8]; /* a bit for each finisher that the leader outdid */

    /* These belong to the latest choice among the candidates. */
    double appeal[BEST_APPEALS]; /* the first that differs decides; more is better */
    int pair; /* numbers the two pilots whom it is about, who get only one game; or -1 */
    bool eligible, chosen;
    BestKind chosen_as;
} Candidate;

typedef struct {
    Candidate *items;
    long count, capacity;
} Candidates;

/* Starts as {0}, with the first four members filled in. */
typedef struct {
    const Schedule *schedule;
    void *context;
    /* Is told of each game with a recording that is no longer wanted. */
    void (*drop)(void *context, const Candidate *candidate);
    /* Makes or checks a candidate's replay. If `game` is not NULL, it also fills in the game's
     * `result` and `replay`. Returns false if the replay is not to be had. */
    bool (*obtain)(void *context, Candidate *candidate, BestGame *game);

    long games;
    Candidates heat, pool, pinned;
    Points compared[TOURNAMENT_MAX_PILOTS]; /* each pilot's results so far */
    double ratings[TOURNAMENT_MAX_PILOTS];
    int places[TOURNAMENT_MAX_PILOTS], ranks[TOURNAMENT_MAX_PILOTS]; /* by pilot; from 0 and 1 */
    int misses; /* the replays that could not be obtained */
} BestSearch;

/* Every game must be added, with a recording or not, and the games of a seed one after another. */
void best_search_add(BestSearch *search, const PlayedGame *played, Recording recording);

/* Picks the best games by the final standings. No game may be added afterwards. */
void best_search_pick(BestSearch *search, const Standings *standings, BestGames *best);

/* After the pick, obtains the few games that a merged table may prefer, and drops all the rest. */
void best_search_shortlist(BestSearch *search);

void best_search_free(BestSearch *search);
