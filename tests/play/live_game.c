#include "play/live_game.h"
#include "cli/pilot_name.h"
#include "games/duel/controls.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "os/signals.h"
#include "support/test.h"

static Session session;
static LiveGame live;
static bool changed;
static Duel *duel;
static Error error;
static double now = 100;

static void sit_down(Pilot red, int rounds)
{
    const Pilot pilots[SIDES] = {red, pilot_builtin(&PILOT_IDLE)};
    live_game_close(&live);
    session_close(&session);
    live.source = &SESSION_SOURCE;
    ck_assert(session_start(
        &session, &(Setup){&DUEL_GAME, .rounds = rounds, .pilots = {pilots[0], pilots[1]}},
        &error));
    ck_assert(live_game_attach(&live, &session, &error));
    live_game_count_down(&live);
    ck_assert(live_game_advance(&live, now, &changed, &error));
    duel = session.state;
    now += 1e-4; /* off the edge between two ticks */
}

static void pass(double seconds, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        now += seconds / frames;
        REQUIRE(live_game_advance(&live, now, &changed, &error), "%s", error.message);
    }
}

static void tap(SteeringAction action)
{
    session_input(&session, RED, (Input){.kind = INPUT_TAP, .action = action});
}

TEST(ticks_follow_the_clock_at_any_frame_rate)
{
    const int rates[] = {1, 7, 30, 1000};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        sit_down(pilot_builtin(&DUEL_ROOKIE), 0);
        pass(5, 5 * rates[i]);
        ck_assert_int_eq(duel->tick, 500);
    }
}

TEST(speed_goes_in_powers_of_two)
{
    sit_down(pilot_builtin(&PILOT_IDLE), 0);
    live.clock.speed = -2;
    pass(1, 30);
    ck_assert_int_eq(duel->tick, 25);
    live.clock.speed = 2;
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
    sit_down(pilot_builtin(&PILOT_IDLE), 0);
    live_game_pause(&live, true);
    ck_assert(!live_game_moving(&live));
    live.clock.single_steps = 2;
    pass(1, 30);
    ck_assert_int_eq(duel->tick, 2);
    live_game_pause(&live, false);
    pass(1, 1);
    ck_assert_int_eq(duel->tick, 2);
    pass(0.105, 1);
    ck_assert_int_eq(duel->tick, 12);
}

TEST(a_long_hitch_is_not_made_up)
{
    sit_down(pilot_builtin(&PILOT_IDLE), 0);
    pass(30, 1);
    ck_assert_int_eq(duel->tick, 0);
}

TEST(rounds_follow_by_themselves_up_to_the_limit_when_nobody_plays)
{
    sit_down(pilot_builtin(&PILOT_IDLE), 2);
    pass(200, 400);
    ck_assert(duel->round == 2 && duel->ending == ENDING_TIME && !live_game_moving(&live));
}

TEST(a_person_who_switches_the_guard_off_can_crash_and_the_result_waits)
{
    sit_down(pilot_person(true, false), 0);
    tap(STEERING_LEFT);
    pass(5, 50);
    ck_assert(duel->ending == ENDING_NONE && session.seats[RED].guard_ticks > 0);
    tap(STEERING_GUARD);
    for (int frame = 0; frame < 100 && duel->ending == ENDING_NONE; frame++)
        pass(0.01, 1);
    SESSION_SOURCE.confirm(&live); /* too soon to be meant for the result */
    ck_assert(duel->ending == ENDING_WALL);
    pass(10, 100);
    ck_assert(duel->round == 1 && !live_game_moving(&live));
    SESSION_SOURCE.confirm(&live);
    ck_assert(duel->round == 2 && live.countdown > 0);
}

TEST(a_slow_program_holds_the_game_but_not_the_caller)
{
    Pilot pilot;
    signals_ignore_write_errors();
    ck_assert(pilot_parse(&pilot, &DUEL_GAME, "exec:echo ready; sleep 100", &error));
    sit_down(pilot, 0);
    pass(1, 30);
    PollSet polls = poll_set_new();
    live_game_add_polls(&live, &polls);
    ck_assert(duel->tick == 0 && polls.count > 0);
    live_game_close(&live);
    session_close(&session);
}
