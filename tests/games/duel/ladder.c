#include "engine/collide.h"
#include "games/assets.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "games/duel/ladder/style.h"
#include "games/mission.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/test.h"

#include <string.h>

enum { STYLE_PILOT_COUNT = 4 };

static const BuiltinPilot *const STYLE_PILOTS[STYLE_PILOT_COUNT] = {&DUEL_COWARD, &DUEL_THIEF,
                                                                    &DUEL_LURKER, &DUEL_BULLY};

static Duel duel;
static StyleMemory memory;
static int side = RED; /* the side of the pilot under test */

static void start(uint64_t seed, const Arena *layout)
{
    duel_start(&duel, seed, layout, 0);
    memory = (StyleMemory){0};
}

static void start_typed(const char *text)
{
    Arena layout;
    Error error;
    REQUIRE(arena_read(&layout, (Source){"test", text, strlen(text)}, &error), "%s", error.message);
    start(1, &layout);
}

/* The opponent must be one that keeps no memory. */
static void play_until(int tick, const BuiltinPilot *pilot, const BuiltinPilot *opponent)
{
    while (duel.tick < tick && duel.ending == ENDING_NONE) {
        Command commands[SIDES];
        commands[side] = pilot->fly(&memory, &duel, side);
        commands[duel_other(side)] = opponent->fly(NULL, &duel, duel_other(side));
        duel_step(&duel, commands);
    }
}

static uint64_t duel_hash(void)
{
    return schema_hash(DUEL_SCHEMA, &duel, 1);
}

TEST(it_has_seven_rungs_from_rookie_to_ace)
{
    Buffer names = {0};
    for (const BuiltinPilot *const *pilot = DUEL_PILOTS; *pilot; pilot++) {
        buffer_printf(&names, "%s ", (*pilot)->name);
        ck_assert_uint_le(strlen((*pilot)->about), 34);
    }
    ck_assert_str_eq(buffer_text(&names), "rookie coward thief lurker classic bully ace idle ");
    buffer_free(&names);
}

static bool is_symmetric(const Vec *points, int count)
{
    for (int i = 0; i < count; i++)
        if (collide_any(vec(1 - points[i].x, points[i].y), points, count, 1e-9) < 0)
            return false;
    return true;
}

TEST(every_mission_that_counts_on_the_ladder_is_an_even_contest)
{
    int maps = 0;
    for (int i = 0; assets_at(MISSION_FOLDER, i); i++) {
        Mission mission;
        Arena arena;
        Error error;
        MUST(mission_read(&mission, *assets_at(MISSION_FOLDER, i), &error));
        if (mission.setup.first_to == 0 || !mission.map.text)
            continue;
        MUST(arena_read(&arena, mission.map, &error));
        const Vec starts[] = {arena_start(&arena, RED).pos, arena_start(&arena, BLUE).pos};
        REQUIRE(is_symmetric(arena.fuel, arena.fuel_count) &&
                    is_symmetric(arena.mines, arena.mine_count) && is_symmetric(starts, SIDES) &&
                    arena.starts[RED].fuel == arena.starts[BLUE].fuel,
                "%s", mission.title);
        maps++;
    }
    ck_assert_int_gt(maps, 0);
}

TEST(coward_backs_away_from_a_ball_that_it_could_catch_and_sooner_from_a_fast_one)
{
#define STANDOFF "red 0.3 0.5\nred-fuel 1\nfuel 0.4 0.5\nfuel 0.9 0.9\nblue 0.9 0.5\n"
    start_typed(STANDOFF "blue-velocity -0.15 0\n");
    play_until(150, &DUEL_COWARD, &PILOT_IDLE);
    ck_assert_double_lt(duel.balls[RED].body.pos.x, 0.25);

    start_typed(STANDOFF "blue-velocity -0.08 0\n");
    play_until(150, &DUEL_COWARD, &PILOT_IDLE);
    ck_assert_int_eq(duel.balls[RED].fuel, 2);
}

TEST(thief_leaves_the_nearest_fuel_for_the_one_that_the_other_wants)
{
    start_typed("red 0.3 0.5\nblue 0.95 0.5\nfuel 0.1 0.5\nfuel 0.6 0.5\nfuel 0.1 0.9\n");
    play_until(400, &DUEL_THIEF, &PILOT_IDLE);
    ck_assert_int_eq(duel.balls[RED].fuel, 1);
    ck_assert_int_lt(collide_any(vec(0.6, 0.5), duel.arena.fuel, duel.arena.fuel_count, 0), 0);
}

TEST(thief_passes_a_fuel_by_for_one_that_the_other_has_left_behind)
{
    start_typed("red 0.3 0.2\nblue-velocity 0 0.08\nfuel 0.3 0.55\nfuel 0.9 0.1\nfuel 0.1 0.9\n");
    duel.balls[BLUE].body.pos.y = 0.3;
    play_until(700, &DUEL_THIEF, &PILOT_IDLE);
    ck_assert_int_eq(duel.balls[RED].fuel, 1);
    ck_assert_int_lt(collide_any(vec(0.9, 0.1), duel.arena.fuel, duel.arena.fuel_count, 0), 0);
}

#define BAIT "red 0.2 0.6\nfuel 0.3 0.5\nblue 0.9 0.5\n"

TEST(lurker_waits_by_the_deciding_fuel_but_not_for_ever)
{
    start_typed(BAIT);
    play_until(STYLE_MAX_WAIT_TICKS, &DUEL_LURKER, &PILOT_IDLE);
    ck_assert_int_eq(duel.arena.fuel_count, 1);
    ck_assert(collide_circles(duel.balls[RED].body.pos, duel.arena.fuel[0], 0.07));
    play_until(DUEL_TICKS, &DUEL_LURKER, &PILOT_IDLE);
    ck_assert_int_eq(duel_winner(&duel), RED);
}

TEST(lurker_wakes_for_a_ball_that_flies_up_but_not_for_one_that_creeps)
{
    for (int creeps = 0; creeps <= 1; creeps++) {
        start_typed(BAIT);
        play_until(500, &DUEL_LURKER, &PILOT_IDLE);
        duel.balls[BLUE].body.vel = vec(creeps ? -0.06 : -0.08, 0);
        play_until(1500, &DUEL_LURKER, &PILOT_IDLE);
        ck_assert_int_eq(duel.balls[creeps ? BLUE : RED].fuel, 1);
    }
}

TEST(lurker_hides_behind_a_mine_once_the_race_is_lost)
{
    start_typed("red 0.5 0.7\nmine 0.5 0.5\nfuel 0.1 0.1\nblue 0.9 0.5\nblue-fuel 3\n");
    play_until(600, &DUEL_LURKER, &PILOT_IDLE);
    ck_assert(collide_path(duel.balls[RED].body.pos, duel.balls[BLUE].body.pos, duel.arena.mines[0],
                           MINE_RADIUS / 2));
}

TEST(bully_leaves_the_race_as_soon_as_it_leads)
{
    start_typed("red 0.3 0.5\nred-fuel 1\nblue 0.8 0.5\nfuel 0.2 0.5\nfuel 0.2 0.6\n");
    play_until(600, &DUEL_BULLY, &PILOT_IDLE);
    ck_assert_int_eq(duel.ending, ENDING_CATCH);
    ck_assert_int_eq(duel.arena.fuel_count, 2);
}

TEST(bully_runs_into_a_leader_that_sits_still_and_keeps_off_one_that_drifts)
{
#define TAUNT "red 0.3 0.5\nblue 0.7 0.3\nblue-fuel 1\n"
    start_typed(TAUNT);
    play_until(600, &DUEL_BULLY, &PILOT_IDLE);
    ck_assert_int_eq(duel_winner(&duel), BLUE);

    start_typed(TAUNT "blue-velocity 0 0.03\n");
    play_until(600, &DUEL_BULLY, &PILOT_IDLE);
    ck_assert_int_eq(duel.ending, ENDING_NONE);
}

TEST(each_style_pilot_catches_idle_in_every_built_in_arena)
{
    for (int i = 0; assets_at("arenas", i); i++) {
        Arena layout;
        Error error;
        ck_assert(arena_read(&layout, *assets_at("arenas", i), &error));
        for (int k = 0; k < STYLE_PILOT_COUNT; k++) {
            side = (i + k) % SIDES;
            start(1, &layout);
            play_until(DUEL_TICKS, STYLE_PILOTS[k], &PILOT_IDLE);
            REQUIRE(duel_winner(&duel) == side, "%s in %s", STYLE_PILOTS[k]->name,
                    assets_at("arenas", i)->name);
        }
    }
}

TEST(no_style_pilot_crashes_in_arenas_of_any_make)
{
    static const int counts[][2] = {{0, 0}, {0, 12}, {1, 40}, {64, 0}, {20, 30}};
    Rng rng = {3};
    for (int i = 0; i < COUNT_OF(counts) * STYLE_PILOT_COUNT; i++) {
        const int *count = counts[i / STYLE_PILOT_COUNT];
        Arena layout = {.fuel_count = count[0], .mine_count = count[1], .vanish = VANISH_NEAREST};
        for (int k = 0; k < ARENA_CAPACITY; k++) { /* some fuel lies in mines, or on walls */
            layout.fuel[k] = rng_point(&rng, 0, 1);
            layout.mines[k] = rng_point(&rng, 0.15, 0.85);
        }
        side = rng_below(&rng, SIDES);
        layout.starts[side].body.vel = vec(0, 0.1);
        layout.starts[rng_below(&rng, SIDES)].fuel = rng_below(&rng, 4);
        start(1, &layout);
        play_until(900, STYLE_PILOTS[i % STYLE_PILOT_COUNT], &DUEL_ROOKIE);
        REQUIRE(!duel.balls[side].crashed, "arena %d", i);
    }
}

TEST(style_pilots_go_on_exactly_from_a_save_in_mid_route)
{
    Session sessions[2] = {sample_session(&DUEL_GAME, (Setup){.seed = 3}, "guard:bully", "lurker")};
    Buffer text = {0};
    Error error;
    for (int tick = 0; tick < 122; tick++)
        sample_step(&sessions[0], &(Rng){0});
    ck_assert_int_gt(((const StyleMemory *)sessions[0].seats[RED].memory)->route.count, 0);
    save_write(&sessions[0], &text);
    MUST(save_read(&sessions[1], file_source("copy", &text), &error));
    buffer_free(&text);
    for (int tick = 0; tick < 600; tick++)
        for (int i = 0; i < COUNT_OF(sessions); i++)
            sample_step(&sessions[i], &(Rng){0});
    ck_assert_uint_eq(sample_hash(&sessions[1]), sample_hash(&sessions[0]));
    session_close(&sessions[0]);
    session_close(&sessions[1]);
}

TEST(a_style_pilot_goes_on_from_a_save_whose_memory_is_lost)
{
    for (int k = 0; k < STYLE_PILOT_COUNT; k++) {
        start(5, NULL);
        play_until(333, STYLE_PILOTS[k], &PILOT_IDLE);
        memory = (StyleMemory){0};
        play_until(DUEL_TICKS, STYLE_PILOTS[k], &PILOT_IDLE);
        REQUIRE(duel_winner(&duel) == side, "%s", STYLE_PILOTS[k]->name);
    }
}

TEST(a_style_pilot_brings_nothing_from_the_round_before)
{
    start(2, NULL);
    play_until(300, &DUEL_BULLY, &PILOT_IDLE);
    const uint64_t fresh = duel_hash();
    duel_start(&duel, 2, NULL, 0);
    play_until(300, &DUEL_BULLY, &PILOT_IDLE);
    ck_assert_uint_eq(duel_hash(), fresh);
}

/* The missions' solutions are valid only while these hashes stay the same. */
TEST(the_style_pilots_keep_their_pinned_hashes)
{
    static const uint64_t hashes[] = {10362130085987744456U, 7820226063451678105U,
                                      11721509018377875243U, 7137583318956541985U};
    for (int k = 0; k < STYLE_PILOT_COUNT; k++) {
        start(7, NULL);
        play_until(DUEL_TICKS, STYLE_PILOTS[k], &DUEL_CLASSIC);
        ck_assert_uint_eq(duel_hash(), hashes[k]);
    }
}
