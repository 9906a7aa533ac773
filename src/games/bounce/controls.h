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
    GRIP_CLICK, /* in a level, before the pointer has moved: releasing only aims */
    GRIP_DRAG,  /* in a level, after the pointer has moved: releasing throws */
} Grip;

/* A fling takes the pointer's mean velocity over the last BOUNCE_SWING_TICKS. A shorter time would
 * be jumpy, since the pointer moves by whole cells. */
enum { BOUNCE_SWING_TICKS = 10, BOUNCE_MAX_QUEUED = 32 };

typedef struct {
    bool aimed; /* the player has aimed; until then a default aim is used in place of `shot` */
    Shot shot;
    Grip grip;
    Vec pointer;
    Vec swing[BOUNCE_SWING_TICKS]; /* where the pointer was in the last ticks, oldest first */
    int swing_count;
    /* One command is sent in each tick, so that quick taps all count. */
    Command queue[BOUNCE_MAX_QUEUED];
    int queue_count;
} BounceControls;

extern const Controls BOUNCE_CONTROLS;

Shot bounce_controls_shot(const BounceControls *controls);
