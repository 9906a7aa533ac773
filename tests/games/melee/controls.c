#include "games/melee/controls.h"
#include "games/melee/layout.h"
#include "games/melee/pilot.h"
#include "games/melee/rules.h"
#include "support/test.h"

static Melee melee;
static MeleeControls controls;

/* The person is in the middle, and another ball to the right. */
static MeleeBall *begin(int fuel, int their_fuel)
{
    melee_begin(&melee, 1, DIFFICULTY_IDLE, 2);
    melee.balls[0] = (MeleeBall){{{0.5, 0.5}}, .fuel = fuel};
    melee.balls[1] = (MeleeBall){{{0.8, 0.5}}, .fuel = their_fuel};
    melee.regrow_ticks = 0;
    controls = (MeleeControls){0};
    return melee.balls;
}

static void tap(int action)
{
    MELEE_CONTROLS.input(&controls, &melee, 0, (Input){INPUT_TAP, action});
}

static void run(int ticks, bool aim)
{
    for (int tick = 0; tick < ticks; tick++) {
        const Command wish = MELEE_CONTROLS.command(&controls, &melee, 0, aim);
        melee_step(&melee, (Command[MAX_SEATS]){melee_guard(&melee, 0, wish)});
    }
}

TEST(a_boost_waits_a_moment_for_its_direction_and_comes_once)
{
    for (int wait = 10; wait <= 40; wait += 30) {
        const MeleeBall *own = begin(3, 3);
        tap(MELEE_BOOST);
        run(wait, true);
        tap(STEERING_UP);
        run(100, true);
        ck_assert_int_eq(own->boosts, wait == 10);
    }
}

TEST(the_target_key_takes_the_nearer_of_fuel_and_prey_and_then_the_other)
{
    const MeleeBall *own = begin(1, 0);
    melee.fuel[melee.fuel_count++] = vec(0.4, 0.5);
    tap(STEERING_TARGET);
    ck_assert_int_eq(controls.steering.order, ORDER_FUEL);
    tap(STEERING_TARGET);
    run(400, true);
    ck_assert(own->points == 1 && controls.steering.order == ORDER_BRAKE);
}

TEST(the_target_key_takes_the_nearest_prey_and_not_the_crown)
{
    begin(2, 0);
    melee.balls[melee.ball_count++] = (MeleeBall){{{0.5, 0.15}}, .points = 9};
    melee_award_crown(&melee);
    tap(STEERING_TARGET);
    ck_assert(controls.steering.order == ORDER_CHASE && controls.quarry == 1);
}

TEST(the_target_key_goes_round_a_wall_of_mines)
{
    const MeleeBall *own = begin(0, 0);
    melee.fuel[melee.fuel_count++] = vec(0.2, 0.5);
    for (int i = -2; i <= 2; i++)
        melee.mines[melee.mine_count++] = vec(0.35, 0.5 + 0.1 * i);
    tap(STEERING_TARGET);
    run(20 * TICKS_PER_SECOND, true);
    ck_assert_int_eq(own->fuel, 1);
}

TEST(a_boost_at_the_cue_catches_the_crown_even_on_the_way_to_a_wall)
{
    for (int reaction = 15; reaction <= 35; reaction += 5) {
        for (int start = 1; start <= 6; start++) {
            MeleeBall *balls = begin(0, 4);
            balls[0].body.pos.x = 0.1 * start;
            balls[1].points = 9;
            tap(STEERING_RIGHT);
            while (!melee_ram_would_land(&melee, 0, MELEE_RAM_CUE_TICKS) && melee.tick < 500)
                run(1, true);
            run(reaction, true);
            tap(MELEE_BOOST);
            run(MELEE_BOOST_TICKS, true);
            REQUIRE(balls[0].rams == 1, "from %d, after %d ticks", start, reaction);
        }
    }
}

TEST(the_target_key_flees_when_there_is_nothing_to_go_for)
{
    const MeleeBall *own = begin(0, 1);
    melee.balls[1].body.vel = vec(-0.15, 0);
    tap(STEERING_TARGET);
    run(300, true);
    ck_assert(own->caught == 0 && MELEE_CONTROLS.target_active(&controls));
}

TEST(the_aim_assist_turns_towards_prey_and_not_towards_a_hunter)
{
    for (int i = 0; i < 3; i++) {
        const MeleeBall *balls = begin(1, i == 2 ? 2 : 0);
        melee.balls[1].body.pos.y = 0.56;
        tap(STEERING_RIGHT);
        run(220, i > 0);
        ck_assert(balls[0].catches == (i == 1) && balls[0].caught == 0);
    }
}

TEST(a_tap_ends_with_the_ball_but_one_made_while_it_is_away_stands)
{
    for (int again = 0; again < 2; again++) {
        const MeleeBall *own = begin(0, 1);
        tap(STEERING_RIGHT);
        run(220, true);
        ck_assert_int_eq(own->caught, 1);
        if (again)
            tap(STEERING_UP);
        run(MELEE_AWAY_TICKS, true);
        ck_assert_int_eq(vec_is_zero(own->body.vel), !again);
    }
}
