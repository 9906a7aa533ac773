#include "games/melee/counters.h"

#include "games/counting.h"
#include "games/melee/state.h"

static const MeleeBall *first_ball(const void *state)
{
    return ((const Melee *)state)->balls;
}

static double own_points(const void *state)
{
    return first_ball(state)->points;
}

static double fuel(const void *state)
{
    return first_ball(state)->fuel;
}

static double catches(const void *state)
{
    return first_ball(state)->catches;
}

static double caught(const void *state)
{
    return first_ball(state)->caught;
}

static double crashes(const void *state)
{
    return first_ball(state)->crashes;
}

static double boosts(const void *state)
{
    return first_ball(state)->boosts;
}

static double bumps(const void *state)
{
    return first_ball(state)->bumps;
}

static double rams(const void *state)
{
    return first_ball(state)->rams;
}

static double stolen(const void *state)
{
    return first_ball(state)->stolen;
}

static double lost(const void *state)
{
    return first_ball(state)->lost;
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

/* Counts the points that the first ball missed by making catches with less than full fuel. */
static double missed(const void *state)
{
    /* A save of revision 1 may lack `cashed`, but in a plain round the points say as much. */
    const Melee *melee = state;
    const bool plain = melee->bounty == 0 && melee->finale_ticks == 0;
    const MeleeBall *ball = first_ball(state);
    return MELEE_MAX_FUEL * ball->catches - (plain ? ball->points : ball->cashed);
}

static double lead(const void *state)
{
    return own_points(state) - their_points(state);
}

/* Returns the fuel that can still be taken. */
static double supply(const Melee *melee)
{
    const double count = melee->fuel_count + melee->pending_count;
    return count > 0 && melee->regrow_ticks > 0 ? INFINITY : count;
}

static bool has_crown(const void *state)
{
    return ((const Melee *)state)->bounty > 0;
}

static int ring_factor(const Melee *melee)
{
    return melee->finale_ticks > 0 ? 2 : 1;
}

/* With no crown, only fuel turns into points. */
static double most_points_of(const Melee *melee, const MeleeBall *ball)
{
    return has_crown(melee) ? INFINITY
                            : ball->points + ring_factor(melee) * (ball->fuel + supply(melee));
}

static double most_points(const void *state)
{
    return most_points_of(state, first_ball(state));
}

static double most_their_points(const void *state)
{
    const Melee *melee = state;
    double most = 0;
    for (int seat = 1; seat < melee->ball_count; seat++)
        most = greater(most, most_points_of(melee, &melee->balls[seat]));
    return most;
}

static double least_lead(const void *state)
{
    return -most_their_points(state);
}

static double most_fuel(const void *state)
{
    return lesser(fuel(state) + supply(state), MELEE_MAX_FUEL);
}

/* Every catch but a ram needs some fuel, and spends it all. */
static double most_catches(const void *state)
{
    return has_crown(state) ? INFINITY : catches(state) + (fuel(state) > 0) + supply(state);
}

static double most_caught(const void *state)
{
    const Melee *melee = state;
    double most = has_crown(melee) ? INFINITY : caught(melee) + supply(melee);
    for (int seat = 1; seat < melee->ball_count; seat++)
        most += melee->balls[seat].fuel > 0;
    return most;
}

/* In a plain round, the points that a map gives can take `missed` below zero. */
static double least_missed(const void *state)
{
    return lesser(missed(state), 0);
}

static double most_with_a_crown(const void *state)
{
    return has_crown(state) ? INFINITY : 0;
}

const Counter MELEE_COUNTERS[] = {
    {"points", own_points, "score #", "score max #", "do not score", .most = most_points},
    {"their-points", their_points, "a rival has #", "rivals max #", "rivals on 0",
     .most = most_their_points},
    {"lead", lead, "lead by #", "lead max #", "do not lead", .least = least_lead,
     .most = most_points},
    {"fuel", fuel, "carry # fuel", "max # fuel", "carry no fuel", .most = most_fuel},
    {"catches", catches, "catch #", "catch max #", "no catch", .least = catches,
     .most = most_catches},
    {"missed", missed, "miss # point(s)", "miss max #", "catch with 5", .least = least_missed,
     .over = "# fuel short"},
    {"caught", caught, "get caught #", "caught max #", "never caught", .least = caught,
     .most = most_caught, .over = "# time(s) too often"},
    {"crashes", crashes, "# crash", "crash max #", "no crash", .least = crashes},
    {"their-crashes", their_crashes, "wreck #", "wreck max #", "wreck none",
     .least = their_crashes},
    {"boosts", boosts, "# boost(s)", "max # boost(s)", "no boost", .least = boosts},
    {"bumps", bumps, "# bump(s)", "max # bump(s)", "no bump", .least = bumps},
    {"rams", rams, "# ram(s)", "max # ram(s)", "no ram", .least = rams, .most = most_with_a_crown},
    {"stolen", stolen, "steal #", "steal max #", "steal nothing", .least = stolen,
     .most = most_with_a_crown},
    {"lost", lost, "lose # point(s)", "lose max #", "lose no point", .least = lost,
     .most = most_with_a_crown},
    {0},
};

void melee_relate_counters(const void *state, Counting *counting)
{
    const Melee *melee = state;
    const double rivals = melee->ball_count - 1;
    const double best_catch = ring_factor(melee) * MELEE_MAX_FUEL + melee->bounty;
    /* Each of these is the most often that a thing can happen to a ball, in a second. */
    const double wages = has_crown(melee) ? (double)TICKS_PER_SECOND / MELEE_WAGE_TICKS : 0;
    const double crashing = (double)TICKS_PER_SECOND / MELEE_AWAY_TICKS;
    const double catching = (double)TICKS_PER_SECOND / (MELEE_AWAY_TICKS + MELEE_SHIELD_TICKS);
    const double boosting = (double)TICKS_PER_SECOND / MELEE_BOOST_TICKS;
    const Relation relations[] = {
        {{{1, "points"}, {-1, "their-points"}, {-1, "lead"}}, EXACTLY(0)},
        {{{1, "points"}, {-best_catch, "catches"}, {-wages, "time"}}, AT_MOST(own_points(melee))},
        {{{1, "rams"}, {-1, "catches"}}, AT_MOST(0)},
        {{{1, "rams"}, {-rivals, "boosts"}}, AT_MOST(0)},
        {{{1, "stolen"}, {-melee->bounty, "catches"}}, AT_MOST(0)},
        {{{1, "missed"}, {-MELEE_MAX_FUEL, "catches"}}, AT_MOST(0)},
        {{{1, "catches"}, {-rivals * catching, "time"}}, AT_MOST(rivals)},
        {{{1, "caught"}, {-catching, "time"}}, AT_MOST(1)},
        {{{1, "crashes"}, {-crashing, "time"}}, AT_MOST(1)},
        {{{1, "their-crashes"}, {-rivals * crashing, "time"}}, AT_MOST(rivals)},
        {{{1, "boosts"}, {-boosting, "time"}}, AT_MOST(1)},
    };
    counting_relate(counting, relations, COUNT_OF(relations));
    counting_set_step(counting, "caught crashes boosts", 1);
    counting_explain(counting, "points lead catches caught crashes their-crashes boosts",
                     "the round is too short for more");
    counting_explain(counting, "fuel", "no ball carries more");
    if (has_crown(melee))
        return;
    counting_explain(counting, "rams stolen lost", "the map has no `crown on`");
    if (supply(melee) < INFINITY)
        counting_explain(counting, "points their-points lead catches caught",
                         "the map's fuel does not grow back");
}
