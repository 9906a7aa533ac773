#include "games/bounce/rules.h"

#include "engine/collide.h"
#include "engine/flight.h"
#include "text/utf8.h"

#include <assert.h>
#include <string.h>

enum {
    MAX_LEVELS = 999,
    NAME_SIZE = 33, /* leaves room for a hash in the name of a board */
    CHORDS = 8,     /* the straight pieces that stand for one tick's arc, to within 2e-6 */
};

/* The least change of velocity that counts as a bounce; less makes a hop too small to see. */
#define MIN_BOUNCE 0.5

/* The sandbox's steps per unit of each setting. Dividing by these gives the same round numbers that
 * a file would. */
enum { GRAVITY_STEPS = 2, RESTITUTION_STEPS = 20, FRICTION_STEPS = 50 };

static const Body SANDBOX_BALL = {{0.1, 0.8}, {0.9, 0}};

static const char *const PUT_BACK_NAMES[] = {"none", "mine", "restless", NULL};

static const Field NAME_FIELDS[] = {
    TEXT_FIELD("name", Bounce, name),
    INT_FIELD("number", Bounce, number, 0, MAX_LEVELS),
    {0},
};

static const Field BALL_FIELDS[] = {
    VEC_FIELDS("coordinates", Bounce, ball.pos, BALLISTIC_LOW, BALLISTIC_HIGH),
    VEC_FIELDS("speeds", Bounce, ball.vel, -BOUNCE_MAX_SPEED, BOUNCE_MAX_SPEED),
    SWITCH_FIELD("flying", Bounce, flying),
    {0},
};

static const Field PROGRESS_FIELDS[] = {
    INT_FIELD("throws", Bounce, throws, 0, BOUNCE_MAX_THROWS),
    INT_FIELD("ticks", Bounce, throw_ticks, 0, BOUNCE_MAX_THROW_TICKS),
    WHOLE_FIELD("fuel taken", Bounce, taken),
    CHOICE_FIELD("mishap", Bounce, put_back_cause, PUT_BACK_NAMES),
    {0},
};

static const Field TALLY_FIELDS[] = {
    INT_FIELD("plain bounces", BounceTally, impacts[SURFACE_PLAIN], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("ice", BounceTally, impacts[SURFACE_ICY], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("springs", BounceTally, impacts[SURFACE_SPRINGY], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("glue", BounceTally, impacts[SURFACE_STICKY], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("bumpers", BounceTally, impacts[SURFACE_BUMPER], 0, BOUNCE_MAX_TALLY),
    INT_FIELD("mines", BounceTally, mines, 0, BOUNCE_MAX_TALLY),
    INT_FIELD("haul", BounceTally, throw_fuel, 0, LEVEL_CAPACITY),
    INT_FIELD("best haul", BounceTally, best_throw_fuel, 0, LEVEL_CAPACITY),
    {0},
};

const SchemaLine BOUNCE_SCHEMA[] = {
    SCHEMA_LINE("level", NAME_FIELDS),
    LEVEL_LINES(Bounce, 3),
    SCHEMA_LINE("ball", BALL_FIELDS),
    SCHEMA_LINE_AT("tee", LEVEL_PLACE_FIELDS, Bounce, throw_start),
    SCHEMA_LINE("progress", PROGRESS_FIELDS),
    SCHEMA_LINE_AT("tally", TALLY_FIELDS, Bounce, tally, .since = 3, .hashed_from = 2),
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

static void put_back(Bounce *bounce, PutBackCause put_back_cause)
{
    bounce->ball = (Body){.pos = bounce->throw_start};
    bounce->flying = false;
    bounce->throw_ticks = 0;
    bounce->put_back_cause = put_back_cause;
}

static void restart(Bounce *bounce)
{
    bounce->throw_start = bounce->level.start;
    bounce->throws = 0;
    bounce->taken = 0;
    bounce->tally = (BounceTally){0};
    put_back(bounce, PUT_BACK_NONE);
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
        /* The last level leads to the first, skipping the sandbox. */
        const int onward = bounce->number == count ? 2 : 1;
        by = command.buttons & BUTTON_AGAIN ? onward : 0;
    }
    if (by == 0 || bounce_is_own_level(bounce))
        return BOUNCE_SAME_LEVEL;
    return int_wrap(bounce->number + by, count + 1);
}

static bool adjust(double *value, int by, int steps, double limit)
{
    if (by != 0)
        *value = clamp((floor(*value * steps + 0.5) + by) / steps, 0, limit);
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

static Vec clamp_velocity(Vec velocity)
{
    return vec(clamp(velocity.x, -BOUNCE_MAX_SPEED, BOUNCE_MAX_SPEED),
               clamp(velocity.y, -BOUNCE_MAX_SPEED, BOUNCE_MAX_SPEED));
}

static void increment(int *counter, int limit)
{
    *counter = int_min(*counter + 1, limit);
}

static void throw_ball(Bounce *bounce, Vec velocity)
{
    bounce->ball.vel = vec_limit(clamp_velocity(velocity), BOUNCE_MAX_THROW_SPEED);
    bounce->throw_start = bounce->ball.pos;
    bounce->flying = true;
    bounce->throw_ticks = 0;
    bounce->put_back_cause = PUT_BACK_NONE;
    bounce->tally.throw_fuel = 0;
    increment(&bounce->throws, BOUNCE_MAX_THROWS);
}

static void take_fuel(Bounce *bounce, int fuel)
{
    BounceTally *tally = &bounce->tally;
    bounce->taken |= (uint64_t)1 << fuel;
    increment(&tally->throw_fuel, LEVEL_CAPACITY);
    tally->best_throw_fuel = int_max(tally->best_throw_fuel, tally->throw_fuel);
}

/* A quick test of whether an arc may touch any fuel or mine. Most arcs are near nothing. */
static bool may_touch(const Bounce *bounce, const Arc *arc)
{
    const Level *level = &bounce->level;
    const double range = ballistic_range(arc) + TERRAIN_TOUCH_TOLERANCE;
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
            increment(&bounce->throws, BOUNCE_MAX_THROWS);
            increment(&bounce->tally.mines, BOUNCE_MAX_TALLY);
            put_back(bounce, PUT_BACK_MINE);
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

/* Returns the number of arcs flown. */
static int fly(Bounce *bounce)
{
    Flight flight = {&bounce->level.terrain, &bounce->level.physics, bounce->ball, TICK_SECONDS};
    FlightLeg leg;
    while (flight_next(&flight, &leg)) {
        if (may_touch(bounce, &leg.arc) && !take_fuel_along(bounce, &leg.arc))
            return flight.legs;
        if (leg.impact >= MIN_BOUNCE || (leg.impact > 0 && leg.surface >= SURFACE_STICKY))
            increment(&bounce->tally.impacts[leg.surface], BOUNCE_MAX_TALLY);
    }
    bounce->ball = (Body){flight.ball.pos, clamp_velocity(flight.ball.vel)};
    bounce->flying = !flight.at_rest;
    if (bounce->flying && !bounce_is_sandbox(bounce) &&
        ++bounce->throw_ticks >= BOUNCE_MAX_THROW_TICKS)
        put_back(bounce, PUT_BACK_TIMEOUT);
    return flight.legs;
}

int bounce_step(Bounce *bounce, Command command)
{
    if (bounce_cleared(bounce)) {
        if ((command.buttons & BUTTON_AGAIN) && bounce_is_own_level(bounce))
            restart(bounce);
        return 0;
    }
    if (command.buttons & BOUNCE_RESTART)
        restart(bounce);
    if (bounce_is_sandbox(bounce))
        play_in_sandbox(bounce, command);
    if ((command.buttons & BOUNCE_THROW) && (bounce_is_sandbox(bounce) || !bounce->flying))
        throw_ball(bounce, command.thrust);
    return bounce->flying ? fly(bounce) : 0;
}

enum { REVISION_1_CAPACITY = 9 };

/* The part of a Level that revision 1's levels use. A whole Level is twenty times as large. */
typedef struct {
    Physics physics;
    Vec start;
    int par;
    Vec fuel[REVISION_1_CAPACITY];
    Vec mines[REVISION_1_CAPACITY];
    int fuel_count, mine_count;
} Revision1Level;

// clang-format off
static const struct {
    const char *name;
    Revision1Level level;
} REVISION_1_LEVELS[] = {
    {"lob", {{3, 0.6, 0.2}, {0.1, 0.02}, 1, .fuel_count = 3, .mine_count = 0,
        .fuel = {{0.24, 0.33}, {0.38, 0.51}, {0.55, 0.58}}}},
    {"skip", {{3, 0.7, 0.1}, {0.1, 0.02}, 2, .fuel_count = 4, .mine_count = 0,
        .fuel = {{0.25, 0.16}, {0.5, 0.04}, {0.7, 0.1}, {0.92, 0.04}}}},
    {"hurdle", {{3, 0.55, 0.25}, {0.1, 0.02}, 3, .fuel_count = 4, .mine_count = 3,
        .fuel = {{0.5, 0.6}, {0.8, 0.25}, {0.9, 0.04}, {0.12, 0.8}}, .mines = {{0.5, 0.05},
        {0.5, 0.17}, {0.5, 0.29}}}},
    {"bank", {{3, 0.7, 0.15}, {0.5, 0.02}, 3, .fuel_count = 4, .mine_count = 3,
        .fuel = {{0.88, 0.5}, {0.5, 0.8}, {0.12, 0.5}, {0.5, 0.25}}, .mines = {{0.38, 0.5},
        {0.5, 0.5}, {0.62, 0.5}}}},
    {"ice", {{3, 0.4, 0.04}, {0.3, 0.02}, 4, .fuel_count = 5, .mine_count = 2,
        .fuel = {{0.05, 0.04}, {0.68, 0.04}, {0.15, 0.6}, {0.6, 0.7}, {0.85, 0.4}},
        .mines = {{0.93, 0.05}, {0.42, 0.42}}}},
    {"moon", {{1, 0.5, 0.3}, {0.1, 0.02}, 4, .fuel_count = 5, .mine_count = 6,
        .fuel = {{0.2, 0.6}, {0.5, 0.72}, {0.8, 0.6}, {0.5, 0.3}, {0.92, 0.15}},
        .mines = {{0.1, 0.92}, {0.3, 0.92}, {0.5, 0.92}, {0.7, 0.92}, {0.9, 0.92}, {0.5, 0.5}}}},
    {"pinball", {{3, 0.7, 0.15}, {0.5, 0.92}, 4, .fuel_count = 7, .mine_count = 5,
        .fuel = {{0.15, 0.8}, {0.85, 0.8}, {0.5, 0.62}, {0.3, 0.4}, {0.7, 0.4}, {0.08, 0.2},
        {0.92, 0.2}}, .mines = {{0.3, 0.65}, {0.7, 0.65}, {0.5, 0.4}, {0.1, 0.45}, {0.9, 0.45}}}},
    {"well", {{3, 0.45, 0.3}, {0.1, 0.02}, 5, .fuel_count = 5, .mine_count = 6,
        .fuel = {{0.55, 0.55}, {0.55, 0.3}, {0.55, 0.05}, {0.92, 0.3}, {0.1, 0.85}},
        .mines = {{0.36, 0.05}, {0.36, 0.17}, {0.36, 0.29}, {0.74, 0.05}, {0.74, 0.17},
        {0.74, 0.29}}}},
    {"clay", {{3, 0.1, 0.8}, {0.5, 0.02}, 6, .fuel_count = 6, .mine_count = 4,
        .fuel = {{0.08, 0.3}, {0.25, 0.8}, {0.5, 0.55}, {0.75, 0.8}, {0.92, 0.3}, {0.5, 0.93}},
        .mines = {{0.28, 0.05}, {0.72, 0.05}, {0.3, 0.5}, {0.7, 0.5}}}},
    {"gauntlet", {{3, 0.5, 0.3}, {0.06, 0.02}, 6, .fuel_count = 9, .mine_count = 8,
        .fuel = {{0.08, 0.9}, {0.2, 0.4}, {0.34, 0.62}, {0.5, 0.05}, {0.5, 0.9}, {0.67, 0.45},
        {0.86, 0.5}, {0.92, 0.05}, {0.8, 0.35}}, .mines = {{0.34, 0.05}, {0.34, 0.18}, {0.34, 0.31},
        {0.34, 0.9}, {0.67, 0.05}, {0.67, 0.18}, {0.67, 0.83}, {0.67, 0.95}}}},
    {"rubber", {{4, 0.85, 0.1}, {0.5, 0.02}, 7, .fuel_count = 7, .mine_count = 3,
        .fuel = {{0.08, 0.2}, {0.92, 0.2}, {0.08, 0.9}, {0.92, 0.9}, {0.08, 0.55}, {0.92, 0.55},
        {0.5, 0.8}}, .mines = {{0.5, 0.5}, {0.3, 0.68}, {0.7, 0.68}}}},
    {"chimney", {{4, 0.5, 0.25}, {0.1, 0.02}, 8, .fuel_count = 7, .mine_count = 8,
        .fuel = {{0.5, 0.55}, {0.5, 0.9}, {0.42, 0.75}, {0.58, 0.75}, {0.08, 0.35}, {0.92, 0.35},
        {0.92, 0.05}}, .mines = {{0.06, 0.55}, {0.19, 0.55}, {0.3, 0.55}, {0.7, 0.55}, {0.81, 0.55},
        {0.94, 0.55}, {0.25, 0.25}, {0.75, 0.25}}}},
};
// clang-format on

static void open_revision_1_level(Bounce *bounce, int number)
{
    const Revision1Level *old = &REVISION_1_LEVELS[number - 1].level;
    Level level = {old->physics,
                   old->start,
                   old->par,
                   .fuel_count = old->fuel_count,
                   .mine_count = old->mine_count,
                   .preview = LEVEL_DEFAULT_PREVIEW};
    memcpy(level.fuel, old->fuel, sizeof old->fuel);
    memcpy(level.mines, old->mines, sizeof old->mines);
    bounce_open(bounce, &level, REVISION_1_LEVELS[number - 1].name, number);
}

void bounce_step_revision_1(Bounce *bounce, Command command)
{
    const bool was_cleared = bounce_cleared(bounce);
    const int number = bounce_level_wanted(bounce, command, COUNT_OF(REVISION_1_LEVELS));
    if (number == 0)
        bounce_open_sandbox(bounce);
    else if (number != BOUNCE_SAME_LEVEL)
        open_revision_1_level(bounce, number);
    /* Leaving a cleared level takes the whole tick. After any other change of level, the tick is
     * also played. */
    if (!was_cleared || number == BOUNCE_SAME_LEVEL)
        bounce_step(bounce, command);
}
