/* How a game turns what a person does into commands: the actions that keys are bound to, and the
 * inputs that keys and the mouse become. */
#pragma once

#include "games/seats.h"
#include "text/schema.h"

typedef enum {
    INPUT_TAP,   /* a key whose release will never be reported */
    INPUT_PRESS, /* a key that is held until its INPUT_RELEASE */
    INPUT_RELEASE,
    INPUT_RELEASE_ALL, /* whatever was held is held no longer */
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

/* A release may be that of the key or the click that opened the game. */
static inline bool input_is_deliberate(Input input)
{
    return input.kind == INPUT_TAP || input.kind == INPUT_PRESS || input.kind == INPUT_POINT_DOWN;
}

enum { MAX_ACTIONS = 16 };

typedef enum {
    ACTION_MNEMONIC,   /* its key is chosen for the letter */
    ACTION_POSITIONAL, /* its key is chosen for where it lies on the keyboard */
    ACTION_REPEATING,  /* positional, and a held key acts as many taps */
    ACTION_TARGET,     /* mnemonic, and flies for the person, so the daily refuses it */
    ACTION_GUARD,      /* switches the seat's guard, and never reaches the game */
} ActionKind;

typedef struct {
    const char *name;  /* in the settings file */
    const char *about; /* in the help */
    const char *hint;  /* beside the arena, shared by neighbours; NULL for none */
    ActionKind kind;
    const char *keys; /* default key names, separated by spaces */
    /* The same for each seat, when several people share a keyboard; NULL if it has no share. */
    const char *seat_keys[MAX_SEATS];
} Action;

/* `self` is one person's own struct of `size` bytes, which holds the orders under way. */
typedef struct {
    const Action *actions; /* ends with {0} */
    const char *mouse;     /* what the mouse does, for the help; NULL for nothing */
    size_t size;
    const SchemaLine *schema;
    void (*input)(void *self, const void *state, int seat, Input input);
    /* Called once a tick. `aim` asks for the aim assist. */
    Command (*command)(void *self, const void *state, int seat, bool aim);
    /* Optional: whether the target key is at work, so that this is not play by hand. */
    bool (*automatic)(const void *self);
    /* Optional: whether ticks would change nothing until the next input. */
    bool (*resting)(const void *self, const void *state);
    /* Optional: how many of the actions, from the first, do anything at present. */
    int (*live_actions)(const void *state);
} Controls;
