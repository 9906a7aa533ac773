/* A person's controls in Asteroids. Each tap adds an amount of turn, thrust or fire that then runs
 * by itself. So all three work together, although a terminal repeats only one key at a time. */
#pragma once

#include "games/controls.h"

/* A turning tap that follows one in the same direction within this time turns further than that one
 * did. The time is too short for a person to see the result of one tap and correct it with
 * another. */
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

/* The least time between two jumps: longer than a keyboard waits to repeat, so a held key jumps
 * once. */
enum { JUMP_WAIT_TICKS = 70 };

typedef struct {
    double turn;      /* degrees still to turn, anticlockwise */
    int thrust_ticks; /* ticks of thrust still to give; negative for backwards */
    int fire_ticks;
    bool autofire;
    int held;      /* a bit for each action whose key is down */
    int last_tap;  /* the AsteroidsAction of the last tap */
    int tap_age;   /* ticks since the last tap */
    int run;       /* quick turning taps in a row; negative for clockwise */
    int run_age;   /* ticks since the last turning tap */
    bool jump;     /* the ship jumps in the next tick */
    int jump_wait; /* ticks until the jump key works again */
    bool tapped;   /* there has been a tap, so `last_tap` is valid */

    /* The rest is the Voyage's. */
    bool manual;     /* the gun does not fire by itself when the sight shows */
    int card_steps;  /* the cards by which to move on in the next tick; negative for back */
    bool choose;     /* the card is taken in the next tick */
    int choose_wait; /* ticks until a card can be taken again */
} AsteroidsControls;

extern const Controls ASTEROIDS_CONTROLS;
