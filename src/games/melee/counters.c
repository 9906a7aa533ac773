#include "games/melee/counters.h"

#include "games/melee/state.h"

static const MeleeBall *first(const void *state)
{
    return ((const Melee *)state)->balls;
}

static double points(const void *state)
{
    return first(state)->points;
}

static double fuel(const void *state)
{
    return first(state)->fuel;
}

static double catches(const void *state)
{
    return first(state)->catches;
}

static double caught(const void *state)
{
    return first(state)->caught;
}

static double crashes(const void *state)
{
    return first(state)->crashes;
}

static double boosts(const void *state)
{
    return first(state)->boosts;
}

static double bumps(const void *state)
{
    return first(state)->bumps;
}

static double their_points(const void *state)
{
    const Melee *melee = state;
    double most = 0;
    for (int seat = 1; seat < melee->ball_count; seat++)
        most = greater(most, melee->balls[seat].points);
    return most;
}

static double their_crashes(const void *state)
{
    const Melee *melee = state;
    double sum = 0;
    for (int seat = 1; seat < melee->ball_count; seat++)
        sum += melee->balls[seat].crashes;
    return sum;
}

/* The points that its catches have missed by coming before the tank was full. */
static double missed(const void *state)
{
    return MELEE_MAX_FUEL * catches(state) - points(state);
}

static double lead(const void *state)
{
    return points(state) - their_points(state);
}

const Counter MELEE_COUNTERS[] = {
    {"points", points, "score #", "score max #", "do not score"},
    {"their-points", their_points, "a rival has #", "rivals max #", "rivals on 0"},
    {"lead", lead, "lead by #", "lead max #", "do not lead"},
    {"fuel", fuel, "carry # fuel", "max # fuel", "carry no fuel"},
    {"catches", catches, "catch #", "catch max #", "no catch"},
    {"missed", missed, "miss # point(s)", "miss max #", "catch with 5"},
    {"caught", caught, "get caught #", "caught max #", "never caught"},
    {"crashes", crashes, "# crash", "crash max #", "no crash"},
    {"their-crashes", their_crashes, "wreck #", "wreck max #", "wreck none"},
    {"boosts", boosts, "# boost(s)", "max # boost(s)", "no boost"},
    {"bumps", bumps, "# bump(s)", "max # bump(s)", "no bump"},
    {0},
};
