#include "engine/ballistics.h"

#include "engine/rng.h"
#include "support/test.h"
#include "text/util.h"

static const double TICKS[] = {0.001, 0.01, 1.0 / 60, 0.25, 3};

static double energy(Body ball, const Physics *physics)
{
    return vec_dot(ball.vel, ball.vel) / 2 + physics->gravity * ball.pos.y;
}

static Body advance(Body ball, const Physics *physics, double seconds)
{
    while (seconds > 0)
        seconds -= ballistic_leg(&ball, physics, seconds).seconds;
    return ball;
}

static Body checked_tick(Body ball, const Physics *physics)
{
    const Body next = advance(ball, physics, TICK_SECONDS);
    REQUIRE(vec_equal(next.pos, ballistic_confine(next.pos)), "left the square");
    REQUIRE(energy(next, physics) <= energy(ball, physics) + 1e-12, "energy rose, or is NaN");
    return next;
}

static void check_drop(const Physics *physics, double height, double tick)
{
    const double g = physics->gravity;
    const double e = physics->restitution;
    Body ball = {{0.5, BALLISTIC_LOW + height}, {0, 0}};
    double time = 0;
    double apex = height * e * e;
    while (!ballistic_at_rest(ball, physics)) {
        for (double left = tick; left > 0 && !ballistic_at_rest(ball, physics);) {
            const Arc arc = ballistic_leg(&ball, physics, left);
            const double rise = arc.start.vel.y / g;
            if (rise > 0 && ballistic_along(&arc, arc.seconds).vel.y <= 0) {
                ck_assert_double_eq_tol(ballistic_along(&arc, rise).pos.y - BALLISTIC_LOW, apex,
                                        1e-9);
                apex *= e * e;
            }
            left -= arc.seconds;
            time += arc.seconds;
        }
    }
    /* The hops that rolling replaces begin with the first one below the threshold. */
    const double dropped_speed = sqrt(2 * g * apex);
    ck_assert(dropped_speed < BALLISTIC_ROLL_SPEED && dropped_speed / e >= BALLISTIC_ROLL_SPEED);
    ck_assert_double_eq_tol(time + 2 * dropped_speed / g / (1 - e),
                            sqrt(2 * height / g) * (1 + e) / (1 - e), 1e-9);
}

TEST(apexes_and_bouncing_time_match_the_closed_forms_at_any_tick)
{
    for (int i = 0; i < COUNT_OF(TICKS); i++) {
        check_drop(&(Physics){3, 0.8, 0.1}, 0.9, TICKS[i]);
        check_drop(&(Physics){9.81, 0.5, 0}, 0.37, TICKS[i]);
        check_drop(&(Physics){0.5, 0.93, 1}, 0.1, TICKS[i]);
    }
}

TEST(the_path_does_not_depend_on_the_tick)
{
    const Physics physics = {3, 0.9, 0.02};
    const Body thrown = {{0.2, 0.3}, {4, 5}};
    const Body whole = advance(thrown, &physics, 3);
    for (int i = 0; i < COUNT_OF(TICKS); i++) {
        Body ball = thrown;
        for (long tick = lround(3 / TICKS[i]); tick > 0; tick--)
            ball = advance(ball, &physics, TICKS[i]);
        ASSERT_VEC(ball.pos, whole.pos.x, whole.pos.y, 1e-9);
    }
}

TEST(walls_and_ceiling_return_the_speed_of_the_moment_of_impact)
{
    const Physics physics = {3, 0.5, 0};
    Body ball = {{0.5, BALLISTIC_HIGH - 0.5}, {0, 2}};
    ck_assert_double_eq_tol(ballistic_leg(&ball, &physics, 1).seconds, 1.0 / 3, 1e-12);
    ASSERT_VEC(ball.vel, 0, -0.5, 1e-12);
    ball = (Body){{BALLISTIC_LOW + 0.2, 0.5}, {-2, 0}};
    ball = advance(ball, &physics, 0.2);
    ASSERT_VEC(ball.pos, BALLISTIC_LOW + 0.1, 0.44, 1e-12);
}

TEST(hopping_brakes_as_hard_as_rolling)
{
    const Physics physics = {3, 0.8, 0.05};
    const Body rolled = advance((Body){{0.1, BALLISTIC_LOW}, {0.4, 0}}, &physics, 5);
    const Body hopped = advance((Body){{0.1, BALLISTIC_LOW}, {0.4, 0.05}}, &physics, 1);
    ASSERT_VEC(rolled.pos, 0.1 + 0.4 * 0.4 / (2 * 0.15), BALLISTIC_LOW, 1e-12);
    ck_assert(ballistic_at_rest(rolled, &physics));
    ASSERT_VEC(hopped.vel, 0.4 - 0.15 + 0.05 * 0.05, 0, 1e-9);
}

TEST(every_throw_stays_inside_gains_no_energy_and_ends_at_rest)
{
    Rng rng = {4};
    for (int i = 0; i < 300; i++) {
        Physics physics = {0};
        physics.gravity = i % 30 ? rng_between(&rng, 0.5, 10) : 0;
        physics.restitution = rng_between(&rng, 0, 0.95);
        physics.friction = rng_between(&rng, 0.02, 1);
        Body ball = {.pos = rng_point(&rng, BALLISTIC_LOW, BALLISTIC_HIGH)};
        ball.vel = rng_point(&rng, -6, 6);
        for (int tick = 0; !ballistic_at_rest(ball, &physics); tick++) {
            REQUIRE(tick < 1000000, "throw %d never ends", i);
            ball = checked_tick(ball, &physics);
        }
    }
}

TEST(extremes_neither_hang_nor_give_nan)
{
    const double gravities[] = {0, 5e-324, 1e-20, 10};
    const double paths[] = {BALLISTIC_LOW, 0.5, BALLISTIC_HIGH};
    const double speeds[] = {-20, -1e-200, 0, 5e-324, BALLISTIC_ROLL_SPEED, 20};
    for (int i = 0; i < 4 * 2 * 2; i++) {
        const Physics physics = {gravities[i % 4], (i & 4) != 0, (i & 8) != 0};
        for (int j = 0; j < 3 * 3 * 6 * 6; j++) {
            Body ball = {{paths[j % 3], paths[j / 3 % 3]}, {speeds[j / 9 % 6], speeds[j / 54]}};
            for (int tick = 0; tick < 30; tick++)
                ball = checked_tick(ball, &physics);
        }
    }
}

TEST(an_exact_corner_sends_the_ball_back_the_way_it_came)
{
    const Body ball = advance((Body){{0.5, 0.5}, {1, 1}}, &(Physics){0, 1, 0}, 0.96);
    ASSERT_VEC(ball.pos, 0.5, 0.5, 1e-12);
    ASSERT_VEC(ball.vel, -1, -1, 0);
}
