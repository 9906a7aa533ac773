/* What every game provides. A game is a pure function from a state and one command per seat to
 * the next state; all else here describes it, draws it, or makes commands for it.
 *
 * A state, a pilot's memory and a person's controls are each one struct without pointers, start
 * zeroed, and come with a schema. */
#pragma once

#include "games/command.h"
#include "games/effects.h"
#include "games/input.h"
#include "games/scene.h"
#include "text/schema.h"

enum { SEATS_MAX = 2, NO_SEAT = -1 };

/* How to start a game. */
typedef struct {
    uint64_t seed;
    int rules;         /* an index into the game's `rules` */
    int rounds;        /* 0 plays on for ever */
    const Source *map; /* an arena or a level; NULL for the game's default */
} Setup;

/* A built-in pilot. */
typedef struct {
    const char *name;
    const char *about;
    Command (*fly)(void *memory, const void *state, int seat);
    size_t memory_size;
    const Record *schema;
} BuiltinPilot;

/* Turns what a person does into commands. */
typedef struct {
    const Action *actions; /* ends with {0} */
    const char *mouse;     /* what the mouse does, for the help; NULL for nothing */
    size_t size;
    const Record *schema;
    void (*input)(void *controls, const void *state, int seat, Input input);
    Command (*command)(void *controls, const void *state, int seat, bool aim);
    /* Optional: whether ticks would change nothing until the next input. */
    bool (*resting)(const void *controls, const void *state);
    /* Optional: how many of the actions, from the first, do anything at present. */
    int (*live_actions)(const void *state);
} Controls;

/* The game's side of the pilot protocol. */
typedef struct {
    void (*greet)(int seat, Buffer *out);
    void (*describe)(const void *state, Buffer *out);
    void (*conclude)(const void *state, Buffer *out);
} PilotProtocol;

typedef struct {
    const char *name;
    const void *controls; /* NULL unless a person sits here, at this screen */
    bool guarded, guard_active, aim;
} SeatView;

/* What drawing needs besides the state. */
typedef struct {
    SeatView seats[SEATS_MAX];
    const Effects *effects;
    double row_height; /* of one row of text, in world units */
    bool ascii;
    bool vectors; /* show velocity and thrust */
} View;

typedef enum { RANK_NONE, RANK_WINS, RANK_HIGHEST, RANK_LOWEST } Ranking;

typedef struct {
    int winner;                   /* a seat, or NO_SEAT */
    const char *again;            /* what BUTTON_AGAIN will bring, such as "next round" */
    bool last;                    /* the series that was asked for is complete */
    bool unfinished;              /* it is not, so there is still something to save */
    char board[SCHEMA_TEXT_SIZE]; /* the table in which `score` ranks; empty for none */
    int score;
} Outcome;

typedef struct {
    const char *name;
    const char *title;
    const char *about;
    const char *const *help; /* a few lines on how to play; ends with NULL */
    int seat_count;
    const char *seat_names[SEATS_MAX];
    int countdown_ticks;
    Ranking ranking; /* a game with RANK_NONE is also never saved or recorded */

    const char *const *rules; /* NULL, or the names of its rule sets, the default first */
    const char *map_kind;     /* NULL, or "arena" or "level" */
    const char *map_folder;   /* in the assets */
    const char *default_map;  /* the name for no map */

    size_t state_size;
    const Record *schema;
    bool (*start)(void *state, const Setup *setup, Error *error);
    void (*step)(void *state, const Command *commands);
    bool (*over)(const void *state);
    Outcome (*outcome)(const void *state);

    /* Adds the effects for whatever happened between two states. */
    void (*observe)(const void *before, const void *after, Effects *effects);
    void (*draw)(const void *state, const View *view, Scene *scene);

    const Controls *controls;
    const BuiltinPilot *const *pilots; /* ends with NULL */

    /* Optional. */
    Command (*guard)(const void *state, int seat, Command wish);
    const PilotProtocol *protocol;
    /* Reads another program's save. Fails with reader->failed unset if the text is not one. */
    bool (*import)(void *state, Reader *reader);
} Game;

/* The registry; ends with NULL. */
extern const Game *const GAMES[];
enum { GAMES_MAX = 8 };

const Game *game_find(const char *name);
const BuiltinPilot *game_find_pilot(const Game *game, const char *name);
int game_action_count(const Game *game);

/* Reads the line "game NAME". NULL on failure. */
const Game *game_read_name(Reader *reader);
