/* A person's controls in Bounce: aiming by keys, and dragging with the mouse. */
#pragma once

#include "games/bounce/level.h"
#include "games/controls.h"

typedef enum {
    BOUNCE_ACTION_LEFT,
    BOUNCE_ACTION_RIGHT,
    BOUNCE_ACTION_HARDER,
    BOUNCE_ACTION_SOFTER,
    BOUNCE_ACTION_THROW,
    BOUNCE_ACTION_RESTART,
    BOUNCE_ACTION_PREVIOUS,
    BOUNCE_ACTION_NEXT,
    BOUNCE_ACTION_LESS_GRAVITY,
    BOUNCE_ACTION_MORE_GRAVITY,
    BOUNCE_ACTION_LESS_RESTITUTION,
    BOUNCE_ACTION_MORE_RESTITUTION,
    BOUNCE_ACTION_LESS_FRICTION,
    BOUNCE_ACTION_MORE_FRICTION,
} BounceAction;

typedef enum {
    GRIP_NONE,
    GRIP_CARRY, /* the sandbox's ball follows the pointer */
    GRIP_CLICK, /* in a level: letting go only aims */
    GRIP_DRAG,  /* in a level: letting go throws */
} Grip;

/* A fling takes the pointer's speed over the last ticks: fewer are jumpy, since it moves by
 * cells. */
enum { BOUNCE_SWING_TICKS = 10, BOUNCE_QUEUE = 32 };

typedef struct {
    bool aimed; /* until then, `shot` gives way to the opening aim */
    Shot shot;
    Grip grip;
    Vec pointer;
    Vec swing[BOUNCE_SWING_TICKS]; /* where the pointer was in the last ticks, oldest first */
    int swing_count;
    Command queue[BOUNCE_QUEUE]; /* one leaves in each tick, so that quick taps all count */
    int queue_count;
} BounceControls;

extern const Controls BOUNCE_CONTROLS;

Shot bounce_controls_shot(const BounceControls *controls);
