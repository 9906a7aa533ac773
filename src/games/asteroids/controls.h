/* A person's controls in Asteroids. Each tap adds a measure of turn, thrust or fire that runs on
 * by itself, so all three work together, though a terminal repeats only one key at a time. */
#pragma once

#include "games/controls.h"

/* A turning tap within this time of the last, the same way, turns further than that did. It is
 * shorter than it takes to see where one tap has led and to answer with another. */
enum { ASTEROIDS_QUICK_TAP_TICKS = 30 };

typedef enum {
    ASTEROIDS_LEFT,
    ASTEROIDS_RIGHT,
    ASTEROIDS_FORWARD,
    ASTEROIDS_BACK,
    ASTEROIDS_FIRE,
    ASTEROIDS_AUTOFIRE,
    ASTEROIDS_HYPERSPACE,
} AsteroidsAction;

typedef struct {
    double turn;      /* degrees still to go, anticlockwise */
    int thrust_ticks; /* negative for backwards */
    int fire_ticks;
    bool autofire;
    int held;      /* a bit for each action */
    int last_tap;  /* its action */
    int tap_age;   /* in ticks */
    int run;       /* quick turning taps in a row; negative for clockwise */
    int run_age;   /* ticks since the last of them */
    bool jump;     /* in the next tick */
    int jump_wait; /* ticks until the key counts again */
    bool tapped;   /* ever, so that `last_tap` means something */
} AsteroidsControls;

extern const Controls ASTEROIDS_CONTROLS;
