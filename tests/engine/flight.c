#include "engine/flight.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/polynomial.h"
#include "engine/rng.h"
#include "support/test.h"
#include "text/util.h"

enum { PATIENCE_TICKS = 30000 };

/* How far the faceted end of a platform lies inside a true half circle. */
#define FACET_DEPTH 0.0007

static Terrain terrain;
static Physics physics;

static void clear(Physics wanted)
{
    terrain = (Terrain){0};
    physics = wanted;
}

static void add(Surface surface, Vec from, Vec to)
{
    if (surface == SURFACE_BUMPER)
        terrain.bumpers[terrain.bumper_count++] = from;
    else
        terrain.platforms[surface][terrain.platform_counts[surface]++] = (Platform){from, to};
}

static double energy(Body ball)
{
    return vec_dot(ball.vel, ball.vel) / 2 + physics.gravity * ball.pos.y;
}

static bool on_opposite_sides(Vec from, Vec to, Vec a, Vec b)
{
    const Vec along = vec_sub(to, from);
    return vec_cross(along, vec_sub(a, from)) * vec_cross(along, vec_sub(b, from)) < -1e-18;
}

/* Checks the ball's path by plain geometry, which shares no code with the engine's faces. */
static void check_clear(Vec from, Vec to)
{
    for (int surface = 0; surface < PLATFORM_SURFACES; surface++) {
        for (int i = 0; i < terrain.platform_counts[surface]; i++) {
            const Platform line = terrain.platforms[surface][i];
            REQUIRE(vec_equal(line.from, line.to) ||
                        !collide_path(line.from, line.to, to, BALLISTIC_RADIUS - FACET_DEPTH),
                    "inside a platform at %.17g %.17g", to.x, to.y);
            REQUIRE(!on_opposite_sides(line.from, line.to, from, to) ||
                        !on_opposite_sides(from, to, line.from, line.to),
                    "through a platform");
        }
    }
    REQUIRE(collide_path_distance(to, to, terrain.bumpers, terrain.bumper_count) >
                TERRAIN_BUMPER_REACH - 1e-8,
            "inside a bumper");
}

static Flight checked_tick(Body ball)
{
    Flight flight = {&terrain, &physics, ball, TICK_SECONDS};
    FlightLeg leg;
    while (flight_next(&flight, &leg)) {
        const Vec middle = ballistic_along(&leg.arc, leg.arc.seconds / 2).pos;
        check_clear(ball.pos, middle);
        check_clear(middle, flight.ball.pos);
        REQUIRE(leg.surface == SURFACE_BUMPER || energy(flight.ball) <= energy(ball) + 1e-11,
                "energy rose, or is NaN");
        ball = flight.ball;
    }
    return flight;
}

static Body fly(Body ball, int ticks)
{
    for (Flight flight = {0}; ticks > 0 && !flight.at_rest; ticks--) {
        flight = checked_tick(ball);
        ball = flight.ball;
    }
    return ball;
}

/* Flies the ball until it rests. Also checks that something supports it there, so that the engine
 * has not merely given up. */
static Vec fly_to_rest(Body ball)
{
    Flight flight = {.ball = ball};
    for (int tick = 0; !flight.at_rest; tick++) {
        REQUIRE(tick < PATIENCE_TICKS, "never rests, at %g %g", flight.ball.pos.x,
                flight.ball.pos.y);
        flight = checked_tick(flight.ball);
    }
    const Vec place = flight.ball.pos;
    bool touches = place.y < BALLISTIC_LOW + 1e-8;
    for (int surface = 0; surface < PLATFORM_SURFACES; surface++)
        for (const Platform *line = terrain.platforms[surface];
             line < terrain.platforms[surface] + terrain.platform_counts[surface]; line++)
            touches = touches || collide_path(line->from, line->to, place, BALLISTIC_RADIUS + 1e-8);
    REQUIRE(touches && vec_is_zero(flight.ball.vel), "hangs in the air");
    return place;
}

/* Half of the scenes keep to a grid, as typed levels do: there ends meet, lines coincide, and the
 * ball strikes corners exactly. */
static Vec random_point(Rng *rng, bool on_grid)
{
    const Vec point = rng_point(rng, 0, 1);
    return on_grid ? vec(round(point.x * 5) / 5, round(point.y * 5) / 5) : point;
}

static bool is_free(Vec place)
{
    bool free = true;
    for (Surface surface = SURFACE_PLAIN; surface <= SURFACE_BUMPER; surface++)
        free = free && terrain_overlap(&terrain, surface, place) < 0;
    return free;
}

static Body random_scene(Rng *rng, int surfaces, double top_speed)
{
    const bool on_grid = rng_below(rng, 2);
    Body ball;
    clear((Physics){.gravity = rng_between(rng, 1, 10)});
    physics.restitution = rng_below(rng, 4) ? rng_between(rng, 0, 0.9) : 0;
    physics.friction = rng_between(rng, 0.02, 0.8);
    for (int i = 1 + rng_below(rng, 10); i > 0; i--) {
        const Surface surface = (Surface)rng_below(rng, surfaces);
        const Vec from = random_point(rng, on_grid);
        add(surface, from, random_point(rng, on_grid));
    }
    for (int tries = 0; tries == 0 || !is_free(ball.pos); tries++)
        ball.pos = ballistic_confine(random_point(rng, on_grid && tries < 20));
    const double angle = on_grid ? 45 * rng_below(rng, 8) : rng_between(rng, 0, 360);
    ball.vel = vec_scale(angle_direction(angle), rng_between(rng, 0, top_speed));
    return ball;
}

TEST(among_any_platforms_the_ball_never_tunnels_gains_no_energy_and_comes_to_rest)
{
    Rng rng = {13};
    for (int i = 0; i < 1500; i++)
        fly_to_rest(random_scene(&rng, 1 + i % PLATFORM_SURFACES, i % 5 ? 4 : 28));
}

TEST(among_bumpers_it_never_tunnels_and_only_they_add_energy)
{
    Rng rng = {14};
    for (int i = 0; i < 500; i++) {
        Body ball = random_scene(&rng, SURFACE_STICKY, i % 5 ? 4 : 28);
        for (int j = 0; j < 8; j++) {
            const Vec place = random_point(&rng, i % 2);
            if (vec_distance(place, ball.pos) > TERRAIN_BUMPER_REACH)
                add(SURFACE_BUMPER, place, place);
        }
        fly(ball, 150);
    }
}

TEST(it_comes_to_rest_at_the_bottom_of_any_wedge)
{
    Rng rng = {15};
    for (int i = 0; i < 120; i++) {
        const double half = 3 + 0.7 * i; /* degrees, from a crack to a shallow dish */
        const Vec tip = {0.5, 0.2};
        clear((Physics){3, rng_between(&rng, 0, 0.9), i % 2 ? 0 : 0.02});
        add((Surface)(i % 3), tip, vec_step(tip, angle_direction(90 + half), 0.5));
        add((Surface)(i % 3), tip, vec_step(tip, angle_direction(90 - half), 0.5));
        const double bottom = tip.y + BALLISTIC_RADIUS / angle_direction(half).y;
        ASSERT_VEC(fly_to_rest((Body){{0.501, bottom + 0.03}}), 0.5, bottom, 1e-6);
    }
}

TEST(a_slope_holds_the_ball_exactly_if_friction_outweighs_it)
{
    for (int degrees = 0; degrees < 45; degrees++) {
        const Vec up = angle_direction(degrees);
        const Vec start = vec_step(vec(0.5, 0.5), vec_left(up), BALLISTIC_RADIUS);
        clear((Physics){3, 0.5, 0.3});
        add(SURFACE_PLAIN, vec_step(vec(0.5, 0.5), up, -0.3), vec_step(vec(0.5, 0.5), up, 0.3));
        const double gain = greater(0, 3 * (up.y - 0.3 * up.x));
        const Vec expected = vec_step(start, up, -gain * 0.2 * 0.2 / 2);
        ASSERT_VEC(fly((Body){start}, 20).pos, expected.x, expected.y, 1e-12);
    }
}

TEST(a_slow_ball_rolls_over_an_end_and_does_not_hang_on_it)
{
    for (int i = 0; i < 40; i++) {
        clear((Physics){3, 0.5, 0.1});
        add(SURFACE_PLAIN, vec(0.2, 0.5), vec(0.5, 0.5));
        /* The ball would roll 0.1 plus a margin, which runs from 0 to 0.004. */
        const double speed = sqrt(2 * 0.3 * (0.1 + 2e-6 + 1e-4 * i));
        ck_assert_double_eq_tol(fly_to_rest((Body){{0.4, 0.52}, {speed, 0}}).y, BALLISTIC_LOW,
                                1e-9);
    }
}

TEST(platforms_in_one_line_join_without_a_bump_and_each_brakes_in_its_own_way)
{
    for (int row = 0; row < 2; row++) { /* on the floor, and above it */
        const double y = 0.5 * row;
        clear((Physics){3, 0.5, 0.2});
        add(SURFACE_PLAIN, vec(0, y), vec(0.2, y));
        add(SURFACE_PLAIN, vec(1, y), vec(0.2, y));
        add(SURFACE_ICY, vec(0.3, y), vec(0.6, y));
        /* v^2 / 2g is the sum of each stretch times its friction. */
        const double speed = sqrt(2 * 3 * (0.2 * 0.2 + 0.3 * FLIGHT_ICE_FRICTION + 0.2 * 0.2));
        ASSERT_VEC(fly_to_rest((Body){{0.1, y + 0.02}, {speed, 0}}), 0.8, y + 0.02, 1e-5);
    }
}

static double rebound_from(Surface surface, double arrival)
{
    const double reach = surface == SURFACE_BUMPER ? TERRAIN_BUMPER_REACH : BALLISTIC_RADIUS;
    Flight flight = {&terrain, &physics, {{0.5, 0.5 + reach + 0.1}}, 1};
    FlightLeg leg;
    clear((Physics){3, 0.5, 0.1});
    add(surface, vec(surface == SURFACE_BUMPER ? 0.5 : 0.3, 0.5), vec(0.7, 0.5));
    flight.ball.vel.y = -sqrt(arrival * arrival - 2 * 3 * 0.1);
    ck_assert(flight_next(&flight, &leg) && leg.surface == surface);
    ck_assert_double_eq_tol(leg.arc.seconds, (arrival + leg.arc.start.vel.y) / 3, 1e-12);
    return flight.ball.vel.y;
}

TEST(each_surface_answers_the_speed_of_the_moment_of_impact)
{
    ck_assert_double_eq_tol(rebound_from(SURFACE_PLAIN, 2), 1, 1e-12);
    ck_assert_double_eq_tol(rebound_from(SURFACE_SPRINGY, 2), 2 - FLIGHT_SPRING_LOSS, 1e-12);
    ck_assert_double_eq_tol(rebound_from(SURFACE_BUMPER, 1), FLIGHT_BUMPER_SPEED, 1e-12);
    ck_assert_double_eq_tol(rebound_from(SURFACE_BUMPER, 3), 3, 1e-12);
    ck_assert(rebound_from(SURFACE_ICY, 2) == 0 && rebound_from(SURFACE_STICKY, 2) == 0);
}

TEST(glue_holds_the_ball_under_a_ceiling_until_it_is_thrown_off)
{
    clear((Physics){3, 0.5, 0.3});
    add(SURFACE_STICKY, vec(0.3, 1), vec(0.7, 1));
    const Vec stuck = fly_to_rest((Body){{0.5, 0.5}, {0, 3}});
    ASSERT_VEC(stuck, 0.5, BALLISTIC_HIGH, 1e-12);
    ASSERT_VEC(fly_to_rest((Body){stuck, {0, -0.1}}), 0.5, BALLISTIC_LOW, 1e-9);
}

TEST(the_path_through_terrain_does_not_depend_on_the_tick)
{
    const Body thrown = {{0.1, 0.8}, {1.1, 0.4}};
    clear((Physics){3, 0.6, 0.1});
    add(SURFACE_SPRINGY, vec(0.5, 0.3), vec(0.9, 0.5));
    add(SURFACE_ICY, vec(0, 0.4), vec(0.4, 0.1));
    add(SURFACE_BUMPER, vec(0.6, 0.6), vec(0, 0));
    Flight whole = {&terrain, &physics, thrown, 2};
    flight_finish(&whole);
    ck_assert_int_gt(whole.legs, 3);
    ASSERT_VEC(fly(thrown, 200).pos, whole.ball.pos.x, whole.ball.pos.y, 1e-6);
}

TEST(a_root_is_found_however_briefly_the_polynomial_dips)
{
    /* ((x - 0.5)^2 - 1e-10) * (x^2 + 1), which is negative for 0.00002 of its range. */
    const double c = 0.25 - 1e-10;
    ck_assert_double_eq_tol(polynomial_first_fall(&(Polynomial){{c, -1, c + 1, -1, 1}}, 9),
                            0.5 - 1e-5, 1e-10);
    ck_assert(isinf(polynomial_first_fall(&(Polynomial){{c, -1, c + 1, -1, 1}}, 0.49)));
    ck_assert(isinf(polynomial_first_fall(&(Polynomial){{-1, 1}}, 9)));
    ck_assert(polynomial_first_fall(&(Polynomial){{0, 0, -1}}, 9) == 0);
}
