/* What every game provides, and all that the rest of the program knows of one. A game is a pure
 * function from a state and one command per seat to the next state, which `step` writes in place.
 * All else here describes it, draws it, or makes commands for it.
 *
 * A state, a pilot's memory and a person's controls are each one struct without pointers, start
 * zeroed, and come with a schema. */
#pragma once

#include "games/contest.h"
#include "games/controls.h"
#include "games/effects.h"
#include "games/ghost.h"
#include "games/pilot.h"
#include "games/scene.h"
#include "games/seats.h"
#include "games/setup.h"
#include "text/error.h"

/* A number that a game offers to the goals of missions, such as the fuel taken. */

/* The phrases put a goal into a few words, at best 13 columns. In them `#` stands for the number,
 * and `(s)` for an s unless that is 1. Where one is NULL, the goal is worded from the name. */
typedef struct {
    const char *name;                  /* in a mission's file */
    double (*read)(const void *state); /* as it stands for the first seat */
    const char *at_least;              /* such as "take # fuel" */
    const char *at_most;               /* such as "in # throw(s)" */
    const char *none;                  /* for at most 0, such as "touch no mine" */
} Counter;

/* The optional part of a game that lets a room share it between terminals. */

typedef struct {
    int seats;         /* that a room begins with; at least 2 */
    const Role *roles; /* each seat's colour */
    /* Flies the empty seats, and for whoever is away, under the guard if the game has one. With
     * none, the game waits for them. */
    const BuiltinPilot *substitute;
    int (*points)(const void *state, int seat); /* in this game, for the standings */
    /* Optional: adds a seat after the last, to a game that is under way and has room for one. */
    void (*add_seat)(void *state);
    bool public_room; /* an arcade keeps a room of it open to all; it needs a substitute */
} GameSharing;

/* What a game's `draw` is told besides the state: who sits where, and how coarse the picture is. */

enum { VIEW_MISSION_LINES = 5 };

typedef struct {
    const char *name;     /* empty beyond the seats in use */
    const void *controls; /* NULL unless a person sits here, at this screen */
    bool guarded, aim;    /* the assists that are on */
    bool guard_active;    /* the guard has just changed the thrust */
} SeatView;

typedef struct {
    SeatView seats[MAX_SEATS];
    double row_height; /* of one row of text, in world units */
    bool long_briefs;  /* the panels' briefs have a line each, and room for whole names */
    bool vectors;      /* show velocity and thrust */
    /* A mission's goals go below the right panel, which must keep to VIEW_MISSION_LINES. */
    bool in_mission;
} View;

enum { GAME_MAX_PILOTS = 15 };

/* How finished games enter the scores. */
typedef enum { RANK_WINS, RANK_HIGHEST, RANK_LOWEST } Ranking;

typedef struct {
    int winner;                   /* a seat, or NO_SEAT */
    const char *again;            /* what BUTTON_AGAIN will bring, such as "next round" */
    bool last;                    /* the series that was asked for is complete */
    bool series_won;              /* and by the winner, as the first to so many rounds */
    bool unfinished;              /* the series is not, so there is something to save */
    bool carries_on;              /* the next game builds on this one, by a tally or a level */
    char board[SCHEMA_TEXT_SIZE]; /* the table in which `score` ranks; empty for none */
    int score;
} Outcome;

/* A game in a few words, for a list of saves or replays. Any of them may be empty. */
typedef struct {
    char setting[SCHEMA_TEXT_SIZE];  /* what is played, such as a level's name */
    char standing[SCHEMA_TEXT_SIZE]; /* such as "fuel 3-2" */
    int ticks;                       /* played so far; 0 if the state does not know */
} GameSummary;

typedef struct {
    int min, usual, max;
    const char *names[MAX_SEATS]; /* up to `max`; they are stored in files */
} GameSeats;

/* The arenas or levels that a game can be played on. */
typedef struct {
    const char *kind;         /* "arena" or "level" */
    const char *folder;       /* of the built-in ones, in data/ */
    const char *default_name; /* stands for a Setup with no map */
    /* Optional: writes the map that a seed gives, as a file. */
    void (*generate)(uint64_t seed, Buffer *out);
    /* Optional: warns of what makes a map that reads a poor game. */
    void (*review)(Source map, Warnings *warnings);
    /* Optional: the score to make on a map, or 0 if it does not read. A built-in map that has one
     * names its board. */
    int (*par)(Source map);
} GameMaps;

struct Game {
    const char *name; /* in files and on the command line */
    const char *title;
    const char *about;
    const char *const *help; /* how to win, then more on how to play; ends with NULL */
    GameSeats seats;
    Ranking ranking;
    int revision; /* of the rules: the newest, from 1. Every older one must stay playable. */

    size_t state_size;
    const SchemaLine *schema;
    /* The setup's defaults are filled in by now. A failure leaves the state alone. */
    bool (*start)(void *state, const Setup *setup, Error *error);
    /* It may depend on nothing but its arguments, not even on data/, or replays would break. Once
     * the game is over, this or `next_setup` must answer BUTTON_AGAIN by starting the next. A game
     * that programs can fly must also answer BUTTON_RESIGN. */
    void (*step)(void *state, const Command *commands, int revision);
    bool (*over)(const void *state);
    Outcome (*outcome)(const void *state);

    /* Adds the effects for whatever happened between two states. */
    void (*add_effects)(const void *before, const void *after, Effects *effects);
    void (*draw)(const void *state, const View *view, Scene *scene); /* all but the effects */
    const Controls *controls;

    /* The rest is optional. */
    const char *mark;                  /* one character that stands for it on the campaign's map */
    int countdown_ticks;               /* before people have to fly */
    const char *const *rule_sets;      /* names, the default first; ends with NULL */
    const BuiltinPilot *const *pilots; /* the weakest, and default, first; ends with NULL */
    const BuiltinPilot *preview[MAX_SEATS]; /* who fly beside the menu, if not the default */
    const GameMaps *maps;
    const GameContest *contest;
    const GameTimeTrial *time_trial;
    const GameSharing *sharing;
    const Counter *counters; /* ends with {0} */
    const char *score_unit;  /* such as "point" */
    GameSummary (*summary)(const void *state);
    Vec (*position)(const void *state, int seat); /* for ghosts; a `time_trial` needs it */
    /* Whether the game has just ended in a way that is worth seeing again slowly, and where. */
    bool (*highlight)(const void *state, Vec *at);
    Command (*guard)(const void *state, int seat, Command wish);
    /* Whether these commands leave for another setup, such as the next level. `next` comes with the
     * game and the number of seats, and so asks for the newest revision; this fills in the rest,
     * which must be sure to start. It takes the place of the step, and a replay records it. */
    bool (*next_setup)(const void *state, const Command *commands, Setup *next);
    /* Reads another program's save. Fails with reader->failed unset if the text is not one. */
    bool (*import)(void *state, Reader *reader);
};

/* What the rest of the program may need a game for, where the player names none. */
typedef enum {
    CAPABILITY_CONTEST,    /* programs can fly it, and matches judge it */
    CAPABILITY_LADDER,     /* two play a series, and its pilots are ranked from weak to strong */
    CAPABILITY_TIME_TRIAL, /* it can be raced against the clock, as the daily is */
    CAPABILITY_PUBLIC,     /* strangers can drop into its room at any time */
} Capability;

bool game_has(const Game *game, Capability capability);

/* Fills `names` with those of its built-in pilots and a NULL, and returns how many there are. */
int game_pilot_names(const Game *game, const char *names[GAME_MAX_PILOTS + 1]);

/* NULL if there is none of that name. */
const BuiltinPilot *game_find_pilot(const Game *game, const char *name);

/* Its place on the ladder, from 1 for the weakest; 0 if it has none. */
int game_rung(const Game *game, const BuiltinPilot *pilot);

int game_action_count(const Game *game);
int game_rule_set_count(const Game *game);

/* NULL if nobody flies for those who are away. */
static inline const BuiltinPilot *game_substitute(const Game *game)
{
    return game->sharing ? game->sharing->substitute : NULL;
}
