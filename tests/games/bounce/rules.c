#include "games/bounce/bounce.h"

#include "engine/rng.h"
#include "games/assets.h"
#include "games/bounce/controls.h"
#include "games/bounce/rules.h"
#include "store/game_lines.h"
#include "store/sample.h"
#include "support/test.h"

#include <float.h>

static Bounce bounce;
static BounceControls controls;
static int revision = 2;

static void open_source(const Source *source)
{
    Error error;
    controls = (BounceControls){0};
    REQUIRE(BOUNCE_GAME.start(&bounce, &(Setup){.map = source}, &error), "%s", error.message);
}

static void open_text(const char *text)
{
    open_source(&(Source){"some/where/lob.level", text, strlen(text)});
}

static void give(Input input)
{
    BOUNCE_CONTROLS.input(&controls, &bounce, 0, input);
}

static void tap(BounceAction action)
{
    give((Input){INPUT_TAP, (int)action});
}

static void point(InputKind kind, double x, double y)
{
    give((Input){kind, .point = {x, y}});
}

static void step(Command command)
{
    BOUNCE_GAME.step(&bounce, &command, revision);
}

static void run(int ticks)
{
    for (int i = 0; i < ticks; i++)
        step(BOUNCE_CONTROLS.command(&controls, &bounce, 0, false));
}

static void settle(void)
{
    for (int tick = 0; !BOUNCE_CONTROLS.resting(&controls, &bounce); tick++) {
        REQUIRE(tick < 2 * BOUNCE_MAX_THROW_TICKS, "the game never rests");
        run(1);
    }
}

static void throw_by_keys(Shot shot)
{
    for (int taps = 0; bounce_controls_shot(&controls).angle != shot.angle; taps++) {
        REQUIRE(taps < 360, "the keys cannot aim at %d", shot.angle);
        tap(BOUNCE_ACTION_LEFT);
    }
    for (int taps = 0; bounce_controls_shot(&controls).power != shot.power; taps++) {
        REQUIRE(taps < 100, "the keys cannot give power %d", shot.power);
        tap(bounce_controls_shot(&controls).power < shot.power ? BOUNCE_ACTION_HARDER
                                                               : BOUNCE_ACTION_SOFTER);
    }
    tap(BOUNCE_ACTION_THROW);
    settle();
}

TEST(the_keys_make_par_on_every_level_and_enter_leads_round_them_all)
{
    ck_assert_int_ge(level_built_in_count(), 12);
    open_source(assets_at(LEVEL_FOLDER, 0));
    for (int i = 0; i < level_built_in_count(); i++) {
        const Source *source = assets_at(LEVEL_FOLDER, i);
        LevelFile file;
        Error error;
        ck_assert(level_read(&file, *source, &error));
        for (int j = 0; j < file.solution_count; j++)
            throw_by_keys(file.solution[j]);
        const Outcome outcome = BOUNCE_GAME.outcome(&bounce);
        ck_assert_msg(BOUNCE_GAME.over(&bounce), "%s is not solved", source->name);
        ck_assert_str_eq(outcome.board, source->name);
        ck_assert_int_eq(outcome.score, file.solution_count);
        ck_assert_int_le(outcome.score, BOUNCE_GAME.maps->par(*source));
        Setup next = {0};
        ck_assert(BOUNCE_GAME.next_setup(&bounce, &(Command){.buttons = BUTTON_AGAIN}, &next));
        open_source(next.map);
    }
    ck_assert_int_eq(bounce.number, 1);
}

TEST(a_mine_costs_a_throw_and_puts_the_ball_back_where_it_was_thrown)
{
    open_text("mine 0.8 0.02\nfuel 0.6 0.02\nfuel 0.5 0.9");
    throw_by_keys((Shot){0, 10});
    const Vec throw_start = bounce.ball.pos;
    ck_assert_double_gt(throw_start.x, 0.2);
    throw_by_keys((Shot){0, 50});
    ck_assert_int_eq(bounce.throws, 3);
    ck_assert_int_eq(bounce_fuel_left(&bounce), 1);
    ASSERT_VEC(bounce.ball.pos, throw_start.x, throw_start.y, 0);
    tap(BOUNCE_ACTION_RESTART);
    settle();
    ck_assert(bounce.throws == 0 && bounce_fuel_left(&bounce) == 2 && bounce.ball.pos.x == 0.1);
}

TEST(fuel_and_mines_are_touched_between_the_ends_of_a_tick)
{
    const Command fast = {{6, 0}, .buttons = BOUNCE_THROW};
    open_text("gravity 0\nstart 0.5 0.5\nfuel 0.53 0.539");
    bounce_step(&bounce, fast);
    ck_assert(bounce_cleared(&bounce));
    open_text("gravity 0\nstart 0.5 0.5\nfuel 0 0\nmine 0.53 0.569");
    bounce_step(&bounce, fast);
    ck_assert_int_eq(bounce.put_back_cause, PUT_BACK_MINE);
    /* This tick ends where it began, by way of the wall. */
    open_text("gravity 0\nrestitution 1\nstart 0.95 0.5\nfuel 1 0.5");
    bounce_step(&bounce, fast);
    ck_assert(bounce_cleared(&bounce));
}

TEST(a_throw_that_never_settles_is_put_back_and_cannot_be_steered)
{
    open_text("restitution 1\nfriction 0\nfuel 0.5 0.95");
    tap(BOUNCE_ACTION_THROW);
    run(10);
    tap(BOUNCE_ACTION_THROW);
    tap(BOUNCE_ACTION_LESS_RESTITUTION);
    settle();
    ck_assert(bounce.put_back_cause == PUT_BACK_TIMEOUT && bounce.throws == 1);
    ck_assert(bounce.level.physics.restitution == 1);
    ASSERT_VEC(bounce.ball.pos, 0.1, BALLISTIC_LOW, 0);
}

TEST(in_a_level_the_mouse_aims_and_never_carries)
{
    open_text("fuel 0.1 0.9");
    bounce_step(&bounce, (Command){{0.1, 0.9}, .buttons = BOUNCE_HOLD});
    point(INPUT_POINT_DOWN, 0.1, 0.9);
    run(5);
    point(INPUT_POINT_UP, 0.1, 0.9);
    settle();
    ck_assert(bounce.throws == 0 && bounce.ball.pos.y == BALLISTIC_LOW);
    point(INPUT_POINT_DOWN, 0.1, 0.02);
    point(INPUT_POINT_UP, 0.1, 0.58);
    ck_assert(controls.shot.angle == 90 && controls.shot.power == 80);
    settle();
    ck_assert(bounce_cleared(&bounce));
}

TEST(in_the_sandbox_the_ball_leaves_at_the_speed_of_the_hand)
{
    open_source(NULL);
    point(INPUT_POINT_DOWN, 0.2, 0.5);
    settle();
    ASSERT_VEC(bounce.ball.pos, 0.2, 0.5, 0);
    for (int tick = 1; tick <= 20; tick++) {
        run(1);
        point(tick < 20 ? INPUT_POINT_MOVE : INPUT_POINT_UP, 0.2 + 0.02 * tick, 0.5);
    }
    run(2);
    ASSERT_VEC(bounce.ball.vel, 2, -0.03, 1e-9);
    point(INPUT_POINT_DOWN, 0.2, 0.5);
    point(INPUT_POINT_MOVE, 0.7, 0.5);
    settle();
    point(INPUT_POINT_UP, 0.7, 0.5);
    settle();
    ASSERT_VEC(bounce.ball.pos, 0.7, BALLISTIC_LOW, 0);
}

TEST(every_tap_on_the_sandbox_dials_counts_up_to_their_ends)
{
    const Physics *physics = &bounce.level.physics;
    open_source(NULL);
    for (int i = 0; i < 7; i++) {
        tap(BOUNCE_ACTION_LESS_GRAVITY);
        tap(BOUNCE_ACTION_MORE_RESTITUTION);
        tap(BOUNCE_ACTION_MORE_FRICTION);
    }
    run(21);
    ck_assert(physics->gravity == 0 && physics->restitution == 1 && physics->friction == 0.24);
}

TEST(a_level_of_ones_own_has_its_own_board_and_repeats)
{
    open_text("fuel 0.1 0.03");
    const Outcome first = BOUNCE_GAME.outcome(&bounce);
    ASSERT_CONTAINS(first.board, "lob-");
    open_text("# the same\r\nFUEL\t.1 0,03\r\nsolution 3 4");
    ck_assert_str_eq(BOUNCE_GAME.outcome(&bounce).board, first.board);
    open_text("fuel 0.1 0.04");
    ck_assert_str_ne(BOUNCE_GAME.outcome(&bounce).board, first.board);
    tap(BOUNCE_ACTION_NEXT);
    throw_by_keys((Shot){90, 10});
    ck_assert(bounce_cleared(&bounce));
    step((Command){.buttons = BUTTON_AGAIN});
    ck_assert(bounce_is_own_level(&bounce) && bounce_fuel_left(&bounce) == 1);
}

TEST(a_bad_level_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"par 2", "no fuel"},
        {"fuel 0.5 0.5\nmine 0.1 0.05", "starts on mine 1"},
        {"fuel 0.5 0.5\nrestitution 1.1", "bad:2:"},
        {"fuel 0.5 0.5\nice 0.2 0.3 0.2 0.3\n", "bad:2: this `ice` has no length"},
        {"glue 0 1 1 1\nglue 0.1 0 0.1 1\nfuel 0.5 0.5",
         "bad:2: this `glue` cuts through the ball"},
        {"bumper 0.1 0.08\nfuel 0.5 0.5", "bad:1: this `bumper` cuts through the ball"},
        {"platform 0.2 0.3 0.4", "bad:1: `platform` has 3 values; expected 4"},
        {"spring 0.2 0.3 0.4 1.5", "bad:1:"},
        {"spaceballs-level 3\nfuel 0.5 0.5", "bad:1:"},
        {"start 0 0", "bad:1:"},
        {"spaceballs-arena 1\nfuel 0.5 0.5", "arena"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Source bad = {"bad", cases[i][0], strlen(cases[i][0])};
        Error error;
        ck_assert(!BOUNCE_GAME.start(&bounce, &(Setup){.map = &bad}, &error));
        ASSERT_CONTAINS(error.message, cases[i][1]);
    }
}

static void reload(const SchemaLine *schema, void *data, size_t size)
{
    const uint64_t hash = schema_hash(schema, data, revision);
    Buffer text = {0};
    Reader reader;
    Error error;
    schema_write(schema, data, &text);
    memset(data, 0, size);
    reader_start(&reader, (Source){"save", text.data, text.size}, &error);
    reader.version = GAME_FORMAT_VERSION;
    REQUIRE(schema_read(schema, data, &reader), "%s", error.message);
    REQUIRE(schema_hash(schema, data, revision) == hash, "changed on the way");
    buffer_free(&text);
}

TEST(wild_play_stays_within_what_a_save_holds_and_ends_in_a_pinned_state)
{
    Rng rng = {9};
    uint64_t hashes = 0;
    revision = 1;
    open_source(NULL);
    for (int i = 0; i < 1500; i++) {
        Input input = {.kind = (InputKind)rng_below(&rng, INPUT_KIND_COUNT)};
        input.action = rng_below(&rng, game_action_count(&BOUNCE_GAME));
        input.point = rng_point(&rng, 0, 1);
        give(input);
        run(rng_below(&rng, 30));
        if (i % 20 == 0) {
            Command wild = {.thrust = vec_scale(rng_direction(&rng), DBL_MAX)};
            wild.buttons = rng_below(&rng, BUTTON_ALL + 1);
            step(wild);
        }
        reload(BOUNCE_SCHEMA, &bounce, sizeof bounce);
        reload(BOUNCE_CONTROLS.schema, &controls, sizeof controls);
        hashes += schema_hash(BOUNCE_SCHEMA, &bounce, 1);
    }
    ck_assert_uint_eq(hashes, 3669402182719961846U);
}

/* Gives every number one of the ends of its range, or a value between them. */
TEST(any_state_that_a_save_can_hold_steps_and_draws)
{
    static Scene scene;
    const View view = {.seats = {{.controls = &controls}}, .row_height = 0.05};
    Rng rng = {2};
    for (int i = 0; i < 200; i++) {
        bounce = (Bounce){0};
        controls = (BounceControls){0};
        sample_scramble(BOUNCE_SCHEMA, &bounce, &rng);
        sample_scramble(BOUNCE_CONTROLS.schema, &controls, &rng);
        scene_clear(&scene);
        BOUNCE_GAME.draw(&bounce, &view, &scene);
        for (int j = 0; j < scene.shape_count; j++)
            REQUIRE(isfinite(vec_length(scene.shapes[j].at)), "a shape is nowhere");
        run(5);
        reload(BOUNCE_SCHEMA, &bounce, sizeof bounce);
        reload(BOUNCE_CONTROLS.schema, &controls, sizeof controls);
    }
}

TEST(a_level_takes_punctuation_and_warns_of_fuel_in_a_mine)
{
    static const char text[] = "gravity = 2,5\nfuel (0.5, 0.5)\nmine 0.5,0.51\nsolution 45,80\n";
    const Source source = {"my.level", text, sizeof text - 1};
    LevelFile file;
    Warnings warnings = {0};
    Error error;
    REQUIRE(level_read(&file, source, &error), "%s", error.message);
    ck_assert(file.level.physics.gravity == 2.5 && file.solution[0].power == 80);
    BOUNCE_GAME.maps->review(source, &warnings);
    ck_assert_int_eq(warnings.count, 1);
    ASSERT_CONTAINS(warnings.first[0].message, "my.level:2: this fuel is inside a mine");
}
