#include "games/bounce/rules.h"

#include "engine/collide.h"
#include "engine/flight.h"
#include "text/utf8.h"

#include <assert.h>

enum {
    MAX_LEVELS = 999,
    NAME_SIZE = 33, /* leaves room for a hash in the name of a score table */
    CHORDS = 8,     /* they follow a tick's arc to within 2e-6 */
};

#define MIN_BOUNCE 0.5 /* a smaller change of velocity makes a hop of under a dot */

/* Steps per unit. Dividing by these gives the same round numbers that a file would. */
enum { GRAVITY_STEPS = 2, RESTITUTION_STEPS = 20, FRICTION_STEPS = 50 };

static const Body SANDBOX_BALL = {{0.1, 0.8}, {0.9, 0}};

static const char *const MISHAP_NAMES[] = {"none", "mine", "restless", NULL};

static const Field NAME_FIELDS[] = {
    TEXT_FIELD("name", Bounce, name),
    INT_FIELD("number", Bounce, number, 0, MAX_LEVELS),
    {0},
};

static const Field BALL_FIELDS[] = {
    VEC_FIELDS("coordinates", Bounce, ball.pos, BALLISTIC_LOW, BALLISTIC_HIGH),
    VEC_FIELDS("speeds", Bounce, ball.vel, -BOUNCE_TOP_SPEED, BOUNCE_TOP_SPEED),
    SWITCH_FIELD("flying", Bounce, flying),
    {0},
};

static const Field PROGRESS_FIELDS[] = {
    INT_FIELD("throws", Bounce, throws, 0, BOUNCE_MAX_THROWS),
    INT_FIELD("ticks", Bounce, throw_ticks, 0, BOUNCE_THROW_TICKS),
    WHOLE_FIELD("fuel taken", Bounce, taken),
    CHOICE_FIELD("mishap", Bounce, mishap, MISHAP_NAMES),
    {0},
};

static const Field TALLY_FIELDS[] = {
    INT_FIELD("plain bounces", BounceTally, impacts[SURFACE_PLAIN], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("ice", BounceTally, impacts[SURFACE_ICY], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("springs", BounceTally, impacts[SURFACE_SPRINGY], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("glue", BounceTally, impacts[SURFACE_STICKY], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("bumpers", BounceTally, impacts[SURFACE_BUMPER], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("mines", BounceTally, mines, 0, BOUNCE_MAX_TALLY),
    INT_FIELD("haul", BounceTally, haul, 0, LEVEL_CAPACITY),
    INT_FIELD("best haul", BounceTally, best_haul, 0, LEVEL_CAPACITY),
    {0},
};

const Record BOUNCE_SCHEMA[] = {
    RECORD("level", NAME_FIELDS),
    LEVEL_RECORDS(Bounce, 3),
    RECORD("ball", BALL_FIELDS),
    RECORD_AT("tee", LEVEL_PLACE_FIELDS, Bounce, throw_start),
    RECORD("progress", PROGRESS_FIELDS),
    RECORD_AT("tally", TALLY_FIELDS, Bounce, tally, .since = 3, .hashed_from = 2),
    {0},
};

bool bounce_is_sandbox(const Bounce *bounce)
{
    return bounce->level.fuel_count == 0;
}

bool bounce_is_own_level(const Bounce *bounce)
{
    return bounce->number == 0 && !bounce_is_sandbox(bounce);
}

bool bounce_has_taken(const Bounce *bounce, int fuel)
{
    assert(fuel >= 0 && fuel < LEVEL_CAPACITY);
    return (bounce->taken >> fuel) & 1;
}

int bounce_fuel_left(const Bounce *bounce)
{
    int left = 0;
    for (int i = 0; i < bounce->level.fuel_count; i++)
        left += !bounce_has_taken(bounce, i);
    return left;
}

bool bounce_cleared(const Bounce *bounce)
{
    return !bounce_is_sandbox(bounce) && bounce_fuel_left(bounce) == 0;
}

static void put_back(Bounce *bounce, Mishap mishap)
{
    bounce->ball = (Body){.pos = bounce->throw_start};
    bounce->flying = false;
    bounce->throw_ticks = 0;
    bounce->mishap = mishap;
}

static void restart(Bounce *bounce)
{
    bounce->throw_start = bounce->level.start;
    bounce->throws = 0;
    bounce->taken = 0;
    bounce->tally = (BounceTally){0};
    put_back(bounce, MISHAP_NONE);
    if (bounce_is_sandbox(bounce)) {
        bounce->level = LEVEL_DEFAULTS;
        bounce->ball = SANDBOX_BALL;
        bounce->flying = true;
    }
}

void bounce_open(Bounce *bounce, const Level *level, const char *name, int number)
{
    *bounce = (Bounce){.level = *level, .number = number};
    utf8_format(bounce->name, NAME_SIZE, "%s", name);
    restart(bounce);
}

void bounce_open_sandbox(Bounce *bounce)
{
    bounce_open(bounce, &LEVEL_DEFAULTS, BOUNCE_SANDBOX_NAME, 0);
}

static int pressed(int buttons, int less, int more)
{
    return ((buttons & more) != 0) - ((buttons & less) != 0);
}

int bounce_level_wanted(const Bounce *bounce, Command command, int count)
{
    int by = pressed(command.buttons, BOUNCE_PREVIOUS, BOUNCE_NEXT);
    if (bounce_cleared(bounce)) {
        const int onward = bounce->number == count ? 2 : 1; /* past the sandbox */
        by = command.buttons & BUTTON_AGAIN ? onward : 0;
    }
    if (by == 0 || bounce_is_own_level(bounce))
        return BOUNCE_SAME_LEVEL;
    return int_wrap(bounce->number + by, count + 1);
}

static bool adjust(double *value, int by, int steps, double most)
{
    if (by != 0)
        *value = clamp((floor(*value * steps + 0.5) + by) / steps, 0, most);
    return by != 0;
}

static void play_in_sandbox(Bounce *bounce, Command command)
{
    Physics *physics = &bounce->level.physics;
    const int buttons = command.buttons;
    if (adjust(&physics->gravity, pressed(buttons, BOUNCE_LESS_GRAVITY, BOUNCE_MORE_GRAVITY),
               GRAVITY_STEPS, LEVEL_MAX_GRAVITY))
        bounce->flying = true;
    adjust(&physics->restitution,
           pressed(buttons, BOUNCE_LESS_RESTITUTION, BOUNCE_MORE_RESTITUTION), RESTITUTION_STEPS,
           1);
    adjust(&physics->friction, pressed(buttons, BOUNCE_LESS_FRICTION, BOUNCE_MORE_FRICTION),
           FRICTION_STEPS, 1);
    if (buttons & BOUNCE_HOLD) {
        bounce->ball = (Body){.pos = ballistic_confine(command.thrust)};
        bounce->flying = false;
    }
}

static Vec within_top_speed(Vec velocity)
{
    return vec(clamp(velocity.x, -BOUNCE_TOP_SPEED, BOUNCE_TOP_SPEED),
               clamp(velocity.y, -BOUNCE_TOP_SPEED, BOUNCE_TOP_SPEED));
}

static void count(int *counter, int most)
{
    *counter = int_min(*counter + 1, most);
}

static void throw_ball(Bounce *bounce, Vec velocity)
{
    bounce->ball.vel = vec_limit(within_top_speed(velocity), BOUNCE_THROW_SPEED);
    bounce->throw_start = bounce->ball.pos;
    bounce->flying = true;
    bounce->throw_ticks = 0;
    bounce->mishap = MISHAP_NONE;
    bounce->tally.haul = 0;
    count(&bounce->throws, BOUNCE_MAX_THROWS);
}

static void take_fuel(Bounce *bounce, int fuel)
{
    BounceTally *tally = &bounce->tally;
    bounce->taken |= (uint64_t)1 << fuel;
    count(&tally->haul, LEVEL_CAPACITY);
    tally->best_haul = int_max(tally->best_haul, tally->haul);
}

/* Most arcs are near nothing, and need no closer look. */
static bool may_touch(const Bounce *bounce, const Arc *arc)
{
    const Level *level = &bounce->level;
    const double range = ballistic_range(arc) + TERRAIN_TOUCH;
    for (int i = 0; i < level->fuel_count; i++)
        if (!bounce_has_taken(bounce, i) &&
            collide_circles(arc->start.pos, level->fuel[i], range + LEVEL_FUEL_REACH))
            return true;
    return collide_any(arc->start.pos, level->mines, level->mine_count, range + LEVEL_MINE_REACH) >=
           0;
}

/* Takes the fuel along an arc, in order. Returns whether the flight goes on. */
static bool take_fuel_along(Bounce *bounce, const Arc *arc)
{
    const Level *level = &bounce->level;
    Vec from = arc->start.pos;
    for (int chord = 1; chord <= CHORDS; chord++) {
        const Vec to = ballistic_along(arc, arc->seconds * chord / CHORDS).pos;
        if (collide_path_distance(from, to, level->mines, level->mine_count) <= LEVEL_MINE_REACH) {
            count(&bounce->throws, BOUNCE_MAX_THROWS);
            count(&bounce->tally.mines, BOUNCE_MAX_TALLY);
            put_back(bounce, MISHAP_MINE);
            return false;
        }
        for (int i = 0; i < level->fuel_count; i++)
            if (!bounce_has_taken(bounce, i) &&
                collide_path(from, to, level->fuel[i], LEVEL_FUEL_REACH))
                take_fuel(bounce, i);
        if (bounce_cleared(bounce)) {
            bounce->ball = (Body){.pos = to};
            bounce->flying = false;
            return false;
        }
        from = to;
    }
    return true;
}

static void fly(Bounce *bounce)
{
    Flight flight = {&bounce->level.terrain, &bounce->level.physics, bounce->ball, TICK_SECONDS};
    Leg leg;
    while (flight_next(&flight, &leg)) {
        if (may_touch(bounce, &leg.arc) && !take_fuel_along(bounce, &leg.arc))
            return;
        if (leg.impact >= MIN_BOUNCE || (leg.impact > 0 && leg.surface >= SURFACE_STICKY))
            count(&bounce->tally.impacts[leg.surface], BOUNCE_MAX_TALLY);
    }
    bounce->ball = (Body){flight.ball.pos, within_top_speed(flight.ball.vel)};
    bounce->flying = !flight.at_rest;
    if (!bounce->flying || bounce_is_sandbox(bounce))
        return;
    bounce->throw_ticks++;
    if (bounce->throw_ticks >= BOUNCE_THROW_TICKS)
        put_back(bounce, MISHAP_TIMEOUT);
}

void bounce_step(Bounce *bounce, Command command)
{
    if (bounce_cleared(bounce)) {
        if ((command.buttons & BUTTON_AGAIN) && bounce_is_own_level(bounce))
            restart(bounce);
        return;
    }
    if (command.buttons & BOUNCE_RESTART)
        restart(bounce);
    if (bounce_is_sandbox(bounce))
        play_in_sandbox(bounce, command);
    if ((command.buttons & BOUNCE_THROW) && (bounce_is_sandbox(bounce) || !bounce->flying))
        throw_ball(bounce, command.thrust);
    if (bounce->flying)
        fly(bounce);
}
