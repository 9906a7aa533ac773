#include "games/duel/ace/ace.h"
#include "engine/rng.h"
#include "games/assets.h"
#include "games/duel/ace/race.h"
#include "games/duel/ladder/pilots.h"
#include "support/test.h"

static Duel duel;
static Ace ace;

static void step_against(const BuiltinPilot *opponent, int side)
{
    Command commands[SIDES];
    commands[side] = DUEL_ACE.fly(&ace, &duel, side);
    commands[duel_other(side)] = opponent->fly(NULL, &duel, duel_other(side));
    duel_step(&duel, commands);
}

static void play_out(const BuiltinPilot *opponent, int side)
{
    ace = (Ace){0};
    while (duel.ending == ENDING_NONE)
        step_against(opponent, side);
}

TEST(it_catches_idle_and_classic_from_either_side)
{
    for (int game = 0; game < 4; game++) {
        duel_start(&duel, (uint64_t)game + 1, NULL, 1);
        play_out(game < 2 ? &PILOT_IDLE : &DUEL_CLASSIC, game % SIDES);
        ck_assert_int_eq(duel_winner(&duel), game % SIDES);
    }
}

TEST(it_flies_through_five_fuel_at_speed)
{
    enum { ARENAS = 4 };
    int ticks = 0;
    for (uint64_t seed = 1; seed <= ARENAS; seed++) {
        duel_start(&duel, seed, NULL, 1);
        for (ace = (Ace){0}; duel.balls[BLUE].fuel < 5 && duel.ending == ENDING_NONE; ticks++)
            step_against(&PILOT_IDLE, BLUE);
    }
    ck_assert_int_le(ticks / ARENAS, 950);
}

TEST(it_wins_in_every_built_in_arena)
{
    for (int i = 0; assets_at("arenas", i); i++) {
        Arena layout;
        Error error;
        ck_assert(arena_read(&layout, *assets_at("arenas", i), &error));
        duel_start(&duel, 1, &layout, 1);
        play_out(&PILOT_IDLE, RED);
        ck_assert_msg(duel_winner(&duel) == RED, "in %s", assets_at("arenas", i)->name);
    }
}

TEST(it_never_crashes_in_arenas_of_any_make)
{
    static const int counts[][2] = {{0, 0}, {1, 40}, {64, 0}, {20, 30}};
    Rng rng = {3};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        Arena layout = {.fuel_count = counts[i][0], .mine_count = counts[i][1]};
        for (int k = 0; k < ARENA_CAPACITY; k++) { /* some fuel lies in mines, or on walls */
            layout.fuel[k] = rng_point(&rng, 0, 1);
            layout.mines[k] = rng_point(&rng, 0.1, 0.9);
        }
        duel_start(&duel, 1, &layout, 1);
        for (ace = (Ace){0}; duel.tick < 900 && duel.ending == ENDING_NONE;)
            step_against(&DUEL_ROOKIE, RED);
        ck_assert(!duel.balls[RED].crashed);
    }
}

TEST(far_behind_it_survives_a_hunter)
{
    int survived = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        duel_start(&duel, seed, NULL, 1);
        duel.arena.fuel_count = 0;
        duel.balls[BLUE].fuel = 9;
        play_out(&DUEL_CLASSIC, RED);
        survived += duel_winner(&duel) != BLUE;
    }
    ck_assert_int_ge(survived, 3);
}

TEST(it_needs_just_enough_fuel_for_a_lead_that_cannot_be_lost)
{
    static const int cases[][4] = {{0, 0, 9, 5}, {4, 4, 1, 1}, {1, 3, 5, 4},
                                   {2, 2, 6, 4}, {0, 4, 4, 4}, {5, 0, 4, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        duel.balls[RED].fuel = cases[i][0];
        duel.balls[BLUE].fuel = cases[i][1];
        duel.arena.fuel_count = cases[i][2];
        ck_assert_int_eq(fuel_needed_to_win(&duel, RED), cases[i][3]);
    }
}

/* A pilot that copies ace's last thrust, and goes straight for the fuel on the centre line once it
 * can. */
static Command fly_mirror(void *memory, const void *state, int seat)
{
    const Space space = duel_space(&duel);
    const Body own = duel.balls[seat].body;
    const Vec centre = duel.arena.fuel[0];
    const Vec theirs = duel.balls[duel_other(seat)].acceleration;
    const double ticks = burn_ticks_to(&space, own, centre, BALL_RADIUS + FUEL_RADIUS);
    (void)memory, (void)state;
    if (centre.x == 0.5 && ticks < 100)
        return (Command){.thrust = burn_towards(own, centre, (int)ticks + 1).direction};
    return (Command){.thrust = vec(-theirs.x, theirs.y)};
}

TEST(it_beats_a_pilot_that_copies_it_to_the_fuel_between_them)
{
    const BuiltinPilot mirror = {.fly = fly_mirror};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        duel_start(&duel, seed, NULL, 1);
        for (ace = (Ace){0};
             duel.arena.fuel[0].x == 0.5 && duel.arena.fuel_count > 0 && !duel.ending;)
            step_against(&mirror, RED);
        ck_assert(duel_lead(&duel, RED) > 0 || duel_winner(&duel) == RED);
    }
}

static const Arena TWO_FUEL = {{{0.3, 0.5}, {0.7, 0.5}}, .fuel_count = 2};

TEST(the_forecast_follows_the_opponents_thrust)
{
    for (int way = -1; way <= 1; way += 2) {
        FuelMap map;
        Opponent opponent;
        Forecast forecast;
        duel_start(&duel, 1, &TWO_FUEL, 1);
        duel.balls[RED].body.pos = vec(0.5, 0.02);
        duel.balls[BLUE] = (Ball){{{0.5, 0.5}}, .acceleration = {way * DUEL_THRUST, 0}};
        fuel_map_start(&map, &duel, duel.balls[RED].body.pos);
        forecast_observe(&opponent, &map, &duel, RED);
        forecast_make(&forecast, &opponent, NULL);
        const int ahead = fuel_map_find(&map, TWO_FUEL.fuel[way > 0]);
        ck_assert_double_eq(forecast_risk(&forecast, ahead, 1.5), 0); /* it cannot be there yet */
        ck_assert_double_gt(forecast_risk(&forecast, ahead, 3),
                            10 * forecast_risk(&forecast, !ahead, 3));
    }
}

TEST(it_plans_again_soon_after_the_opponent_changes_its_thrust)
{
    int waits[2];
    for (int turns = 0; turns < 2; turns++) {
        duel_start(&duel, 1, NULL, 1);
        ace = (Ace){0};
        while (duel.tick < 60 || ace.planned_at != duel.tick - 1)
            duel_step(&duel, (Command[]){DUEL_ACE.fly(&ace, &duel, RED), {.thrust = {-1, 3}}});
        const int planned_at = ace.planned_at;
        while (ace.planned_at == planned_at)
            duel_step(&duel, (Command[]){DUEL_ACE.fly(&ace, &duel, RED),
                                         {.thrust = {-1, turns ? -1 : 3}}});
        waits[turns] = ace.planned_at - planned_at;
    }
    ck_assert_int_lt(waits[1], waits[0]);
}

TEST(it_keeps_its_pinned_hash)
{
    duel_start(&duel, 7, NULL, 1);
    play_out(&DUEL_CLASSIC, RED);
    ck_assert_uint_eq(schema_hash(DUEL_SCHEMA, &duel, 1), 2114812791308226974U);
}
