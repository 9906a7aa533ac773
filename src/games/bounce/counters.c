#include "games/bounce/counters.h"

#include "games/bounce/rules.h"

static const BounceTally *tally_of(const void *state)
{
    return &((const Bounce *)state)->tally;
}

static double throws(const void *state)
{
    return ((const Bounce *)state)->throws;
}

/* A throw counts here once it is over, so that an instruction stays while the ball flies. */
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

static double haul(const void *state)
{
    return tally_of(state)->best_haul;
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

const Counter BOUNCE_COUNTERS[] = {
    {"throws", throws, "# throw(s)", "in # throw(s)", "no throw"},
    {"landings", landings, "# landing(s)", "land max #", "never land"},
    {"fuel", fuel, "take # fuel", "max # fuel", "take no fuel"},
    {"fuel-left", fuel_left, "leave # fuel", "leave max #", "all the fuel"},
    {"haul", haul, "# in a throw", "max # a throw", "take no fuel"},
    {"mines", mines, "# mine(s)", "max # mine(s)", "hit no mine"},
    {"bounces", bounces, "# bounce(s)", "max # bounce(s)", "no bounce"},
    {"springs", springs, "# spring(s)", "max # spring(s)", "no spring"},
    {"glue", glue, "stick # time(s)", "stick max #", "use no glue"},
    {"bumpers", bumpers, "# bumper(s)", "max # bumper(s)", "no bumper"},
    {0},
};
