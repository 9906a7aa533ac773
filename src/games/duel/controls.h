/* A person's controls in the duel. A tap sets an order, such as "thrust left" or "brake", that
 * stands until the next one. */
#pragma once

#include "games/controls.h"
#include "games/duel/rules.h"

typedef enum {
    DUEL_UP,
    DUEL_LEFT,
    DUEL_DOWN,
    DUEL_RIGHT,
    DUEL_UP_LEFT,
    DUEL_UP_RIGHT,
    DUEL_DOWN_LEFT,
    DUEL_DOWN_RIGHT,
    DUEL_BRAKE,
    DUEL_COAST,
    DUEL_TARGET,
    DUEL_GUARD,
} DuelAction;

typedef enum {
    ORDER_COAST,
    ORDER_THRUST,
    ORDER_BRAKE,
    ORDER_FUEL,
    ORDER_CHASE,
    ORDER_SPOT,
    ORDER_FLEE,
} Order;

typedef struct {
    Order order;
    Vec direction; /* of ORDER_THRUST and ORDER_FLEE */
    Vec target;    /* of ORDER_FUEL and ORDER_SPOT */
    Vec diagonal;  /* the last diagonal that two taps made */
    int last_tap;  /* its action */
    int tap_age;   /* in ticks */
    int held;      /* a bit for each direction */
} DuelControls;

extern const Controls DUEL_CONTROLS;

/* The thrust that the order asks for, were the ball at `body`. */
Vec duel_controls_wish(const DuelControls *controls, const Duel *duel, int side, Body body,
                       bool aim);
