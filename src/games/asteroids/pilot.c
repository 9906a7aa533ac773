#include "games/asteroids/pilot.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/torus.h"
#include "games/asteroids/state.h"

enum { MOST_OBJECTS = MOST_ROCKS + MOST_ENEMIES + MOST_BULLETS };

#define LOOK_SECONDS 0.9 /* ahead for collisions: longer dodges more, and shoots less */
#define COMFORT 0.025    /* a wider miss than this needs no dodging */
#define DODGE_SPEED 0.2  /* that a dodge is reckoned to gain */
#define IDLE_SPEED 0.03  /* a smaller error in its drift is not worth a thrust */

/* Something that can kill, as the ship sees it. */
typedef struct {
    Vec offset, vel;
    double radius;
    bool shootable;
} Object;

static Object sight(const Asteroids *field, Body body, double radius, bool shootable)
{
    return (Object){torus_offset(field->ship.body.pos, body.pos), body.vel, radius, shootable};
}

static int survey(const Asteroids *field, Object *objects)
{
    int count = 0;
    for (int i = 0; i < field->rock_count; i++)
        objects[count++] = sight(field, field->rocks[i].body, field->rocks[i].radius, true);
    for (int i = 0; i < field->enemy_count; i++)
        objects[count++] = sight(field, field->enemies[i].body, ENEMY_RADIUS,
                                 field->enemies[i].mode != ENEMY_FLEEING);
    for (int i = 0; i < field->bullet_count; i++)
        if (field->bullets[i].hostile)
            objects[count++] = sight(field, field->bullets[i].body, 0, false);
    return count;
}

/* The narrowest gap between the object and a ship that flies at `vel`, within `seconds`. */
static double gap(const Asteroids *field, const Object *object, Vec vel, double seconds)
{
    const Vec path = vec_scale(vec_sub(vel, object->vel), seconds);
    return collide_path_distance(vec(0, 0), path, &object->offset, 1) - object->radius -
           asteroids_ship_radius(field);
}

/* Where a bullet fired now would meet it, from the ship. */
static Vec lead(const Object *object)
{
    Vec aim = object->offset;
    for (int i = 0; i < 3; i++)
        aim = vec_step(object->offset, object->vel, vec_length(aim) / BULLET_SPEED);
    return aim;
}

static void shoot(const Asteroids *field, const Object *objects, int count, Command *command)
{
    const Ship *ship = &field->ship;
    const Vec nose = angle_direction(ship->heading);
    const double sine_per_tick = angle_direction(SHIP_TURN_RATE * TICK_SECONDS).y;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        if (!objects[i].shootable)
            continue;
        const Vec aim = lead(&objects[i]);
        const Vec direction = vec_unit(aim);
        const bool reachable = collide_wall_distance(vec_add(ship->body.pos, aim)) > 0;
        const bool ahead = vec_dot(nose, direction) > 0;
        const double sine = vec_cross(nose, direction);
        if (reachable && ahead && fabs(vec_cross(nose, aim)) < objects[i].radius)
            command->buttons = BUTTON_FIRE;
        const bool threatens = gap(field, &objects[i], ship->body.vel, 3 * LOOK_SECONDS) < COMFORT;
        /* Least turning, then nearest; a rock beyond an edge last, and one on a collision course
         * first. */
        const double cost =
            0.4 * vec_distance(nose, direction) + vec_length(aim) + !reachable - 0.5 * threatens;
        if (cost < least) {
            least = cost;
            const double full_turn = sine >= 0 ? 1 : -1;
            command->turn = ahead ? clamp(sine / sine_per_tick, -1, 1) : full_turn;
        }
    }
}

static double narrowest_gap(const Asteroids *field, const Object *objects, int count, Vec vel)
{
    double least = COMFORT;
    for (int i = 0; i < count; i++)
        least = lesser(least, gap(field, &objects[i], vel, LOOK_SECONDS));
    return least;
}

/* Dodges if it must, and otherwise eases back to the middle, where every rock is in reach. */
static int choose_thrust(const Asteroids *field, const Object *objects, int count)
{
    const Body body = field->ship.body;
    const Vec nose = angle_direction(field->ship.heading);
    const Vec homeward = vec_scale(vec_sub(vec(0.5, 0.5), body.pos), 0.3);
    const double lacking = vec_dot(vec_sub(homeward, body.vel), nose);
    int best = (lacking > IDLE_SPEED) - (lacking < -IDLE_SPEED);
    double widest =
        narrowest_gap(field, objects, count, vec_step(body.vel, nose, best * IDLE_SPEED));
    for (int thrust = 0; thrust < 3; thrust++) {
        const int sign = thrust == 2 ? -1 : thrust;
        const double room =
            narrowest_gap(field, objects, count, vec_step(body.vel, nose, sign * DODGE_SPEED));
        if (room > widest) {
            widest = room;
            best = sign;
        }
    }
    return best;
}

static Command fly(void *memory, const void *state, int seat)
{
    Object objects[MOST_OBJECTS];
    const int count = survey(state, objects);
    Command command = {.thrust.y = choose_thrust(state, objects, count)};
    (void)memory, (void)seat;
    shoot(state, objects, count, &command);
    return command;
}

const BuiltinPilot ASTEROIDS_GUNNER = {.name = "gunner", .about = "clears waves", .fly = fly};
