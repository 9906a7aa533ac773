#include "engine/body.h"
#include "engine/rng.h"
#include "support/test.h"

TEST(only_the_direction_of_a_thrust_counts)
{
    ASSERT_VEC(body_thrust(vec(3, 4), 0.1), 0.06, 0.08, 1e-16);
    ASSERT_VEC(body_thrust(vec(3e-9, 4e-9), 0.1), 0.06, 0.08, 1e-16);
    ASSERT_VEC(body_thrust(vec(-1.2e308, 1.6e308), 0.1), -0.06, 0.08, 1e-16);
}

TEST(a_thrust_of_a_billionth_coasts)
{
    ASSERT_VEC(body_thrust(vec(1e-9, 0), 0.1), 0, 0, 0);
    ASSERT_VEC(body_thrust(vec(1.0001e-9, 0), 0.1), 0.1, 0, 0);
}

TEST(the_new_velocity_moves_the_body)
{
    const Body body = body_advance((Body){0}, vec(0.1, 0));
    ASSERT_VEC(body.vel, 0.001, 0, 1e-18);
    ASSERT_VEC(body.pos, 0.00001, 0, 1e-20);
}

TEST(braking_ends_at_rest_at_the_stopping_point)
{
    Rng rng = {3};
    for (int trial = 0; trial < 500; trial++) {
        Body body = {.vel = rng_point(&rng, -0.3, 0.3)};
        const Vec stop = body_stopping_point(body, 0.1);
        const int ticks = (int)(vec_length(body.vel) / 0.001) + 2;
        for (int tick = 0; tick < ticks; tick++)
            body = body_advance(body, body_thrust(body_brake(body, 0.1), 0.1));
        ASSERT_VEC(body.vel, 0, 0, 1e-11);
        ASSERT_VEC(body.pos, stop.x, stop.y, 2e-5);
    }
}
