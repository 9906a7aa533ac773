#include "games/melee/state.h"

#include "text/util.h"

const char *const MELEE_DIFFICULTY_NAMES[DIFFICULTY_COUNT + 1] = {
    "easy", "normal", "hard", "hider", "collector", "chaser", "idle", "loyal"};
const char *const MELEE_RULE_SET_NAMES[] = {"easy", "normal", "hard", NULL};

/* The ring closes in steps, since a ring that stands still costs no bytes. A smaller last ring
 * makes more catches, but leaves no room to dodge in. */
enum { RING_STEPS = 8 };

#define FIRST_RING_RADIUS 0.49
#define RING_STEP 0.025

#define FROM_REVISION_2 .since = 8, .hashed_from = 2

static const Field ROUND_FIELDS[] = {
    WHOLE_FIELD("seed", Melee, seed),
    WHOLE_FIELD("generator", Melee, rng.state),
    CHOICE_FIELD("level", Melee, default_difficulty, MELEE_RULE_SET_NAMES),
    INT_FIELD("tick", Melee, tick, 0, MELEE_LONGEST_TICKS),
    INT_FIELD("last tick", Melee, last_tick, 1, MELEE_LONGEST_TICKS),
    INT_FIELD("regrowth", Melee, regrow_ticks, 0, MELEE_LONGEST_TICKS),
    SWITCH_FIELD("fixed fuel", Melee, fixed_fuel),
    INT_FIELD("bounty", Melee, bounty, 0, MELEE_BOUNTY, FROM_REVISION_2),
    INT_FIELD("finale", Melee, finale_ticks, 0, MELEE_LONGEST_TICKS, FROM_REVISION_2),
    {0},
};

static const Field BALL_FIELDS[] = {
    VEC_FIELDS("coordinates", MeleeBall, body.pos, 0, 1),
    VEC_FIELDS("velocities", MeleeBall, body.vel, -4, 4),
    VEC_FIELDS("accelerations", MeleeBall, acceleration, -1, 1),
    INT_FIELD("fuel", MeleeBall, fuel, 0, MELEE_MAX_FUEL),
    INT_FIELD("points", MeleeBall, points, 0, MELEE_MAX_COUNT),
    INT_FIELD("boost", MeleeBall, boost, 0, MELEE_BOOST_TICKS),
    INT_FIELD("recharge", MeleeBall, recharge, 0, MELEE_RECHARGE_TICKS),
    INT_FIELD("away", MeleeBall, away, 0, MELEE_GONE),
    INT_FIELD("shield", MeleeBall, shield, 0, MELEE_SHIELD_TICKS),
    INT_FIELD("full for", MeleeBall, full_ticks, 0, MELEE_LEAK_TICKS - 1),
    INT_FIELD("catcher", MeleeBall, catcher, NO_SEAT, MAX_SEATS - 1),
    INT_FIELD("catches", MeleeBall, catches, 0, MELEE_MAX_COUNT),
    INT_FIELD("times caught", MeleeBall, caught, 0, MELEE_MAX_COUNT),
    INT_FIELD("crashes", MeleeBall, crashes, 0, MELEE_MAX_COUNT),
    INT_FIELD("boosts", MeleeBall, boosts, 0, MELEE_MAX_COUNT),
    INT_FIELD("bumps", MeleeBall, bumps, 0, MELEE_MAX_COUNT),
    CHOICE_FIELD("manner", MeleeBall, difficulty, MELEE_DIFFICULTY_NAMES),
    SWITCH_FIELD("crowned", MeleeBall, crowned, FROM_REVISION_2),
    INT_FIELD("rams", MeleeBall, rams, 0, MELEE_MAX_COUNT, FROM_REVISION_2),
    INT_FIELD("fuel cashed", MeleeBall, cashed, 0, MELEE_MAX_COUNT, FROM_REVISION_2),
    INT_FIELD("points stolen", MeleeBall, stolen, 0, MELEE_MAX_COUNT, FROM_REVISION_2),
    INT_FIELD("points lost", MeleeBall, lost, 0, MELEE_MAX_COUNT, FROM_REVISION_2),
    {0},
};

static const Field POINT_FIELDS[] = {VEC_FIELDS("coordinates", Vec, x, 0, 1), {0}};

static const Field PENDING_FUEL_FIELDS[] = {
    VEC_FIELDS("coordinates", PendingFuel, at, 0, 1),
    INT_FIELD("ticks", PendingFuel, ticks, 1, MELEE_LONGEST_TICKS),
    {0},
};

const SchemaLine MELEE_SCHEMA[] = {
    SCHEMA_LINE("round", ROUND_FIELDS),
    SCHEMA_LIST("ball", BALL_FIELDS, Melee, balls, ball_count),
    SCHEMA_LIST("mine", POINT_FIELDS, Melee, mines, mine_count),
    SCHEMA_LIST("fuel", POINT_FIELDS, Melee, fuel, fuel_count),
    SCHEMA_LIST("sprout", PENDING_FUEL_FIELDS, Melee, pending_fuel, pending_count),
    {0},
};

/* Returns the number by which a ball is placed. */
static int merit(const MeleeBall *ball)
{
    return melee_is_gone(ball) ? -1 : ball->points;
}

int melee_place(const Melee *melee, int seat)
{
    int place = 1;
    for (int other = 0; other < melee->ball_count; other++)
        place += merit(&melee->balls[other]) > merit(&melee->balls[seat]);
    return place;
}

int melee_leader(const Melee *melee)
{
    int leader = NO_SEAT;
    int most = -1;
    for (int seat = 0; seat < melee->ball_count; seat++) {
        const int points = merit(&melee->balls[seat]);
        if (points >= most)
            leader = points > most ? seat : NO_SEAT;
        most = int_max(most, points);
    }
    return leader;
}

void melee_award_crown(Melee *melee)
{
    const int leader = melee->bounty > 0 ? melee_leader(melee) : NO_SEAT;
    for (int seat = 0; seat < melee->ball_count; seat++)
        melee->balls[seat].crowned = seat == leader;
}

int melee_crown(const Melee *melee)
{
    for (int seat = 0; seat < melee->ball_count; seat++)
        if (melee->balls[seat].crowned)
            return seat;
    return NO_SEAT;
}

double melee_ring_radius(const Melee *melee, int tick)
{
    const int elapsed = tick - (melee->last_tick - melee->finale_ticks);
    if (melee->finale_ticks == 0 || elapsed < 0)
        return INFINITY;
    const int steps = int_min(RING_STEPS * elapsed / melee->finale_ticks, RING_STEPS - 1);
    return FIRST_RING_RADIUS - RING_STEP * steps;
}
