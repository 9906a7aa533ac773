/* What a person does, once keys have become actions and mouse cells have become points. */
#pragma once

#include "engine/vec.h"

typedef enum {
    INPUT_TAP,   /* a key whose release will never be reported */
    INPUT_PRESS, /* a key that is held until its INPUT_RELEASE */
    INPUT_RELEASE,
    INPUT_LET_GO, /* whatever was held is held no longer */
    INPUT_POINT_DOWN,
    INPUT_POINT_MOVE,
    INPUT_POINT_UP,
    INPUT_KIND_COUNT,
} InputKind;

typedef struct {
    InputKind kind;
    int action; /* an index into the game's actions */
    Vec point;
} Input;

/* One person has the whole keyboard; two have a half each. */
typedef enum { HAND_BOTH, HAND_LEFT, HAND_RIGHT, HAND_COUNT } Hand;

enum { ACTIONS_MAX = 16 };

typedef enum {
    ACTION_MNEMONIC,   /* its key is chosen for the letter */
    ACTION_POSITIONAL, /* its key is chosen for where it lies on the keyboard */
    ACTION_REPEATING,  /* positional, and a held key acts as many taps */
    ACTION_GUARD,      /* switches the seat's guard, and never reaches the game */
} ActionKind;

typedef struct {
    const char *name;  /* in the settings file */
    const char *about; /* in the help */
    const char *hint;  /* beside the arena, shared by neighbours; NULL for none */
    ActionKind kind;
    const char *keys[HAND_COUNT]; /* default key names, separated by spaces */
} Action;
