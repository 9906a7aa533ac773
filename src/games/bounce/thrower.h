/* A person's controls in Bounce: the aim, and the hand on the mouse. */
#pragma once

#include "games/bounce/level.h"
#include "games/game.h"

typedef enum {
    THROWER_LEFT,
    THROWER_RIGHT,
    THROWER_HARDER,
    THROWER_SOFTER,
    THROWER_THROW,
    THROWER_RESTART,
    THROWER_PREVIOUS,
    THROWER_NEXT,
    THROWER_LESS_GRAVITY,
    THROWER_MORE_GRAVITY,
    THROWER_LESS_RESTITUTION,
    THROWER_MORE_RESTITUTION,
    THROWER_LESS_FRICTION,
    THROWER_MORE_FRICTION,
} ThrowerAction;

typedef enum {
    GRIP_NONE,
    GRIP_CARRY, /* the sandbox's ball is in the hand */
    GRIP_CLICK, /* in a level: letting go only aims */
    GRIP_DRAG,  /* in a level: letting go throws */
} Grip;

enum { THROWER_SWING_TICKS = 10, THROWER_QUEUE = 32 };

typedef struct {
    bool aimed; /* until then, `shot` gives way to the opening aim */
    Shot shot;
    Grip grip;
    Vec pointer;
    Vec swing[THROWER_SWING_TICKS]; /* where the pointer was in the last ticks, oldest first */
    int swing_count;
    Command queue[THROWER_QUEUE]; /* one leaves in each tick, so that quick taps all count */
    int queue_count;
} Thrower;

extern const Controls THROWER_CONTROLS;

Shot thrower_shot(const Thrower *thrower);
