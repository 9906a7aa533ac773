#include "games/duel/controls.h"
#include "engine/collide.h"
#include "engine/guard.h"
#include "games/assets.h"
#include "games/duel/duel.h"
#include "games/mission.h"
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

TEST(the_target_key_and_a_click_keep_to_one_unhurried_speed)
{
    for (Order order = ORDER_FUEL; order <= ORDER_FLEE; order++) {
        start();
        ball->body.pos = vec(0.2, 0.3);
        duel.balls[order == ORDER_FLEE ? BLUE : RED].fuel = order == ORDER_FUEL ? 0 : 3;
        if (order == ORDER_SPOT)
            click(vec(0.2, 0.9));
        else
            key(INPUT_TAP, STEERING_TARGET);
        double fastest = 0;
        for (int tick = 0; tick < 300; tick++) {
            fly(1, false);
            fastest = greater(fastest, vec_length(ball->body.vel));
        }
        ck_assert_int_eq(controls.order, order);
        ck_assert_double_eq_tol(fastest, 0.08, 0.002);
    }
}

/* Whether a ball fits along some way from its start to the fuel, by a flood over a grid that is
 * finer than the target key's own. */
static bool is_reachable(const Arena *layout, Vec fuel)
{
    enum { FINE = 100 };
    static int queue[FINE * FINE];
    bool seen[FINE * FINE] = {false};
    const Vec from = arena_start(layout, RED).pos;
    const double room = MINE_RADIUS + BALL_RADIUS + GUARD_MARGIN;
    queue[0] = (int)(from.y * FINE) * FINE + (int)(from.x * FINE);
    for (int head = 0, tail = 1; head < tail; head++) {
        const int row = queue[head] / FINE;
        const int column = queue[head] % FINE;
        const Vec at = vec((column + 0.5) / FINE, (row + 0.5) / FINE);
        if (collide_wall(at, BALL_RADIUS) ||
            collide_any(at, layout->mines, layout->mine_count, room) >= 0)
            continue;
        if (collide_circles(at, fuel, BALL_RADIUS + FUEL_RADIUS))
            return true;
        const int next[] = {queue[head] - 1, queue[head] + 1, queue[head] - FINE,
                            queue[head] + FINE};
        for (int i = 0; i < COUNT_OF(next); i++) {
            if (!seen[next[i]])
                queue[tail++] = next[i];
            seen[next[i]] = true;
        }
    }
    return false;
}

/* Flies a fuel run by the target key, with another tap whenever it stops or finds no way. */
static void fetch_all_fuel(Source map)
{
    Arena layout;
    Error error;
    REQUIRE(arena_read(&layout, map, &error), "%s", error.message);
    layout.starts[RED].body.vel = vec(0, 0);
    duel_start(&duel, 1, &layout, 0);
    duel.solo = true;
    controls = (Steering){0};
    for (int refusals = 0; duel.ending == ENDING_NONE && refusals < duel.arena.fuel_count;) {
        if (controls.order != ORDER_FUEL || controls.way == WAY_NONE)
            key(INPUT_TAP, STEERING_TARGET);
        refusals = controls.way == WAY_NONE ? refusals + 1 : 0;
        fly(25, true);
    }
    REQUIRE(duel.ending != ENDING_TIME, "wedged in %s", map.name);
    for (int i = 0; i < duel.arena.fuel_count; i++)
        REQUIRE(!is_reachable(&layout, duel.arena.fuel[i]), "fuel is left in %s", map.name);
}

TEST(the_target_key_reaches_every_reachable_fuel_of_every_arena_and_mission)
{
    for (int i = 0; assets_at("arenas", i); i++)
        fetch_all_fuel(*assets_at("arenas", i));
    for (int i = 0; assets_at(MISSION_FOLDER, i); i++) {
        Mission mission;
        Error error;
        REQUIRE(mission_read(&mission, *assets_at(MISSION_FOLDER, i), &error), "%s", error.message);
        if (mission.setup.game == &DUEL_GAME && mission.map.text)
            fetch_all_fuel(mission.map);
    }
}

TEST(the_target_key_goes_round_a_mine_that_leaves_no_gap_at_the_edge)
{
    static const char map[] = "red 0.02 0.3\nmine 0.06 0.5\nfuel 0.02 0.7\n";
    fetch_all_fuel((Source){"edge", map, sizeof map - 1});
    ck_assert_int_eq(ball->fuel, 1);
}

TEST(the_target_key_stops_before_a_cage_and_goes_on_once_that_opens)
{
    start();
    duel.arena = (Arena){{{0.95, 0.95}}, {{0.95, 0.8}, {0.84, 0.84}, {0.8, 0.95}}, 1, 3};
    tap(STEERING_UP, 50);
    tap(STEERING_TARGET, 100);
    ck_assert_int_eq(controls.way, WAY_NONE);
    ASSERT_VEC(ball->body.vel, 0, 0, 1e-11);
    duel.arena.mine_count--;
    fly(1500, false);
    ck_assert_int_eq(ball->fuel, 1);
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
