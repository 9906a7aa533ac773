#include "games/melee/state.h"

#include "text/util.h"

const char *const MELEE_DIFFICULTY_NAMES[DIFFICULTY_COUNT + 1] = {
    "easy", "normal", "hard", "hider", "collector", "chaser", "idle"};
const char *const MELEE_RULE_SET_NAMES[] = {"easy", "normal", "hard", NULL};

static const Field ROUND_FIELDS[] = {
    WHOLE_FIELD("seed", Melee, seed),
    WHOLE_FIELD("generator", Melee, rng.state),
    CHOICE_FIELD("level", Melee, default_difficulty, MELEE_RULE_SET_NAMES),
    INT_FIELD("tick", Melee, tick, 0, MELEE_ROUND_TICKS),
    INT_FIELD("last tick", Melee, last_tick, 1, MELEE_ROUND_TICKS),
    INT_FIELD("regrowth", Melee, regrow_ticks, 0, MELEE_ROUND_TICKS),
    SWITCH_FIELD("fixed fuel", Melee, fixed_fuel),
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
    INT_FIELD("away", MeleeBall, away, 0, MELEE_AWAY_TICKS),
    INT_FIELD("shield", MeleeBall, shield, 0, MELEE_SHIELD_TICKS),
    INT_FIELD("full for", MeleeBall, full_ticks, 0, MELEE_LEAK_TICKS - 1),
    INT_FIELD("catcher", MeleeBall, catcher, NO_SEAT, MAX_SEATS - 1),
    INT_FIELD("catches", MeleeBall, catches, 0, MELEE_MAX_COUNT),
    INT_FIELD("times caught", MeleeBall, caught, 0, MELEE_MAX_COUNT),
    INT_FIELD("crashes", MeleeBall, crashes, 0, MELEE_MAX_COUNT),
    INT_FIELD("boosts", MeleeBall, boosts, 0, MELEE_MAX_COUNT),
    INT_FIELD("bumps", MeleeBall, bumps, 0, MELEE_MAX_COUNT),
    CHOICE_FIELD("manner", MeleeBall, difficulty, MELEE_DIFFICULTY_NAMES),
    {0},
};

static const Field POINT_FIELDS[] = {VEC_FIELDS("coordinates", Vec, x, 0, 1), {0}};

static const Field PENDING_FUEL_FIELDS[] = {
    VEC_FIELDS("coordinates", PendingFuel, at, 0, 1),
    INT_FIELD("ticks", PendingFuel, ticks, 1, MELEE_ROUND_TICKS),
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

int melee_place(const Melee *melee, int seat)
{
    int place = 1;
    for (int other = 0; other < melee->ball_count; other++)
        place += melee->balls[other].points > melee->balls[seat].points;
    return place;
}

int melee_leader(const Melee *melee)
{
    SeatSet first = 0;
    for (int seat = 0; seat < melee->ball_count; seat++)
        if (melee_place(melee, seat) == 1)
            first |= seat_bit(seat);
    return seats_count(first) == 1 ? seats_first(first) : NO_SEAT;
}
