/* What is to be played, as one record. The command line, the menus, saves, replays and matches all
 * fill it in, and session_start() alone starts it. Whatever is left zero takes its default. */
#pragma once

#include "games/pilot.h"
#include "games/seats.h"

enum { SETUP_MAX_ROUNDS = 1000000 };

/* The rounds that win a series which is started from a menu. */
enum { SETUP_USUAL_FIRST_TO = 3 };

typedef struct Game Game;

typedef struct {
    const Game *game;
    int revision; /* of its rules; by default the newest */
    int rule_set; /* an index into the game's `rule_sets` */
    uint64_t seed;
    const Source *map; /* an arena or a level */
    int rounds;        /* by default the series never ends */
    int first_to;      /* or it ends when a seat has won so many */
    int seat_count;    /* by default the game's usual number */
    /* By default the game's first built-in pilot, or a person if it has none. */
    Pilot pilots[MAX_SEATS];
    /* If set, play goes on from the state that this reads next, which settles the rule set, the
     * seed, the map and the series. */
    Reader *stored;
} Setup;
