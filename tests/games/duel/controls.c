#include "games/duel/controls.h"
#include "games/duel/duel.h"
#include "support/test.h"

static const Arena TWO_FUEL = {.fuel = {{0.8, 0.8}, {0.6, 0.53}}, .fuel_count = 2};

static Duel duel;
static Steering controls;
static Ball *const ball = &duel.balls[RED];

static void start(void)
{
    duel_start(&duel, 1, &TWO_FUEL, 0);
    ball->body.pos = vec(0.5, 0.5);
    controls = (Steering){0};
}

static void key(InputKind kind, SteeringAction action)
{
    DUEL_CONTROLS.input(&controls, &duel, RED, (Input){.kind = kind, .action = action});
}

static void click(Vec point)
{
    DUEL_CONTROLS.input(&controls, &duel, RED, (Input){.kind = INPUT_POINT_DOWN, .point = point});
}

/* Returns the last wish. */
static Vec fly(int ticks, bool aim)
{
    Command wish = {0};
    for (int i = 0; i < ticks; i++) {
        wish = DUEL_CONTROLS.command(&controls, &duel, RED, aim);
        duel_step(&duel, (Command[SIDES]){DUEL_GAME.guard(&duel, RED, wish)});
    }
    return wish.thrust;
}

static Vec tap(SteeringAction action, int ticks)
{
    key(INPUT_TAP, action);
    return fly(ticks, false);
}

TEST(a_tap_stands_until_the_next)
{
    start();
    ASSERT_VEC(tap(STEERING_UP, 100), 0, 1, 0);
    ASSERT_VEC(tap(STEERING_LEFT, 1), -1, 0, 0);
    ASSERT_VEC(tap(STEERING_RIGHT, 1), 1, 0, 0);
    ASSERT_VEC(tap(STEERING_DOWN_LEFT, 1), -1, -1, 0);
    ASSERT_VEC(tap(STEERING_COAST, 1), 0, 0, 0);
}

TEST(two_taps_together_make_a_diagonal_and_a_later_tap_ends_it)
{
    start();
    tap(STEERING_UP, 3);
    ASSERT_VEC(tap(STEERING_RIGHT, 50), 1, 1, 0);
    ASSERT_VEC(tap(STEERING_RIGHT, 50), 1, 0, 0);
}

TEST(key_repeat_keeps_a_held_diagonal)
{
    start();
    tap(STEERING_UP, 3);
    tap(STEERING_RIGHT, 40);
    tap(STEERING_RIGHT, 3);
    for (int repeat = 0; repeat < 5; repeat++)
        ASSERT_VEC(tap(STEERING_RIGHT, 3), 1, 1, 0);
}

TEST(held_keys_add_up_and_end_with_their_release)
{
    start();
    key(INPUT_PRESS, STEERING_UP);
    fly(50, false);
    key(INPUT_PRESS, STEERING_LEFT);
    ASSERT_VEC(fly(1, false), -1, 1, 0);
    key(INPUT_RELEASE, STEERING_UP);
    ASSERT_VEC(fly(1, false), -1, 0, 0);
    key(INPUT_RELEASE_ALL, STEERING_UP);
    ASSERT_VEC(fly(1, false), 0, 0, 0);
}

TEST(a_release_does_not_cancel_the_brake_which_stops_the_ball)
{
    start();
    key(INPUT_PRESS, STEERING_DOWN_LEFT);
    fly(77, false);
    key(INPUT_PRESS, STEERING_BRAKE);
    key(INPUT_RELEASE, STEERING_DOWN_LEFT);
    key(INPUT_RELEASE, STEERING_BRAKE);
    ASSERT_VEC(fly(80, false), 0, 0, 0);
    ASSERT_VEC(ball->body.vel, 0, 0, 1e-11);
}

TEST(targets_cycle_from_the_nearest_fuel_to_an_opponent_that_can_be_caught)
{
    start();
    ball->fuel = 1;
    tap(STEERING_TARGET, 1);
    ASSERT_VEC(controls.target, 0.6, 0.53, 0);
    tap(STEERING_TARGET, 1);
    ASSERT_VEC(controls.target, 0.8, 0.8, 0);
    tap(STEERING_TARGET, 1);
    ck_assert_int_eq(controls.order, ORDER_CHASE);
    tap(STEERING_TARGET, 1);
    ASSERT_VEC(controls.target, 0.6, 0.53, 0);
}

TEST(the_target_key_never_chases_a_ball_that_is_level_or_ahead)
{
    for (int lead = 0; lead < 4; lead++) {
        start();
        duel.balls[BLUE].fuel = lead;
        for (int taps = 0; taps < 6; taps++) {
            tap(STEERING_TARGET, 1);
            ck_assert_int_eq(controls.order, lead > TWO_FUEL.fuel_count ? ORDER_FLEE : ORDER_FUEL);
        }
    }
}

TEST(the_target_key_does_not_fly_through_a_hunter_to_the_fuel_behind_it)
{
    start();
    ball->body.pos = vec(0.2, 0.53);
    duel.balls[BLUE] = (Ball){.body.pos = vec(0.45, 0.53), .fuel = 1};
    tap(STEERING_TARGET, 600);
    ck_assert_int_eq(duel.ending, ENDING_NONE);
}

TEST(the_target_key_alone_beats_an_idle_ball)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        duel_start(&duel, seed, NULL, 0);
        controls = (Steering){0};
        while (duel.ending == ENDING_NONE) {
            if (controls.order != ORDER_FUEL && controls.order != ORDER_CHASE)
                key(INPUT_TAP, STEERING_TARGET);
            fly(1, false);
        }
        ck_assert_msg(duel.ending == ENDING_CATCH, "seed %d: no catch", (int)seed);
    }
}

TEST(a_click_flies_to_the_spot_and_stays_or_to_a_fuel_near_it)
{
    start();
    click(vec(0.2, 0.3));
    fly(900, false);
    ASSERT_VEC(ball->body.pos, 0.2, 0.3, 0.006);
    ASSERT_VEC(ball->body.vel, 0, 0, 1e-11);
    click(vec(0.82, 0.78));
    ASSERT_VEC(controls.target, 0.8, 0.8, 0);
}

TEST(the_aim_assist_turns_a_near_miss_into_a_hit)
{
    for (int aim = 0; aim <= 1; aim++) {
        start();
        key(INPUT_TAP, STEERING_RIGHT);
        fly(200, aim);
        ck_assert_int_eq(ball->fuel, aim);
    }
}

TEST(the_aim_assist_leaves_a_thrust_away_from_fuel_alone)
{
    start();
    key(INPUT_TAP, STEERING_LEFT);
    ASSERT_VEC(fly(20, true), -1, 0, 0);
}
