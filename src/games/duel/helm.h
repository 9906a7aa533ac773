/* A person's controls in the duel. A tap sets an order that stands until the next one. */
#pragma once

#include "games/duel/rules.h"
#include "games/game.h"

typedef enum {
    HELM_UP,
    HELM_LEFT,
    HELM_DOWN,
    HELM_RIGHT,
    HELM_UP_LEFT,
    HELM_UP_RIGHT,
    HELM_DOWN_LEFT,
    HELM_DOWN_RIGHT,
    HELM_BRAKE,
    HELM_COAST,
    HELM_TARGET,
    HELM_GUARD,
} HelmAction;

typedef enum { ORDER_COAST, ORDER_THRUST, ORDER_BRAKE, ORDER_FUEL, ORDER_CHASE, ORDER_SPOT } Order;

typedef struct {
    Order order;
    Vec direction; /* of ORDER_THRUST */
    Vec target;    /* of ORDER_FUEL and ORDER_SPOT */
    Vec chord;     /* the last diagonal that two taps made */
    int last_tap;  /* its action */
    int tap_age;   /* in ticks */
    int held;      /* a bit for each direction */
} Helm;

extern const Controls HELM_CONTROLS;

/* The thrust that the order asks for, were the ball at `body`. */
Vec helm_wish(const Helm *helm, const Duel *duel, int side, Body body, bool aim);
