#include "games/steering.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/steer.h"

#include <string.h>

enum {
    DIAGONAL_TICKS = 12, /* two taps this close together are one diagonal */
    REPEAT_TICKS = 6,    /* the same tap this soon is the keyboard repeating a held key */
    MAX_TAP_AGE = 1000,  /* a tap's age stops here, to stay within the schema's range */
};

/* The aim assist corrects a miss of up to NEAR_MISS_RADII ball radii plus NEAR_MISS_GAP. In the
 * duel that is about one row of an 80x24 window. */
#define NEAR_MISS_RADII 2
#define NEAR_MISS_GAP 0.03

/* A hunter is a danger if, with both balls coasting, it would pass this near within this time. */
#define DANGER_DISTANCE 0.1
#define DANGER_SECONDS 1.5

/* A mine is a danger if the ball would coast this near to its edge within this time. */
#define MINE_GAP 0.03
#define MINE_SECONDS 1.2

/* The flee order holds one direction for a whole simulated manoeuvre, as ace does. */
static const Evasion FLEEING = {16, 0.08, 0.018, 0.07};

/* The target key and a click fly at one unhurried speed, which is about that of a beginner. Any
 * faster, and somebody who starts to steer would do worse than somebody who never tries. */
#define CRUISE_SPEED 0.08
#define FETCH_SPEED 0.03 /* at a fuel or a corner; arriving faster overshoots the next one */

static const Vec DIRECTIONS[] = {{0, 1},  {-1, 0}, {0, -1},  {1, 0},
                                 {-1, 1}, {1, 1},  {-1, -1}, {1, -1}};

static const char *const ORDER_NAMES[] = {"coast", "thrust", "brake", "fuel",
                                          "chase", "spot",   "flee",  NULL};

static const char *const WAY_NAMES[] = {"direct", "round", "none", NULL};

const Field STEERING_FIELDS[] = {
    CHOICE_FIELD("order", Steering, order, ORDER_NAMES),
    VEC_FIELDS("directions", Steering, direction, -8, 8),
    VEC_FIELDS("coordinates", Steering, target, 0, 1),
    VEC_FIELDS("directions", Steering, diagonal, -8, 8),
    INT_FIELD("last tap", Steering, last_tap, STEERING_UP, STEERING_DOWN_RIGHT),
    INT_FIELD("tap age", Steering, tap_age, 0, MAX_TAP_AGE),
    INT_FIELD("held keys", Steering, held, 0, 255),
    CHOICE_FIELD("way", Steering, way, WAY_NAMES, .since = 8),
    VEC_FIELDS("coordinates", Steering, waypoint, 0, 1, .since = 8),
    {0},
};

static void tap_direction(Steering *steering, int action)
{
    const Vec tapped = DIRECTIONS[action];
    const bool thrusting = steering->order == ORDER_THRUST;
    const bool again = thrusting && action == steering->last_tap;
    const bool crosswise = action <= STEERING_RIGHT && steering->last_tap <= STEERING_RIGHT &&
                           vec_dot(tapped, DIRECTIONS[steering->last_tap]) == 0;
    if (thrusting && crosswise && steering->tap_age <= DIAGONAL_TICKS) {
        steering->diagonal = vec_add(tapped, DIRECTIONS[steering->last_tap]);
        steering->direction = steering->diagonal;
    } else if (again && steering->tap_age <= REPEAT_TICKS && !vec_is_zero(steering->diagonal)) {
        /* Of two held keys, a keyboard repeats only the later one. The first repeat looks like a
         * tap, but the second, quick repeat shows that both keys are still down. */
        steering->direction = steering->diagonal;
    } else {
        if (!again || vec_equal(steering->direction, tapped))
            steering->diagonal = vec(0, 0);
        steering->direction = tapped;
    }
    steering->order = ORDER_THRUST;
    steering->last_tap = action;
    steering->tap_age = 0;
}

static void hold_directions(Steering *steering, int held, bool pressed)
{
    if (pressed || (steering->order == ORDER_THRUST && held != steering->held)) {
        steering->order = held ? ORDER_THRUST : ORDER_COAST;
        steering->direction = vec(0, 0);
        for (int i = 0; i < COUNT_OF(DIRECTIONS); i++)
            if (held & (1 << i))
                steering->direction = vec_add(steering->direction, DIRECTIONS[i]);
    }
    steering->held = held;
}

/* A cell is larger than a fuel, so a click near a fuel selects that fuel. */
static void point_at(Steering *steering, const Surroundings *around, Vec point)
{
    const double near = 0.04;
    const int fuel = collide_any(point, around->fuel, around->fuel_count, near);
    const double edge = 1.5 * around->space.ball_radius;
    steering->order = fuel < 0 ? ORDER_SPOT : ORDER_FUEL;
    steering->target = fuel < 0
                           ? vec(clamp(point.x, edge, 1 - edge), clamp(point.y, edge, 1 - edge))
                           : around->fuel[fuel];
}

static void press(Steering *steering, Input input)
{
    if (input.action <= STEERING_DOWN_RIGHT && input.kind == INPUT_TAP)
        tap_direction(steering, input.action);
    else if (input.action <= STEERING_DOWN_RIGHT)
        hold_directions(steering, steering->held | 1 << input.action, true);
    else if (input.action == STEERING_BRAKE)
        steering->order = ORDER_BRAKE;
    else if (input.action == STEERING_COAST)
        steering->order = ORDER_COAST;
}

void steering_input(Steering *steering, const Surroundings *around, Input input)
{
    if (input.kind == INPUT_TAP || input.kind == INPUT_PRESS)
        press(steering, input);
    else if (input.kind == INPUT_RELEASE)
        hold_directions(steering, steering->held & ~(1 << input.action), false);
    else if (input.kind == INPUT_RELEASE_ALL)
        hold_directions(steering, 0, false);
    else if (input.kind == INPUT_POINT_DOWN || input.kind == INPUT_POINT_MOVE)
        point_at(steering, around, input.point);
}

void steering_advance(Steering *steering)
{
    steering->tap_age = int_min(steering->tap_age + 1, MAX_TAP_AGE);
}

static Vec apply_aim_assist(const Surroundings *around, Body body, Vec wish)
{
    const Space *space = &around->space;
    Aim aim = {body, wish, space->thrust, NEAR_MISS_RADII * space->ball_radius + NEAR_MISS_GAP};
    for (int i = 0; i < around->fuel_count; i++)
        aim_consider(&aim, (Body){.pos = around->fuel[i]});
    for (int i = 0; i < around->prey_count; i++)
        aim_consider(&aim, around->prey[i]);
    return aim_thrust(&aim);
}

void steering_find_way(Steering *steering, const Surroundings *around, Body body)
{
    const Order order = steering->order;
    const Vec destination = order == ORDER_CHASE ? around->quarry.pos : steering->target;
    steering->way = WAY_DIRECT;
    if (order == ORDER_FUEL || order == ORDER_CHASE || order == ORDER_SPOT)
        steering->way = steer_find_way(&around->space, body.pos, destination, &steering->waypoint);
}

static Vec fly_to(const Steering *steering, const Surroundings *around, Body body, Vec target,
                  double arrival_speed)
{
    if (steering->way == WAY_NONE)
        return body_brake(body, around->space.thrust);
    if (steering->way == WAY_ROUND) {
        target = steering->waypoint;
        arrival_speed = FETCH_SPEED;
    }
    const double factor = around->speed_factor;
    return steer_to(&around->space, body, target,
                    (Pace){CRUISE_SPEED * factor, arrival_speed * factor});
}

Vec steering_wish(const Steering *steering, const Surroundings *around, Body body, bool aim)
{
    const Space *space = &around->space;
    switch (steering->order) {
    case ORDER_COAST:
        break;
    case ORDER_THRUST:
        return aim ? apply_aim_assist(around, body, steering->direction) : steering->direction;
    case ORDER_FLEE:
        return steer_velocity(space, body,
                              vec_scale(steering->direction, CRUISE_SPEED * around->speed_factor));
    case ORDER_BRAKE:
        return body_brake(body, space->thrust);
    case ORDER_FUEL:
        return fly_to(steering, around, body, steering->target, FETCH_SPEED);
    case ORDER_CHASE:
        return fly_to(steering, around, body, steer_lead(space, body, around->quarry),
                      CRUISE_SPEED);
    case ORDER_SPOT:
        if (collide_circles(body.pos, steering->target, space->ball_radius / 2))
            return body_brake(body, space->thrust);
        return fly_to(steering, around, body, steering->target, 0);
    }
    return vec(0, 0);
}

int steering_targeted_fuel(const Steering *steering, const Surroundings *around)
{
    return steering->order == ORDER_FUEL
               ? collide_any(steering->target, around->fuel, around->fuel_count, 0)
               : -1;
}

bool steering_in_danger(Body own, Body hunter)
{
    const Vec ahead = vec_step(own.pos, vec_sub(own.vel, hunter.vel), DANGER_SECONDS);
    return collide_path(own.pos, ahead, hunter.pos, DANGER_DISTANCE);
}

void steering_flee(Steering *steering, const Space *space, Body own, Body hunter)
{
    steering->order = ORDER_FLEE;
    steering->direction = evade_wish(space, own, hunter, FLEEING);
}

bool steering_target_active(const void *self)
{
    return ((const Steering *)self)->order >= ORDER_FUEL;
}

void steering_end_target(void *self)
{
    ((Steering *)self)->order = ORDER_BRAKE;
}

/* A path goes on for this long once the guard has stepped in. Those ticks are dear to work out. */
enum { GUARDED_PATH_TICKS = 70 };

#define MIN_MARK_ROWS 2.2 /* nearer to the ball, the guard's mark would hide its arrow */
#define GRID_OFFSET 0.375 /* puts the grid's lines in the middle of dots, and not between two */

/* Whether a step crosses a line of a grid, along its longer axis. Dots that are put there stand
 * still while the ball flies, and so cost no bytes. */
static bool crosses_grid(Vec from, Vec to, double spacing)
{
    const bool across = fabs(to.x - from.x) > fabs(to.y - from.y);
    const double start = (across ? from.x : from.y) / spacing;
    const double end = (across ? to.x : to.y) / spacing;
    return (int)(start + GRID_OFFSET) != (int)(end + GRID_OFFSET);
}

void steering_draw_step(Scene *scene, const View *view, Role role, Vec from, Vec to)
{
    if (crosses_grid(from, to, view->row_height))
        scene_add(scene, (Shape){SHAPE_DOT, role, to, .ascii_char = ':', .large = true});
}

void steering_draw_path(Scene *scene, const View *view, int seat, const Surroundings *around,
                        Body body, bool *lit)
{
    const SeatView *person = &view->seats[seat];
    const Space *space = &around->space;
    const int targeted = steering_targeted_fuel(person->controls, around);
    const Vec start = body.pos;
    Role role = ROLE_PLAIN;
    for (int left = STEERING_FORECAST_TICKS; left > 0; left--) {
        const Vec before = body.pos;
        const Vec wish = steering_wish(person->controls, around, body, person->aim);
        const Vec thrust = guard_thrust(space, body, wish);
        if (role == ROLE_PLAIN && !vec_equal(thrust, wish)) {
            role = ROLE_WARNING;
            left = int_min(left, GUARDED_PATH_TICKS);
            if (vec_distance(body.pos, start) > MIN_MARK_ROWS * view->row_height)
                scene_glyph(scene, role, body.pos, '!', '!');
            if (!person->guarded)
                return;
        }
        body = body_advance(body, body_thrust(thrust, space->thrust));
        steering_draw_step(scene, view, role, before, body.pos);
        const int fuel = collide_any(body.pos, around->fuel, around->fuel_count,
                                     space->ball_radius + around->fuel_radius);
        if (fuel >= 0)
            lit[fuel] = true;
        if (fuel >= 0 && fuel == targeted)
            return;
    }
}

void steering_draw_target(Scene *scene, Role role, const Steering *steering,
                          const Surroundings *around)
{
    const double radius = 0.03 + around->space.ball_radius;
    if (steering->order == ORDER_SPOT)
        scene_glyph(scene, role, steering->target, '+', '+');
    else if (steering->order == ORDER_FUEL)
        scene_ring(scene, role, steering->target, radius, '.');
    else if (steering->order == ORDER_CHASE)
        scene_ring(scene, role, around->quarry.pos, radius, '.');
}

int steering_point_of_view(const View *view)
{
    SeatSet here = 0;
    SeatSet people = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (view->seats[seat].controls)
            here |= seat_bit(seat);
        if (view->seats[seat].name && strcmp(view->seats[seat].name, PILOT_PERSON_NAME) == 0)
            people |= seat_bit(seat);
    }
    if (here)
        people = here;
    return seats_count(people) == 1 ? seats_first(people) : NO_SEAT;
}

void steering_draw_mine(Scene *scene, Role role, Vec at, double radius, const Body *ball)
{
    const bool danger =
        ball && collide_path(ball->pos, vec_step(ball->pos, ball->vel, MINE_SECONDS), at,
                             radius + MINE_GAP);
    scene_add(scene,
              (Shape){SHAPE_SPHERE, role, at, radius, .badge = danger ? BADGE_HUNTER : BADGE_NONE});
}

Vec steering_course(Body body, Vec acceleration)
{
    const double resting_speed = 0.004;
    return vec_length(body.vel) > resting_speed ? body.vel : acceleration;
}

void steering_draw_fuel(Scene *scene, Vec at, bool lit)
{
    scene_halo(scene, ROLE_FUEL, at, 0.085, 0.22);
    if (lit)
        scene_glyph(scene, ROLE_ACCENT, at, U'◈', '$');
    else
        scene_glyph(scene, ROLE_FUEL, at, U'◆', '*');
}

void steering_draw_guard(Scene *scene, Vec at, Vec acceleration, double radius)
{
    const double degrees_apart = 18;
    const Vec facing = vec_scale(vec_unit(acceleration), -radius);
    for (int i = -3; i <= 3; i++)
        scene_dot(scene, ROLE_ACCENT,
                  vec_add(at, vec_rotate(facing, angle_direction(i * degrees_apart))), ':');
}

void steering_draw_instruments(Panel *panel, const SeatView *seat, Vec acceleration, bool flying)
{
    static const char *const order_labels[] = {
        [ORDER_COAST] = "",    [ORDER_THRUST] = "",     [ORDER_BRAKE] = "brake",
        [ORDER_FUEL] = "auto", [ORDER_CHASE] = "chase", [ORDER_SPOT] = "auto",
        [ORDER_FLEE] = "flee",
    };
    const Steering *steering = seat->controls;
    const Order order = steering ? steering->order : ORDER_COAST;
    /* A person's key shows at once, before the next tick and during the countdown. */
    const Vec thrust = order == ORDER_THRUST ? steering->direction : acceleration;
    if (steering && steering->way == WAY_NONE)
        scene_panel_alert(panel, ROLE_WARNING, "NO WAY THERE");
    else
        scene_panel_value(panel, "thrust", ROLE_PLAIN, "%s %s", scene_arrow(thrust),
                          order_labels[order]);
    if (seat->guard_active && flying)
        scene_panel_value(panel, "guard", ROLE_ACCENT, "STEERS");
    else if (seat->guarded || steering)
        scene_panel_value(panel, "guard", ROLE_PLAIN, "%s", seat->guarded ? "on" : "OFF");
    else
        scene_panel_gap(panel);
    if (seat->guarded && !(seat->guard_active && flying))
        scene_panel_demote(panel, panel->count - 1);
}
