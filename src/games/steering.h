/* How a person flies a ball, in any game that has one. A tap sets an order, such as "thrust left"
 * or "brake", that stands until the next one. The game chooses the targets. */
#pragma once

#include "engine/body.h"
#include "engine/space.h"
#include "games/controls.h"

/* A game's actions begin with STEERING_ACTIONS, which are these. */
typedef enum {
    STEERING_UP,
    STEERING_LEFT,
    STEERING_DOWN,
    STEERING_RIGHT,
    STEERING_UP_LEFT,
    STEERING_UP_RIGHT,
    STEERING_DOWN_LEFT,
    STEERING_DOWN_RIGHT,
    STEERING_BRAKE,
    STEERING_COAST,
    STEERING_TARGET,
    STEERING_GUARD,
    STEERING_ACTION_COUNT,
} SteeringAction;

// clang-format off
#define STEERING_ACTIONS \
    {"up", "thrust up", "thrust", ACTION_POSITIONAL, "up w k 8", {"w", "up i 8"}}, \
    {"left", "thrust left", "thrust", ACTION_POSITIONAL, "left a h 4", {"a", "left j 4"}}, \
    {"down", "thrust down", "thrust", ACTION_POSITIONAL, "down s j 2", {"s", "down k 2"}}, \
    {"right", "thrust right", "thrust", ACTION_POSITIONAL, "right d l 6", {"d", "right l 6"}}, \
    {"up-left", "up and left", NULL, ACTION_POSITIONAL, "y 7 home", {"", "7"}}, \
    {"up-right", "up and right", NULL, ACTION_POSITIONAL, "u 9 pgup", {"", "9"}}, \
    {"down-left", "down and left", NULL, ACTION_POSITIONAL, "b 1 end", {"", "1"}}, \
    {"down-right", "down and right", NULL, ACTION_POSITIONAL, "n 3 pgdn", {"", "3"}}, \
    {"brake", "brake to a stop", "brake", ACTION_MNEMONIC, "space x 5", {"space x", "n 5"}}, \
    {"coast", "engine off", NULL, ACTION_MNEMONIC, ". c", {"c", ". b"}}, \
    {"target", "fetch, chase or flee", "target", ACTION_TARGET, "tab t", {"tab e", "o"}}, \
    {"guard", "guard on or off", NULL, ACTION_GUARD, "g", {"g", "h"}}
// clang-format on

/* Between two choices of the way to flee: as often as a person. */
enum { STEERING_FLEE_TICKS = 25 };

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
} Steering;

extern const Field STEERING_FIELDS[];

/* The game as one ball finds it. */
typedef struct {
    Space space;
    const Vec *fuel;
    int fuel_count;
    double fuel_radius;
    double haste;         /* scales the speeds at which orders are flown */
    Body quarry;          /* of ORDER_CHASE */
    Body prey[SEATS_MAX]; /* the balls that it can catch */
    int prey_count;
} Surroundings;

/* Whether this is a press of that action's key. */
static inline bool steering_pressed(Input input, int action)
{
    return (input.kind == INPUT_TAP || input.kind == INPUT_PRESS) && input.action == action;
}

/* Answers the directions, the brake, coasting and the mouse, and ignores the rest. */
void steering_input(Steering *steering, const Surroundings *around, Input input);

/* Call it once a tick. */
void steering_advance(Steering *steering);

/* The thrust that the order asks for, were the ball at `body`. `aim` asks for the aim assist. */
Vec steering_wish(const Steering *steering, const Surroundings *around, Body body, bool aim);

/* The index of the fuel that it is ordered to, or -1. */
int steering_targeted_fuel(const Steering *steering, const Surroundings *around);

/* Whether the hunter would soon pass close by, neither ball steering. */
bool steering_in_danger(Body own, Body hunter);

void steering_flee(Steering *steering, const Space *space, Body own, Body hunter);

/* Whether the order comes from the target key or a click. It is a Controls' `automatic`, for a
 * struct that begins with a Steering. */
bool steering_automatic(const void *self);
