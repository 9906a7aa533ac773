/* The built-in levels, and what levels with terrain add to the rules. */
#include "engine/rng.h"
#include "games/assets.h"
#include "games/bounce/bounce.h"
#include "games/bounce/controls.h"
#include "games/bounce/throws.h"
#include "games/goal.h"
#include "os/file.h"
#include "support/test.h"

#include <stdlib.h>

static Bounce bounce;

static void open_source(const Source *source)
{
    Error error;
    REQUIRE(BOUNCE_GAME.start(&bounce, &(Setup){.map = source}, &error), "%s", error.message);
}

static void open_text(const char *text)
{
    open_source(&(Source){"own.level", text, strlen(text)});
}

/* Counts the slips that the throw forgives. Without terrain there is only the floor to land on, so
 * the landing place is ignored. */
static int forgiven_slips(const Bounce *before, Shot shot, Landing meant)
{
    int forgiven = 0;
    for (int slip = 0; slip < THROW_SLIPS; slip++) {
        Bounce trial = *before;
        throw_play(&trial, throw_slip(shot, slip));
        Landing slipped = throw_landing(&trial);
        if (terrain_is_empty(&trial.level.terrain))
            slipped.place = meant.place;
        forgiven += throw_forgives(meant, slipped);
    }
    return forgiven;
}

TEST(no_throw_of_a_solution_is_a_fluke)
{
    for (int i = 0; i < level_built_in_count(); i++) {
        const Source *source = assets_at(LEVEL_FOLDER, i);
        LevelFile file;
        Warnings warnings = {0};
        Error error;
        ck_assert(level_read(&file, *source, &error));
        BOUNCE_GAME.maps->review(*source, &warnings);
        ck_assert_int_eq(warnings.count, 0);
        open_source(source);
        for (int j = 0; j < file.solution_count; j++) {
            const Bounce before = bounce;
            throw_play(&bounce, file.solution[j]);
            const int forgiven = forgiven_slips(&before, file.solution[j], throw_landing(&bounce));
            ck_assert_msg(forgiven >= (terrain_is_empty(&file.level.terrain) ? 3 : 5),
                          "throw %d of %s forgives %d slips", j + 1, source->name, forgiven);
        }
    }
}

static bool offers_restart(void)
{
    static Scene scene;
    const BounceControls controls = {0};
    scene_clear(&scene);
    BOUNCE_GAME.draw(&bounce, &(View){.seats = {{.controls = &controls}}}, &scene);
    return strstr(scene.advice.text, "{retry}") != NULL;
}

/* A ball that is stuck makes only throws that take nothing, wherever it lies. */
TEST(a_restart_is_offered_after_every_useless_throw_and_never_while_all_goes_well)
{
    Rng rng = {1};
    for (int i = 0; i < level_built_in_count(); i++) {
        open_source(assets_at(LEVEL_FOLDER, i));
        ck_assert(!offers_restart());
        while (!bounce_cleared(&bounce) && bounce.throws <= bounce.level.par) {
            const uint64_t taken = bounce.taken;
            const int angle = rng_below(&rng, 180);
            throw_play(&bounce, (Shot){angle, 1 + rng_below(&rng, SHOT_FULL_POWER)});
            const bool useless = bounce.taken == taken || bounce.put_back_cause == PUT_BACK_MINE;
            const bool par_is_gone = bounce.throws >= bounce.level.par;
            ck_assert(offers_restart() == (!bounce_cleared(&bounce) && (useless || par_is_gone)));
        }
    }
}

TEST(a_level_of_format_2_opens)
{
    const Terrain *terrain = &bounce.level.terrain;
    Buffer text = {0};
    Error error;
    REQUIRE(file_read(SOURCE_ROOT "/tests/fixtures/v2.level", &text, &error), "%s", error.message);
    open_text(buffer_text(&text));
    for (Surface surface = SURFACE_PLAIN; surface <= SURFACE_BUMPER; surface++)
        ck_assert_int_eq(terrain_count(terrain, surface), surface == SURFACE_STICKY ? 2 : 1);
    ASSERT_VEC(terrain->platforms[SURFACE_SPRINGY][0].to, 0.75, 0.375, 0);
    ASSERT_VEC(terrain->bumpers[0], 0.625, 0.75, 0);
    ck_assert(bounce.level.preview == 0.75);
    throw_play(&bounce, (Shot){90, 50});
    ck_assert(bounce_cleared(&bounce));
    buffer_free(&text);
}

TEST(terrain_gives_a_level_of_ones_own_another_board)
{
    open_text("fuel 0.5 0.5\nice 0.2 0.3 0.4 0.3");
    const Outcome icy = BOUNCE_GAME.outcome(&bounce);
    open_text("fuel 0.5 0.5\nglue 0.2 0.3 0.4 0.3");
    ck_assert_str_ne(BOUNCE_GAME.outcome(&bounce).board, icy.board);
}

TEST(the_next_throw_starts_from_the_ledge_and_a_mine_puts_the_ball_back_there)
{
    open_text("start 0.3 0.8\nplatform 0.2 0.5 0.4 0.5\nmine 0.3 0.9\nfuel 0.9 0.9");
    throw_play(&bounce, (Shot){270, 2});
    ASSERT_VEC(bounce.ball.pos, 0.3, 0.52, 1e-9);
    throw_play(&bounce, (Shot){90, 100});
    ck_assert_int_eq(bounce.put_back_cause, PUT_BACK_MINE);
    ASSERT_VEC(bounce.ball.pos, 0.3, 0.52, 1e-9);
}

static bool holds(const char *text)
{
    MissionGoal goal = {0};
    Error error;
    REQUIRE(goal_parse(&goal, &BOUNCE_GAME, text, &error), "%s", error.message);
    return goal_holds(&goal, &bounce, &(PlayCounts){0});
}

TEST(the_counters_follow_a_throw_and_a_restart_clears_them)
{
    /* The ball goes up to the bumper, down to the spring, and from there aside to the glue. */
    open_text("start 0.5 0.6\nbumper 0.5 0.8\nspring 0.4 0.4 0.6 0.2\nglue 1 0 1 1\n"
              "fuel 0.5 0.5\nfuel 0.5 0.7\nfuel 0.1 0.9");
    throw_play(&bounce, (Shot){90, 40});
    ck_assert(holds("bumpers at least 1, springs at least 1, glue at least 1"));
    ck_assert(holds("bumpers at most 1, springs at most 1, glue at most 1"));
    ck_assert(holds("haul at least 2, fuel at least 2, fuel-left at most 1"));
    ck_assert(holds("bounces none, mines none, landings at least 1"));
    bounce_step(&bounce, (Command){.buttons = BOUNCE_RESTART});
    ck_assert(holds("bumpers none, haul none, throws none"));
}

TEST(the_pilot_clears_most_levels)
{
    void *memory = calloc(1, BOUNCE_LOBBER.memory_size);
    int cleared = 0;
    for (int i = 0; i < level_built_in_count(); i++) {
        open_source(assets_at(LEVEL_FOLDER, i));
        while (!bounce_cleared(&bounce) && bounce.throws < 20)
            bounce_step(&bounce, BOUNCE_LOBBER.fly(memory, &bounce, 0));
        cleared += bounce_cleared(&bounce);
    }
    ck_assert_int_ge(3 * cleared, 2 * level_built_in_count());
    free(memory);
}

TEST(throws_through_terrain_end_in_a_pinned_state)
{
    uint64_t hashes = 0;
    open_text("platform 0.1 0.3 0.4 0.25\nice 0.5 0.1 0.9 0.3\nspring 0.1 0.6 0.3 0.5\n"
              "glue 1 0.5 1 0.7\nbumper 0.6 0.6\nmine 0.9 0.9\nfuel 0.9 0.9\nrestitution 0.6");
    for (int i = 0; i < 100; i++) {
        throw_play(&bounce, (Shot){i * 39 % 360, 40 + i % 60});
        hashes += schema_hash(BOUNCE_SCHEMA, &bounce, 2);
    }
    ck_assert_uint_eq(hashes, 17357719447289339706U);
}

TEST(a_bumper_flashes_where_it_stands_when_it_is_hit)
{
    Effects effects = {0};
    open_text("start 0.5 0.5\nbumper 0.2 0.2\nbumper 0.5 0.58\nfuel 0.9 0.9");
    const Bounce before = bounce;
    bounce_step(&bounce, (Command){{0, 2}, .buttons = BOUNCE_THROW});
    BOUNCE_GAME.add_effects(&before, &bounce, &effects);
    ck_assert(effects.count == 1 && effects.running[0].kind == EFFECT_BUMP);
    ASSERT_VEC(effects.running[0].at, 0.5, 0.58, 0);
}
