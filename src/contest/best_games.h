/* The games of a tournament that are most worth watching. */
#pragma once

#include "contest/tournament.h"
#include "os/file.h"

/* In the order in which they are shown. */
typedef enum { BEST_CLOSEST, BEST_UPSET, BEST_FINAL, BEST_KINDS } BestKind;

/* One word for each kind, for JSON and file names: "closest", "upset" and "final". */
extern const char *const BEST_KIND_NAMES[BEST_KINDS];

typedef struct {
    BestKind kind;
    const char *title;    /* such as "The closest game" */
    char why[ERROR_SIZE]; /* one sentence, which has pilots' names in it and no path */
    Pairing pairing;
    ContestResult result;        /* only the members that a results file keeps */
    char replay[FILE_PATH_SIZE]; /* the path of a replay that is known to show this game */
} BestGame;

/* No game is in it twice. A kind is missing if no game with a replay fits it. */
typedef struct {
    BestGame games[BEST_KINDS];
    int count;
} BestGames;
