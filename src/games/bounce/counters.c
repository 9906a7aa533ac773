#include "games/bounce/counters.h"

#include "games/bounce/rules.h"
#include "games/counting.h"

static const BounceTally *tally_of(const void *state)
{
    return &((const Bounce *)state)->tally;
}

static double throws(const void *state)
{
    return ((const Bounce *)state)->throws;
}

/* Nothing happens while the ball is at rest, so a goal that is not met by then needs another throw.
 */
static double least_throws(const void *state)
{
    return throws(state) + !((const Bounce *)state)->flying;
}

/* Counts the throws that are over, so that a mission's instruction stays while the ball flies. */
static double landings(const void *state)
{
    const Bounce *bounce = state;
    return int_max(0, bounce->throws - bounce->flying);
}

static double fuel_left(const void *state)
{
    return bounce_fuel_left(state);
}

static double fuel(const void *state)
{
    return ((const Bounce *)state)->level.fuel_count - bounce_fuel_left(state);
}

static double best_throw_fuel(const void *state)
{
    return tally_of(state)->best_throw_fuel;
}

static double mines(const void *state)
{
    return tally_of(state)->mines;
}

static double bounces(const void *state)
{
    return tally_of(state)->impacts[SURFACE_PLAIN];
}

static double springs(const void *state)
{
    return tally_of(state)->impacts[SURFACE_SPRINGY];
}

static double glue(const void *state)
{
    return tally_of(state)->impacts[SURFACE_STICKY];
}

static double bumpers(const void *state)
{
    return tally_of(state)->impacts[SURFACE_BUMPER];
}

/* From the sandbox or a built-in level, a key leads to other levels. */
static double most_in_level(const void *state, double most)
{
    return bounce_is_own_level(state) ? most : INFINITY;
}

static double most_fuel(const void *state)
{
    return most_in_level(state, ((const Bounce *)state)->level.fuel_count);
}

static double most_mines(const void *state)
{
    return most_in_level(state, ((const Bounce *)state)->level.mine_count > 0 ? INFINITY : 0);
}

static double most_impacts(const void *state, Surface surface)
{
    const Terrain *terrain = &((const Bounce *)state)->level.terrain;
    return most_in_level(state, terrain_count(terrain, surface) > 0 ? INFINITY : 0);
}

static double most_springs(const void *state)
{
    return most_impacts(state, SURFACE_SPRINGY);
}

static double most_glue(const void *state)
{
    return most_impacts(state, SURFACE_STICKY);
}

static double most_bumpers(const void *state)
{
    return most_impacts(state, SURFACE_BUMPER);
}

const Counter BOUNCE_COUNTERS[] = {
    {"throws", throws, "# throw(s)", "in # throw(s)", "no throw", .least = least_throws},
    {"landings", landings, "# landing(s)", "land max #", "never land", .least = landings},
    {"fuel", fuel, "take # fuel", "max # fuel", "take no fuel", .least = fuel, .most = most_fuel},
    {"fuel-left", fuel_left, "leave # fuel", "leave max #", "all the fuel", .most = fuel_left,
     .over = "# left to take"},
    {"haul", best_throw_fuel, "# in a throw", "max # a throw", "take no fuel",
     .least = best_throw_fuel, .most = most_fuel},
    {"mines", mines, "# mine(s)", "max # mine(s)", "hit no mine", .least = mines,
     .most = most_mines},
    {"bounces", bounces, "# bounce(s)", "max # bounce(s)", "no bounce", .least = bounces},
    {"springs", springs, "# spring(s)", "max # spring(s)", "no spring", .least = springs,
     .most = most_springs},
    {"glue", glue, "stick # time(s)", "stick max #", "use no glue", .least = glue,
     .most = most_glue},
    {"bumpers", bumpers, "# bumper(s)", "max # bumper(s)", "no bumper", .least = bumpers,
     .most = most_bumpers},
    {0},
};

/* Returns the most fuel that one tick can take. Only a bumper can add to the speed that the hardest
 * throw has after a fall from the top. */
static int most_fuel_in_a_tick(const Level *level)
{
    const double speed =
        sqrt(BOUNCE_MAX_THROW_SPEED * BOUNCE_MAX_THROW_SPEED + 2 * level->physics.gravity);
    const double path = level->terrain.bumper_count > 0 ? INFINITY : speed * TICK_SECONDS;
    return counting_most_together(level->fuel, level->fuel_count, path + 2 * LEVEL_FUEL_REACH);
}

void bounce_relate_counters(const void *state, Counting *counting)
{
    const Level *level = &((const Bounce *)state)->level;
    const Relation relations[] = {
        {{{1, "fuel"}, {1, "fuel-left"}}, EXACTLY(level->fuel_count)},
        {{{1, "haul"}, {-1, "fuel"}}, AT_MOST(0)},
        {{{1, "throws"}, {-1, "landings"}}, 0, 1},
        /* A mine ends one throw, and costs another. */
        {{{2, "mines"}, {-1, "throws"}}, AT_MOST(0)},
    };
    if (!bounce_is_own_level(state)) {
        counting_explain(counting, "fuel-left", "there is no `map`");
        return;
    }
    counting_relate(counting, relations, COUNT_OF(relations));
    counting_set_step(counting, "fuel", most_fuel_in_a_tick(level));
    counting_explain(counting, "fuel fuel-left haul", "the level has no more fuel");
    counting_explain(counting, "mines springs glue bumpers", "the level has none");
    counting_explain(counting, "throws", "nothing happens before the first throw");
}
