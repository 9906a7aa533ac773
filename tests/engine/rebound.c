#include "engine/rebound.h"
#include "engine/collide.h"
#include "engine/rng.h"
#include "support/test.h"
#include "text/util.h"

static const Obstacle OBSTACLES[] = {
    {{0.25, 0.25}, {0.25, 0.25}, 0.045},
    {{0.6, 0.2}, {0.8, 0.4}, 0.01},
    {{0.2, 0.7}, {0.45, 0.7}, 0.01},
    {{0.75, 0.75}, {0.75, 0.75}, 0.04},
};

static const Enclosure ROOM = {OBSTACLES, COUNT_OF(OBSTACLES), true};

static double gap_of(Vec centre, double radius)
{
    double least = collide_wall_distance(centre);
    for (int i = 0; i < COUNT_OF(OBSTACLES); i++)
        least = lesser(least, obstacle_distance(&OBSTACLES[i], centre));
    return least - radius;
}

static Body random_body(Rng *rng, double radius)
{
    Body body = {.vel = rng_point(rng, -1.5, 1.5)};
    do
        body.pos = rng_point(rng, 0, 1);
    while (gap_of(body.pos, radius) <= 0);
    return body;
}

TEST(a_disc_leaves_a_wall_a_bar_and_a_circle_as_light_leaves_a_mirror)
{
    Rebound flight = rebound_fly(&ROOM, (Body){{0.9, 0.5}, {0.1, 0.01}}, 0.05, 1);
    ASSERT_VEC(flight.body.pos, 0.9, 0.51, 1e-12);
    ck_assert(flight.hit_wall && flight.obstacle == NO_OBSTACLE);

    flight = rebound_fly(&ROOM, (Body){{0.7, 0.4}, {0, -0.1}}, 0, 1);
    ASSERT_VEC(flight.body.vel, -0.1, 0, 1e-12);
    ck_assert(!flight.hit_wall && flight.obstacle == 1);

    flight = rebound_fly(&ROOM, (Body){{0.25, 0.4}, {0, -0.1}}, 0.055, 1);
    ASSERT_VEC(flight.body.pos, 0.25, 0.4, 1e-12);
    ck_assert_int_eq(flight.obstacle, 0);
}

TEST(without_walls_a_disc_flies_out)
{
    const Rebound flight = rebound_fly(&(Enclosure){0}, (Body){{0.9, 0.5}, {1, 0}}, 0.05, 1);
    ASSERT_VEC(flight.body.pos, 1.9, 0.5, 1e-12);
}

TEST(a_disc_keeps_its_speed_and_never_enters_anything)
{
    Rng rng = {1};
    int impacts = 0;
    for (int trial = 0; trial < 200; trial++) {
        const double radius = trial % 4 ? rng_between(&rng, 0, 0.075) : 0;
        Body body = random_body(&rng, radius);
        const double speed = vec_length(body.vel);
        for (int tick = 0; tick < 500; tick++) {
            const Rebound flight = rebound_fly(&ROOM, body, radius, TICK_SECONDS);
            body = flight.body;
            impacts += flight.obstacle != NO_OBSTACLE;
            REQUIRE(gap_of(body.pos, radius) > -1e-9, "trial %d is inside something", trial);
            REQUIRE(fabs(vec_length(body.vel) - speed) < 1e-9, "trial %d changed speed", trial);
        }
    }
    ck_assert_int_gt(impacts, 500);
}

TEST(the_path_does_not_depend_on_the_length_of_a_tick)
{
    Rng rng = {2};
    for (int trial = 0; trial < 500; trial++) {
        const Body start = random_body(&rng, 0.02);
        Body stepped = start;
        for (int tick = 0; tick < 20; tick++)
            stepped = rebound_fly(&ROOM, stepped, 0.02, TICK_SECONDS).body;
        const Body whole = rebound_fly(&ROOM, start, 0.02, 20 * TICK_SECONDS).body;
        REQUIRE(vec_distance(stepped.pos, whole.pos) < 1e-9, "trial %d differs", trial);
    }
}

TEST(a_disc_that_starts_inside_an_obstacle_gets_out)
{
    Body body = {{0.3, 0.705}, {0.01, -0.1}};
    for (int tick = 0; tick < 50; tick++)
        body = rebound_fly(&ROOM, body, 0.02, TICK_SECONDS).body;
    ck_assert_double_gt(gap_of(body.pos, 0.02), 0);
}
