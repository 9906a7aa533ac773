/* The description of a game to play. The command line, the menus, saves, replays and matches all
 * fill in a Setup, and session_start() starts it. A member that is left zero takes its default. */
#pragma once

#include "games/pilot.h"
#include "games/seats.h"

enum { SETUP_MAX_ROUNDS = 1000000 };

/* The rounds that win a series which is started from a menu. */
enum { SETUP_USUAL_FIRST_TO = 3 };

typedef struct Game Game;

typedef struct {
    const Game *game;
    int revision; /* the revision of the game's rules; by default game_revision() */
    int rule_set; /* an index into the game's `rule_sets` */
    uint64_t seed;
    const Source *map; /* an arena or a level */
    /* For a rule set that has such choices: the ship and the level of difficulty, each from 0, and
     * the date, as YYYYMMDD, of a game that is the same for everybody that day. */
    int ship, difficulty, day;
    int rounds;     /* the length of the series; by default it never ends */
    int first_to;   /* if not 0, the series ends when a seat has won this many rounds */
    int seat_count; /* by default the game's usual number */
    /* By default the game's first built-in pilot, or a person if it has none. */
    Pilot pilots[MAX_SEATS];
    /* If not NULL, the state is read from here, and it overrides the rule set, the seed, the map
     * and the series. */
    Reader *stored;
} Setup;
