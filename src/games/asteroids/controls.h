/* A person's controls in Asteroids. Each tap adds a measure of turn, thrust or fire that runs on
 * by itself, so all three work together, though a terminal repeats only one key at a time. */
#pragma once

#include "games/controls.h"

typedef enum {
    ASTEROIDS_LEFT,
    ASTEROIDS_RIGHT,
    ASTEROIDS_FORWARD,
    ASTEROIDS_BACK,
    ASTEROIDS_FIRE,
    ASTEROIDS_AUTOFIRE
} AsteroidsAction;

typedef struct {
    double turn;      /* degrees still to go, anticlockwise */
    int thrust_ticks; /* negative for backwards */
    int fire_ticks;
    bool autofire;
    int held;     /* a bit for each action */
    int last_tap; /* its action */
    int tap_age;  /* in ticks */
} AsteroidsControls;

extern const Controls ASTEROIDS_CONTROLS;
