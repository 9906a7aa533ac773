/* How a person flies a ball, in any game that has one, and what the screen shows of it. A tap sets
 * an order, such as "thrust left" or "brake", that stands until the next order. The game chooses
 * the targets. */
#pragma once

#include "engine/steer.h"
#include "games/controls.h"
#include "games/game.h"

/* The actions that a ball game's list begins with, in the order of STEERING_ACTIONS. */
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

enum {
    /* The time between two choices of the direction to flee in: about a person's reaction time. */
    STEERING_FLEE_TICKS = 25,
    /* The time between two searches for the way: shorter cuts a corner closer, and costs CPU. */
    STEERING_WAY_TICKS = 20,
};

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
    Vec direction; /* the thrust of ORDER_THRUST and ORDER_FLEE */
    Vec target;    /* the destination of ORDER_FUEL and ORDER_SPOT */
    Vec diagonal;  /* the last diagonal that two taps made */
    int last_tap;  /* the SteeringAction of the last tap */
    int tap_age;   /* ticks since the last tap */
    int held;      /* a bit for each direction key that is down */
    Way way;       /* how the destination of the target key or a click is reached */
    Vec waypoint;  /* the point to make for, while the way is WAY_ROUND */
} Steering;

extern const Field STEERING_FIELDS[];

/* What one ball's steering needs to know of the game. */
typedef struct {
    Space space;
    const Vec *fuel;
    int fuel_count;
    double fuel_radius;
    double speed_factor;  /* multiplies the speeds at which orders are flown */
    Body quarry;          /* the ball that ORDER_CHASE follows */
    Body prey[MAX_SEATS]; /* the balls that this ball can catch */
    int prey_count;
} Surroundings;

/* Whether the input is a tap or a press of the action's key. */
static inline bool steering_pressed(Input input, int action)
{
    return (input.kind == INPUT_TAP || input.kind == INPUT_PRESS) && input.action == action;
}

/* Handles the direction keys, the brake, coasting and the mouse, and ignores other input. */
void steering_input(Steering *steering, const Surroundings *around, Input input);

/* Ages the last tap. Call it once a tick. */
void steering_advance(Steering *steering);

/* Finds the way to the order's destination, round any wall of mines. If there is none, the ball
 * stops. Call it after each input, and every STEERING_WAY_TICKS. */
void steering_find_way(Steering *steering, const Surroundings *around, Body body);

/* Returns the thrust that the order asks for if the ball is at `body`. `aim` turns the aim assist
 * on. */
Vec steering_wish(const Steering *steering, const Surroundings *around, Body body, bool aim);

/* Returns the index of the fuel that the ball is ordered to, or -1. */
int steering_targeted_fuel(const Steering *steering, const Surroundings *around);

/* Whether the hunter would soon pass close by if both balls coasted. */
bool steering_in_danger(Body own, Body hunter);

/* Orders the ball to flee from the hunter, in the best direction at this moment. */
void steering_flee(Steering *steering, const Space *space, Body own, Body hunter);

/* Whether the order comes from the target key or a click. It serves as the `target_active` of any
 * Controls whose struct begins with a Steering. */
bool steering_target_active(const void *self);

/* Brakes, in place of an order of the target key. It serves as the `end_target` of those Controls.
 */
void steering_end_target(void *self);

/* In the drawing functions below, a seat's controls must begin with a Steering. */

/* How far ahead a forecast goes. A longer one shows more, but costs bytes at every change. */
enum { STEERING_FORECAST_TICKS = 220 };

/* Draws one step of a forecast. Only about one step in each row of the window leaves a dot. */
void steering_draw_step(Scene *scene, const View *view, Role role, Vec from, Vec to);

/* Draws the forecast of the current order. It turns to a warning where the guard would overrule the
 * order, and ends there if the guard is off. Sets lit[i] for each fuel i on the path. */
void steering_draw_path(Scene *scene, const View *view, int seat, const Surroundings *around,
                        Body body, bool *lit);

void steering_draw_target(Scene *scene, Role role, const Steering *steering,
                          const Surroundings *around);

/* Returns the seat that badges are relative to, or NO_SEAT: that of the one person at this screen.
 * A replay has no controls, but is still shown from the side of the person who played. */
int steering_point_of_view(const View *view);

/* Draws a mine, which is a danger if the ball is near it or flying at it. `ball` may be NULL. */
void steering_draw_mine(Scene *scene, Role role, Vec at, double radius, const Body *ball);

/* Returns a ball's course to show: its velocity, or its thrust while it is nearly at rest. */
Vec steering_course(Body body, Vec acceleration);

void steering_draw_fuel(Scene *scene, Vec at, bool lit);

/* Draws an arc round the ball, on the side from which the guard is pushing. */
void steering_draw_guard(Scene *scene, Vec at, Vec acceleration, double radius);

/* Adds the panel's lines for the thrust and the guard. */
void steering_draw_instruments(Panel *panel, const SeatView *seat, Vec acceleration, bool flying);
