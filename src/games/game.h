/* What every game provides, and all that the rest of the program knows of one. A game is a pure
 * function from a state and one command per seat to the next state, which `step` writes in place.
 * All else here describes it, draws it, or makes commands for it.
 *
 * A state, a pilot's memory and a person's controls are each one struct without pointers, start
 * zeroed, and come with a schema. */
#pragma once

#include "games/contest.h"
#include "games/controls.h"
#include "games/debrief.h"
#include "games/effects.h"
#include "games/ghost.h"
#include "games/maps.h"
#include "games/pilot.h"
#include "games/scene.h"
#include "games/seats.h"
#include "games/setup.h"
#include "text/error.h"

/* A number that a game offers to the goals of missions, such as the fuel taken.
 *
 * The three phrases describe a goal, ideally within 13 columns. In a phrase, `#` stands for the
 * number, and `(s)` for an s unless the number is 1. If a phrase is NULL, `name` is used. */
typedef struct {
    const char *name;                  /* in a mission's file */
    double (*read)(const void *state); /* returns the value for the first seat */
    const char *at_least;              /* such as "take # fuel" */
    const char *at_most;               /* such as "in # throw(s)" */
    const char *none;                  /* for at most 0, such as "touch no mine" */
    /* Optional: the least and the most that the value can be when a goal is met later in this
     * round, which shows when a star is out of reach. A count that only rises has `read` as its
     * `least`. */
    double (*least)(const void *state);
    double (*most)(const void *state);
    bool spans_rounds; /* `least` and `most` hold for the later rounds of a series too */
    /* Optional phrases for a value that is # below or above its bound, in place of "# short" and
     * "# too many". */
    const char *under, *over;
} Counter;

/* The optional part of a game that lets a room share it between terminals. */
typedef struct {
    int seats;         /* the number of seats in a new room; at least 2 */
    const Role *roles; /* each seat's colour */
    /* The pilot for empty seats and absent players. It flies with the guard, if the game has one.
     * If this is NULL, the game waits for absent players. */
    const BuiltinPilot *substitute;
    int (*points)(const void *state, int seat); /* a seat's points in this game */
    /* Optional: adds a seat after the last, to a game that is under way and has room for one. */
    void (*add_seat)(void *state);
    bool public_room; /* an arcade keeps a public room of this game; needs a `substitute` */
} GameSharing;

typedef struct GameVoyage GameVoyage; /* see games/voyage.h */
typedef struct Counting Counting;     /* see games/counting.h */

enum { VIEW_MISSION_LINES = 5 };

typedef struct {
    const char *name;     /* empty beyond the seats in use */
    const void *controls; /* NULL unless a person sits here, at this screen */
    bool guarded, aim;    /* the assists that are on */
    bool guard_active;    /* the guard has just changed the thrust */
    bool followed;        /* a watcher has chosen to follow this seat */
} SeatView;

/* What a game's `draw` is told besides the state: who sits where, and how coarse the picture is. */
typedef struct {
    SeatView seats[MAX_SEATS];
    double row_height; /* the height of one row of text, in world units */
    /* Each panel's one-line summary has a row to itself, with room for whole names. */
    bool long_briefs;
    bool vectors; /* show velocity and thrust */
    /* A mission's goals go below the right panel, which must keep to VIEW_MISSION_LINES. */
    bool in_mission;
    bool in_challenge; /* there is a score to beat */
} View;

enum { GAME_MAX_PILOTS = 15 };

/* How finished games enter the scores. */
typedef enum { RANK_WINS, RANK_HIGHEST, RANK_LOWEST } Ranking;

typedef struct {
    int winner;                   /* a seat, or NO_SEAT */
    const char *again;            /* what BUTTON_AGAIN will bring, such as "next round" */
    bool last;                    /* the series that was asked for is complete */
    bool series_won;              /* `winner` has won a first-to-N series */
    bool unfinished;              /* the series has more rounds to play, so it is worth saving */
    bool carries_on;              /* the next game builds on this one, by a tally or a level */
    char board[SCHEMA_TEXT_SIZE]; /* the table in which `score` ranks; empty for none */
    int score;
    char detail[SCHEMA_TEXT_SIZE]; /* what a board says of the game beside its score, if anything */
} Outcome;

/* A short description of a game, for a list of saves or replays. Either text may be empty. */
typedef struct {
    char setting[SCHEMA_TEXT_SIZE];    /* what is played, such as a level's name */
    char score_text[SCHEMA_TEXT_SIZE]; /* the score so far, such as "fuel 3-2" */
    int ticks; /* the ticks played so far; 0 if the state does not count them */
} GameSummary;

typedef struct {
    int min, usual, max;
    const char *names[MAX_SEATS]; /* one for each of `max` seats; files store these names */
} GameSeats;

struct Game {
    const char *name; /* in files and on the command line */
    const char *title;
    const char *about;
    const char *const *help; /* how to win, then more on how to play; ends with NULL */
    GameSeats seats;
    Ranking ranking;
    int revision; /* the newest revision of the rules, from 1; older ones must stay playable */

    size_t state_size;
    const SchemaLine *schema;
    /* Fills in the first state. The caller has resolved the setup's defaults. A failure leaves the
     * state unchanged. */
    bool (*start)(void *state, const Setup *setup, Error *error);
    /* Advances the state by one tick. It may depend only on its arguments, not even on data/, or
     * replays would break. Once the game is over, `step` or `next_setup` must answer BUTTON_AGAIN
     * by starting the next game. A game that programs can fly must also answer BUTTON_RESIGN. */
    void (*step)(void *state, const Command *commands, int revision);
    bool (*over)(const void *state);
    Outcome (*outcome)(const void *state);

    /* Adds the effects for whatever happened between two states. */
    void (*add_effects)(const void *before, const void *after, Effects *effects);
    void (*draw)(const void *state, const View *view, Scene *scene); /* all but the effects */
    const Controls *controls;

    /* The rest is optional. */
    int countdown_ticks;          /* the length of the countdown before people have to fly */
    const char *const *rule_sets; /* names, the default first; ends with NULL */
    /* The revision in which each rule set last changed, if they are not all at `revision`. */
    const int *rule_set_revisions;
    const BuiltinPilot *const *pilots; /* weakest first, which is the default; ends with NULL */
    /* The pilots of the menu's demo; NULL for the default. */
    const BuiltinPilot *preview[MAX_SEATS];
    const GameMaps *maps;
    const GameContest *contest;
    const GameDebrief *debrief;
    const GameTimeTrial *time_trial;
    const GameSharing *sharing;
    const GameVoyage *voyage;
    const Counter *counters; /* ends with {0} */
    const char *score_unit;  /* such as "point" */
    /* Tells a mission's review how the counters depend on each other, from this first state on. */
    void (*relate_counters)(const void *state, Counting *counting);
    GameSummary (*summary)(const void *state);
    int (*time_limit)(const void *state); /* the ticks after which a round ends; 0 for never */
    Vec (*position)(const void *state, int seat); /* for ghosts; a `time_trial` needs it */
    /* Whether play stands still for a choice. There is then no countdown, and the key that confirms
     * stands for the controls' `choose_action`. */
    bool (*choosing)(const void *state);
    /* Whether the game has just ended in a way that is worth seeing again slowly, and where. */
    bool (*highlight)(const void *state, Vec *at);
    Command (*guard)(const void *state, int seat, Command wish);
    /* For drawing ahead, on a copy of the state: moves things as one step would, but lets nothing
     * happen. Nothing appears, vanishes or scores, no random number is drawn, and a thing stops
     * short of whatever it would crash into or catch. It is also called once the game is over. */
    void (*project)(void *state, const Command *commands);
    /* Returns whether these commands start another setup, such as the next level, in place of a
     * step. `next` arrives with only the game and the number of seats, so it gets the newest
     * revision. This fills in the rest, and the result must be sure to start. A replay records the
     * new state. */
    bool (*next_setup)(const void *state, const Command *commands, Setup *next);
    /* Reads another program's save. If the text is not such a save, it returns false without
     * setting reader->failed. */
    bool (*import)(void *state, Reader *reader);
};

/* What the rest of the program may need a game for, where the player names none. */
typedef enum {
    CAPABILITY_CONTEST, /* programs can fly it, and matches judge it */
    CAPABILITY_LADDER,  /* two play a series, and its pilots are ranked from weak to strong */
    CAPABILITY_PUBLIC,  /* strangers can drop into its room at any time */
    CAPABILITY_VOYAGE,  /* one of its rule sets is a voyage, with a catalogue */
} Capability;

bool game_has(const Game *game, Capability capability);

/* Fills `names` with the names of the game's built-in pilots and a NULL. Returns their number. */
int game_pilot_names(const Game *game, const char *names[GAME_MAX_PILOTS + 1]);

/* Returns NULL if the game has no built-in pilot of that name. */
const BuiltinPilot *game_find_pilot(const Game *game, const char *name);

/* Returns the pilot's place on the ladder, from 1 for the weakest, or 0 if it is unranked. */
int game_rung(const Game *game, const BuiltinPilot *pilot);

int game_action_count(const Game *game);
int game_rule_set_count(const Game *game);

/* Returns the revision that a new game of the rule set has. */
int game_revision(const Game *game, int rule_set);

/* Returns the revision under which new games enter a board. A board that belongs to a rule set has
 * that set's name as its first word. */
int game_board_revision(const Game *game, const char *board);

/* Returns the pilot that flies for absent players, or NULL if the game has none. */
static inline const BuiltinPilot *game_substitute(const Game *game)
{
    return game->sharing ? game->sharing->substitute : NULL;
}
