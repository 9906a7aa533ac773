#include "engine/burn.h"
#include "engine/collide.h"
#include "engine/rng.h"
#include "games/duel/rules.h"
#include "support/test.h"

static Body random_body(Rng *rng)
{
    const Vec pos = rng_point(rng, 0.02, 0.98);
    return (Body){pos, rng_point(rng, -0.25, 0.25)};
}

TEST(a_burn_lands_where_its_ticks_do_and_is_clear_only_if_they_are)
{
    Rng rng = {1};
    Duel duel;
    int clear = 0;
    int needlessly_refused = 0;
    for (int trial = 0; trial < 20000; trial++) {
        if (trial % 200 == 0)
            duel_start(&duel, (uint64_t)trial, NULL, 1);
        const Space space = duel_space(&duel);
        const Body start = random_body(&rng);
        Burn burn = {.direction = rng_direction(&rng)};
        burn.ticks = 1 + rng_below(&rng, 300);
        Body body = start;
        double gap = INFINITY;
        for (int tick = 0; tick <= burn.ticks; tick++) {
            body = tick ? body_advance(body, body_thrust(burn.direction, DUEL_THRUST)) : body;
            const double mines =
                collide_path_distance(body.pos, body.pos, space.mines, space.mine_count);
            gap =
                fmin(gap, fmin(collide_wall_distance(body.pos), mines - MINE_RADIUS) - BALL_RADIUS);
        }
        const Body solved = burn_fly(&space, start, burn.direction, burn.ticks);
        REQUIRE(vec_distance(solved.pos, body.pos) + vec_distance(solved.vel, body.vel) < 1e-12,
                "drift");
        const bool judged_clear = burn_is_clear(&space, start, burn);
        REQUIRE(!judged_clear || gap > 0, "trial %d crashes", trial);
        clear += judged_clear;
        needlessly_refused += !judged_clear && gap > 0.001;
    }
    ck_assert_int_gt(clear, 4000);
    ck_assert_int_lt(needlessly_refused, 20);
}

TEST(no_shorter_burn_reaches_the_target)
{
    const Space space = {.thrust = DUEL_THRUST};
    const double reach = 0.02;
    Rng rng = {2};
    int arrived = 0;
    for (int trial = 0; trial < 2000; trial++) {
        const Body body = random_body(&rng);
        const Vec target = rng_point(&rng, 0, 1);
        const int ticks = (int)burn_ticks_to(&space, body, target, reach);
        for (int t = 1; t <= ticks + 1; t++) {
            const Vec end = burn_fly(&space, body, burn_towards(body, target, t).direction, t).pos;
            REQUIRE(t > ticks || vec_distance(end, target) > reach, "trial %d: sooner", trial);
            arrived += t > ticks && vec_distance(end, target) <= reach + 1e-4;
        }
    }
    ck_assert_int_gt(arrived, 1980);
}
