/* The guard, and the classic protection whose holes it closes. */
#include "engine/guard.h"
#include "engine/collide.h"
#include "engine/rng.h"
#include "support/daredevil.h"
#include "support/test.h"

static const Vec MINE = {0.5, 0.5};
static const Space EMPTY = {NULL, 0, 0.05, 0.01, 0.1};
static const Space MINED = {&MINE, 1, 0.05, 0.01, 0.1};

/* A dive is over before the speed that braking leaves could creep into the wall. */
enum { DIVE_TICKS = 600, GAME_TICKS = 6000 };

typedef Vec Assist(const Space *space, Body body, Vec wish);

static Vec classic(const Space *space, Body body, Vec wish)
{
    return protect_classic(space, body, vec(0.5, 0.5), wish);
}

static bool survives(const Space *space, Assist *assist, Body *body, Vec wish, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        *body = body_advance(*body, body_thrust(assist(space, *body, wish), space->thrust));
        if (collide_wall(body->pos, space->ball_radius) ||
            collide_any(body->pos, space->mines, space->mine_count, space_mine_reach(space)) >= 0)
            return false;
    }
    return true;
}

static bool coasts_safely(Assist *assist, Body body, int ticks)
{
    return survives(&EMPTY, assist, &body, vec(0, 0), ticks);
}

TEST(the_classic_protection_stops_for_a_single_wall_or_a_slow_corner)
{
    ck_assert(coasts_safely(classic, (Body){{0.5, 0.5}, {0.2, 0}}, DIVE_TICKS));
    ck_assert(coasts_safely(classic, (Body){{0.5, 0.5}, {0.1, 0.1}}, DIVE_TICKS));
}

TEST(a_fast_dive_into_a_corner_beats_the_classic_protection_but_not_the_guard)
{
    const Body dive = {{0.5, 0.5}, {0.15, 0.15}};
    ck_assert(!coasts_safely(classic, dive, DIVE_TICKS));
    ck_assert(coasts_safely(guard_thrust, dive, GAME_TICKS));
}

TEST(a_creep_beats_the_classic_protection_but_not_the_guard)
{
    const Body creep = {{0.03, 0.5}, {-0.0009, 0}};
    ck_assert(!coasts_safely(classic, creep, GAME_TICKS));
    ck_assert(coasts_safely(guard_thrust, creep, GAME_TICKS));
}

TEST(classic_wall_pushes_begin_at_the_padded_braking_distance_and_add)
{
    /* (0.1^2 / 0.2 + 0.015) * 1.3 = 0.0845 */
    ASSERT_VEC(protect_walls(&EMPTY, (Body){{0.0846, 0.5}, {-0.1, 0.1}}), 0, 0, 0);
    ASSERT_VEC(protect_walls(&EMPTY, (Body){{0.0844, 0.5}, {-0.1, 0.1}}), 1, 0, 0);
    ASSERT_VEC(protect_walls(&EMPTY, (Body){{0.0844, 0.95}, {-0.1, 0.1}}), 1, -1, 0);
}

TEST(a_classic_mine_push_leads_round_the_mine_only_when_slow)
{
    const Body fast = {{0.41, 0.5}, {0.1, 0}};
    const Body slow = {{0.41, 0.5}, {0.05, 0}};
    ASSERT_VEC(protect_mines(&MINED, fast, vec(0.9, 0.6)), -0.09, 0, 1e-12);
    ASSERT_VEC(protect_mines(&MINED, slow, vec(0.9, 0.6)), -0.18, 0.09, 1e-12);
    ASSERT_VEC(protect_mines(&MINED, slow, vec(0.9, 0.4)), -0.18, -0.09, 1e-12);
    ASSERT_VEC(protect_mines(&MINED, (Body){fast.pos, {0, 0.1}}, MINE), 0, 0, 0);
}

TEST(a_safe_wish_passes_unchanged)
{
    ASSERT_VEC(guard_thrust(&MINED, (Body){{0.2, 0.2}, {0.05, 0}}, vec(3, 7)), 3, 7, 0);
}

TEST(the_ball_slides_along_a_wall_and_round_a_mine)
{
    Body body = {.pos = {0.1, 0.015}};
    ck_assert(survives(&EMPTY, guard_thrust, &body, vec(1, -1), 400));
    ck_assert_double_gt(body.pos.x, 0.5);
    body = (Body){.pos = {0.3, 0.495}};
    ck_assert(survives(&MINED, guard_thrust, &body, vec(1, 0), 800));
    ck_assert_double_gt(body.pos.x, 0.7);
}

TEST(a_ball_that_can_only_just_stop_is_saved)
{
    Rng rng = {5};
    for (int found = 0; found < 400;) {
        Body body = {.pos = rng_point(&rng, 0, 1)};
        body.vel = rng_point(&rng, -0.3, 0.3);
        const double clearance = guard_clearance(&MINED, body);
        if (clearance <= 0 || clearance >= GUARD_MARGIN)
            continue;
        found++;
        REQUIRE(survives(&MINED, guard_thrust, &body, body.vel, 450), "start %d crashed", found);
    }
}

TEST(no_stunt_crashes_a_guarded_ball)
{
    for (Stunt stunt = 0; stunt < STUNTS; stunt++)
        for (uint64_t seed = 0; seed < 20; seed++)
            REQUIRE(!daredevil_fly(stunt, seed, true).crashed, "%s crashed on seed %d",
                    STUNT_NAMES[stunt], (int)seed);
}

TEST(every_stunt_crashes_an_unguarded_ball)
{
    for (Stunt stunt = 0; stunt < STUNT_SEEK_FUEL; stunt++) {
        int crashes = 0;
        for (uint64_t seed = 0; seed < 20; seed++)
            crashes += daredevil_fly(stunt, seed, false).crashed;
        ck_assert_msg(crashes >= 10, "%s crashed %d times", STUNT_NAMES[stunt], crashes);
    }
}
