#include "play/table.h"
#include "games/duel/duel.h"
#include "games/duel/helm.h"
#include "games/duel/pilots.h"
#include "os/signals.h"
#include "support/test.h"

static Table table;
static Duel *duel;
static Error error;
static double now = 100;

static void sit_down(Pilot red, int rounds)
{
    const Pilot pilots[SIDES] = {red, pilot_built_in(&DUEL_IDLE)};
    Session session;
    table_close(&table);
    ck_assert(session_start(&session, &DUEL_GAME, &(Setup){.rounds = rounds}, pilots, &error));
    ck_assert(table_open(&table, &session, &error) && table_advance(&table, now, &error));
    duel = table.session.state;
    now += 1e-4; /* off the edge between two ticks */
}

static void pass(double seconds, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        now += seconds / frames;
        REQUIRE(table_advance(&table, now, &error), "%s", error.message);
    }
}

static void tap(HelmAction action)
{
    session_input(&table.session, RED, (Input){.kind = INPUT_TAP, .action = action});
}

TEST(ticks_follow_the_clock_at_any_frame_rate)
{
    const int rates[] = {1, 7, 30, 1000};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        sit_down(pilot_built_in(&DUEL_ROOKIE), 0);
        pass(5, 5 * rates[i]);
        ck_assert_int_eq(duel->tick, 500);
    }
}

TEST(speed_goes_in_powers_of_two)
{
    sit_down(pilot_built_in(&DUEL_IDLE), 0);
    table.speed = -2;
    pass(1, 30);
    ck_assert_int_eq(duel->tick, 25);
    table.speed = 2;
    pass(1, 30);
    ck_assert_int_eq(duel->tick, 425);
}

TEST(a_person_gets_a_countdown_of_under_three_seconds)
{
    sit_down(pilot_person(true, true), 0);
    pass(1, 30);
    ck_assert_int_eq(duel->tick, 0);
    pass(2, 60);
    ck_assert_int_eq(duel->tick, 300 - DUEL_GAME.countdown_ticks);
}

TEST(a_pause_stands_still_but_for_single_steps_and_is_not_made_up)
{
    sit_down(pilot_built_in(&DUEL_IDLE), 0);
    table_pause(&table, true);
    ck_assert(!table_moving(&table));
    table.single_steps = 2;
    pass(1, 30);
    ck_assert_int_eq(duel->tick, 2);
    table_pause(&table, false);
    pass(1, 1);
    ck_assert_int_eq(duel->tick, 2);
    pass(0.105, 1);
    ck_assert_int_eq(duel->tick, 12);
}

TEST(a_long_hitch_is_not_made_up)
{
    sit_down(pilot_built_in(&DUEL_IDLE), 0);
    pass(30, 1);
    ck_assert_int_eq(duel->tick, 0);
}

TEST(rounds_follow_by_themselves_up_to_the_limit_when_nobody_plays)
{
    sit_down(pilot_built_in(&DUEL_IDLE), 2);
    pass(200, 400);
    ck_assert(duel->round == 2 && duel->ending == ENDING_TIME && !table_moving(&table));
}

TEST(a_person_who_switches_the_guard_off_can_crash_and_the_result_waits)
{
    sit_down(pilot_person(true, false), 0);
    tap(HELM_LEFT);
    pass(5, 50);
    ck_assert(duel->ending == ENDING_NONE && table.session.seats[RED].guard_ticks > 0);
    tap(HELM_GUARD);
    for (int frame = 0; frame < 100 && duel->ending == ENDING_NONE; frame++)
        pass(0.01, 1);
    ck_assert(duel->ending == ENDING_WALL && !table_again(&table));
    pass(10, 100);
    ck_assert(duel->round == 1 && !table_moving(&table));
    ck_assert(table_again(&table) && duel->round == 2 && table.countdown > 0);
}

TEST(a_slow_program_holds_the_game_but_not_the_caller)
{
    Pilot pilot;
    signals_survive_writes();
    ck_assert(pilot_parse(&pilot, &DUEL_GAME, "exec:echo ready; sleep 100", &error));
    sit_down(pilot, 0);
    pass(1, 30);
    Waits waits = waits_none();
    table_waits(&table, &waits);
    ck_assert(duel->tick == 0 && waits.count > 0);
    table_close(&table);
}
