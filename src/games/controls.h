/* How a game turns what a person does into commands: the actions that keys are bound to, and the
 * inputs that keys and the mouse become. */
#pragma once

#include "games/seats.h"
#include "text/schema.h"

typedef enum {
    INPUT_TAP,   /* a key whose release will never be reported */
    INPUT_PRESS, /* a key that is held until its INPUT_RELEASE */
    INPUT_RELEASE,
    INPUT_RELEASE_ALL, /* releases every held key */
    INPUT_POINT_DOWN,
    INPUT_POINT_MOVE,
    INPUT_POINT_UP,
    INPUT_KIND_COUNT,
} InputKind;

typedef struct {
    InputKind kind;
    int action; /* an index into the game's actions */
    Vec point;  /* the mouse, in world units */
} Input;

/* Whether the input is a new press. A release may belong to the key or click that opened the
 * game. */
static inline bool input_is_deliberate(Input input)
{
    return input.kind == INPUT_TAP || input.kind == INPUT_PRESS || input.kind == INPUT_POINT_DOWN;
}

enum { MAX_ACTIONS = 16 };

typedef enum {
    ACTION_MNEMONIC,   /* bound by its letter, on every keyboard layout */
    ACTION_POSITIONAL, /* bound by its position, which moves with the keyboard layout */
    ACTION_REPEATING,  /* positional, and a held key acts as many taps */
    ACTION_TARGET,     /* the target key: mnemonic, and refused in the daily */
    ACTION_GUARD,      /* switches the seat's guard, and never reaches the game */
} ActionKind;

typedef struct {
    const char *name;  /* in the settings file */
    const char *about; /* in the help */
    const char *hint;  /* shown beside the arena; adjacent actions may share one; NULL for none */
    ActionKind kind;
    const char *keys; /* default key names, separated by spaces */
    /* Each seat's default keys when several people share a keyboard; NULL if the seat has none. */
    const char *seat_keys[MAX_SEATS];
} Action;

/* A game's controls. `self` is one person's struct of `size` bytes, which holds their current
 * orders. */
typedef struct {
    const Action *actions; /* ends with {0} */
    const char *mouse;     /* what the mouse does, for the help; NULL for nothing */
    size_t size;
    const SchemaLine *schema;
    void (*input)(void *self, const void *state, int seat, Input input);
    /* Called once a tick. `aim` asks for the aim assist. */
    Command (*command)(void *self, const void *state, int seat, bool aim);
    /* Optional: whether the target key is flying or aiming, so that the play is not "by hand". */
    bool (*target_active)(const void *self);
    /* With `target_active`: ends what the target key is doing, and leaves other orders alone. */
    void (*end_target)(void *self);
    bool target_toggles; /* a second press of the target key ends what the first began */
    /* Optional: whether ticks would change nothing until the next input. */
    bool (*resting)(const void *self, const void *state);
    /* Optional: how many of the actions, from the first, do anything at present. */
    int (*live_actions)(const void *state);
    int choose_action; /* for a game that has `choosing`: the action that makes the choice */
    /* Optional, for a game of levels: the action that starts the level again, for which the retry
     * key stands too, and the button that it presses. The button is 0 if there is no such action.
     */
    int restart_action, restart_button;
} Controls;
