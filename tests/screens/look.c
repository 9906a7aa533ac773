/* Whole screens in the rich look, and the ceremony round a game. */
#include "games/assets.h"
#include "games/duel/arena.h"
#include "games/registry.h"
#include "support/console.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/game/local_game.h"

static const char NEAR[] = "fuel 0.6 0.1\n";

static ScreenStack *stack;
static Canvas canvas;

static void open_rich(ColorDepth depth)
{
    stack = console_open(80, 24);
    stack->app.features.claimed = stack->app.features.described = depth;
}

static void finish(void)
{
    canvas_free(&canvas);
    console_close(stack);
}

static int count_of(const char *part)
{
    int count = 0;
    for (const char *at = console_text(stack); (at = strstr(at, part)); at++)
        count++;
    return count;
}

static int painted_cells(Rect area)
{
    int count = 0;
    stack_draw(stack, &canvas);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            count += canvas_at(&canvas, x, y)->back != COLOR_DEFAULT;
    return count;
}

static void play_to_the_hunt(void)
{
    const Source arena = {"near", NEAR, sizeof NEAR - 1};
    console_play(stack, registry_game_with(CAPABILITY_LADDER), (Setup){.map = &arena}, "you",
                 "idle");
    console_keys(stack, "tab");
    console_await(stack, "HUNTING", 20);
}

static void play_to_the_catch(void)
{
    play_to_the_hunt();
    console_keys(stack, "tab");
    console_await(stack, "YOU WIN", 20);
}

TEST(each_game_looks_right_in_the_rich_look)
{
    open_rich(DEPTH_256);
    console_play(stack, registry_game_with(CAPABILITY_LADDER), (Setup){.seed = 4711}, "classic",
                 "rookie");
    console_wait(stack, 5);
    console_snapshot(stack, "rich-duel");
    console_play(stack, registry_find("asteroids"), (Setup){.seed = 2}, "gunner", NULL);
    console_wait(stack, 1.5);
    console_snapshot(stack, "rich-asteroids");
    finish();
}

TEST(only_the_arena_and_the_title_are_painted)
{
    const Rect window = {0, 0, 80, 24};
    open_rich(DEPTH_RGB);
    console_menu(stack);
    ck_assert_int_eq(painted_cells(window), 80 * 24);
    console_keys(stack, "enter");
    const Rect arena = app_layout(&stack->app).arena;
    ck_assert_int_eq(painted_cells(arena), arena.width * arena.height);
    ck_assert_int_eq(painted_cells(window), arena.width * arena.height);
    app_set_theme(&stack->app, "clear");
    ck_assert_int_lt(painted_cells(window), 12 * 8); /* the insides of the mines */
    app_set(&stack->app, SETTING_LOOK, LOOK_LEAN);
    app_set_theme(&stack->app, "default");
    ck_assert_int_eq(painted_cells(window), 0);
    finish();
}

TEST(the_countdown_hides_no_fuel_and_neither_ball)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        open_rich(seed % 2 ? DEPTH_RGB : DEPTH_NONE);
        console_play(stack, registry_game_with(CAPABILITY_LADDER), (Setup){.seed = seed}, "you",
                     "idle");
        console_wait(stack, 0.7 * (double)(seed % 3));
        /* One of each is in the advice, and each ball is in its panel. */
        REQUIRE(count_of("◆") + count_of("◈") == ARENA_FUEL + 1 && count_of("●") == 3 &&
                    count_of("○") == 3 && count_of("ready in") == 1,
                "%s", console_text(stack));
        finish();
    }
}

TEST(the_prey_is_marked_and_the_frame_takes_the_hunters_colour)
{
    open_rich(DEPTH_256);
    play_to_the_hunt();
    ASSERT_CONTAINS(console_text(stack), "◖○");
    stack_draw(stack, &canvas);
    const Rect arena = app_layout(&stack->app).arena;
    const Cell *frame = canvas_at(&canvas, arena.x - 1, arena.y);
    ck_assert_uint_eq(frame->fore, palette_ink(&canvas.look->palette, frame->back, ROLE_RED, 1));
    finish();
}

TEST(only_the_mine_that_the_ball_is_flying_at_is_lit)
{
    static const char text[] = "red 0.2 0.5\nfuel 0.5 0.9\nmine 0.4 0.5\nmine 0.2 0.25\n";
    const Source arena = {"two", text, sizeof text - 1};
    int lit_frames = 0;
    open_rich(DEPTH_256);
    const Scene *scene = &stack->app.scene;
    console_play(stack, registry_game_with(CAPABILITY_LADDER), (Setup){.map = &arena}, "you",
                 "idle");
    console_keys(stack, "right");
    for (int i = 0; i < 20; i++) {
        console_wait(stack, 0.25);
        stack_draw(stack, &canvas);
        for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count;
             shape++) {
            const bool lit = shape->kind == SHAPE_SPHERE && shape->badge == BADGE_HUNTER;
            REQUIRE(!lit || (i > 0 && shape->at.x == 0.4), "frame %d", i);
            lit_frames += lit;
        }
    }
    ck_assert_int_gt(lit_frames, 0);
    finish();
}

TEST(a_catch_is_shown_again_slowly_and_then_all_is_still)
{
    open_rich(DEPTH_256);
    play_to_the_catch();
    console_await(stack, "slow motion", 2);
    console_wait(stack, 2);
    console_snapshot(stack, "rich-slow-motion");
    ck_assert(!console_wait(stack, 3));
    ck_assert_int_eq(count_of("slow motion"), 0);
    finish();
}

TEST(any_key_skips_the_slow_replay_and_enter_goes_on)
{
    static const char *const keys[] = {"x", "enter"};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        open_rich(DEPTH_NONE);
        play_to_the_catch();
        console_await(stack, "slow motion", 2);
        console_keys(stack, keys[i]);
        console_wait(stack, 0.5);
        ck_assert_int_eq(count_of("slow motion"), 0);
        ck_assert_int_eq(count_of("ready in"), i);
        finish();
    }
}

TEST(with_motion_off_the_picture_stands_still_after_a_catch)
{
    open_rich(DEPTH_RGB);
    app_set(&stack->app, SETTING_MOTION, false);
    play_to_the_catch();
    stack_draw(stack, &canvas);
    for (int i = 0; i < 30; i++) {
        Canvas later = {0};
        console_wait(stack, 0.1);
        stack_draw(stack, &later);
        for (int at = 0; at < 80 * 24; at++)
            REQUIRE(later.cells[at].code == canvas.cells[at].code &&
                        later.cells[at].back == canvas.cells[at].back,
                    "cell %d", at);
        canvas_free(&later);
    }
    finish();
}

TEST(the_bell_rings_only_if_it_is_on)
{
    for (int on = 0; on <= 1; on++) {
        open_rich(DEPTH_NONE);
        app_set(&stack->app, SETTING_BELL, on);
        play_to_the_catch();
        stack_draw(stack, &canvas);
        ck_assert_int_eq(canvas.bell, on);
        finish();
    }
}

static void assert_only_ascii_and_braille(const char *screen)
{
    stack->app.features.wide = true;
    console_wait(stack, 3);
    for (const char *c = console_text(stack); *c;) {
        const uint32_t code = utf8_next(&c);
        REQUIRE(code <= '~' || code >> 8 == 0x28, "U+%04X in %s", code, screen);
    }
    stack->app.features.wide = false; /* console_select() looks for the usual mark */
}

TEST(where_ambiguous_characters_are_wide_every_screen_has_only_ascii_and_braille)
{
    static const char *const rows[] = {"Duel",  "Asteroids", "Bounce",
                                       "Melee", "Campaign",  "Settings"};
    for (int i = 0; i < COUNT_OF(rows) + DAILY_KIND_COUNT; i++) {
        const char *row = i < COUNT_OF(rows) ? rows[i] : "Daily";
        console_calendar = 1835395200.0 + 86400 * i;
        open_rich(DEPTH_RGB);
        console_menu(stack);
        console_select(stack, row);
        assert_only_ascii_and_braille("the menu");
        console_keys(stack, "enter");
        assert_only_ascii_and_braille(row);
        console_keys(stack, "?");
        assert_only_ascii_and_braille("the help");
        finish();
    }
}

static void assert_shows(const char *screen, const char *text)
{
    char trimmed[SCENE_TEXT_SIZE];
    int length = (int)strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    utf8_format(trimmed, sizeof trimmed, "%.*s", length, text);
    REQUIRE(strstr(screen, trimmed), "with cells of 1:%.2f, `%s` is cut in\n%s",
            stack->app.look.cell_aspect, trimmed, screen);
}

/* A panel wraps an instruction anew, so only its words stay whole. */
static void assert_shows_words(const char *screen, const char *text)
{
    for (const char *word = text; *word; word += strspn(word, " ")) {
        char copy[SCENE_TEXT_SIZE];
        utf8_format(copy, sizeof copy, "%.*s", (int)strcspn(word, " "), word);
        assert_shows(screen, copy);
        word += strlen(copy);
    }
}

static void assert_shows_panel(const char *screen, const Panel *panel)
{
    for (const PanelLine *line = panel->lines; line < panel->lines + panel->count; line++) {
        if (line->minor && !stack->app.scene.at_rest && !stack->app.scene.headline[0])
            continue;
        assert_shows(screen, line->name ? line->name : "");
        assert_shows(screen, line->caption.text);
    }
    assert_shows(screen, panel->footer.text);
}

/* Tries cells from square to three times as high as wide, which is all that terminal_size() gives.
 */
static void assert_no_text_is_cut(void)
{
    const Scene *scene = &stack->app.scene;
    const int cell_width = 18; /* in pixels: 9x19 is among the shapes */
    for (int cell_height = cell_width; cell_height <= 3 * cell_width; cell_height++) {
        stack->app.look.cell_aspect = (double)cell_height / cell_width;
        const char *screen = console_text(stack);
        ck_assert_int_gt(scene->left.count + scene->right.count, 0);
        for (int i = 0; i < scene->choice.count; i++)
            assert_shows(screen, scene->choice.cards[i].name.text);
        if (scene->choice.count == 0) { /* cards take the place of the panels */
            assert_shows_panel(screen, &scene->left);
            assert_shows_panel(screen, &scene->right);
        }
        assert_shows(screen, scene->title.text);
        assert_shows(screen, scene->banner_count == 0 ? scene->advice.text : "");
        for (int i = 0; i < scene->banner_count; i++)
            (scene->banner_instructs ? assert_shows_words : assert_shows)(screen,
                                                                          scene->banner[i].text);
    }
}

/* Checks the opening screen, the running game and the pause. */
static void play_at_every_cell_shape(void)
{
    assert_no_text_is_cut();
    console_keys(stack, "up");
    console_wait(stack, 4);
    assert_no_text_is_cut();
    console_keys(stack, "p");
    if (strstr(console_text(stack), "PAUSED"))
        assert_no_text_is_cut();
    finish();
}

TEST(no_text_of_a_game_or_the_daily_is_cut_at_any_cell_shape)
{
    for (int i = 0; GAMES[i]; i++) {
        open_rich(DEPTH_256);
        console_menu(stack);
        console_select(stack, GAMES[i]->title);
        console_keys(stack,
                     GAMES[i]->voyage ? "down right enter" : "enter"); /* the default rules */
        play_at_every_cell_shape();
    }
    for (int day = 0; day < DAILY_KIND_COUNT; day++) {
        console_calendar = 1835395200.0 + 86400 * day;
        open_rich(DEPTH_256);
        console_menu(stack);
        console_choose(stack, "Daily");
        play_at_every_cell_shape();
    }
}

TEST(no_text_of_a_mission_is_cut_at_any_cell_shape)
{
    ck_assert_ptr_nonnull(assets_at("missions", 0));
    for (int i = 0; assets_at("missions", i); i++) {
        Error error;
        open_rich(DEPTH_NONE);
        const Screen screen = mission_file_screen(&stack->app, *assets_at("missions", i), &error);
        REQUIRE(stack_push(stack, screen), "%s", error.message);
        play_at_every_cell_shape();
    }
}

TEST(the_title_has_its_name_its_rows_and_its_keys_at_every_size)
{
    open_rich(DEPTH_256);
    console_menu(stack);
    for (int width = LAYOUT_MIN_WIDTH; width < 240; width += 7) {
        for (int height = LAYOUT_MIN_HEIGHT; height < 70; height += 5) {
            stack_resize(stack, width, height);
            const char *text = console_text(stack);
            const char *row = strstr(text, "▸ Duel");
            const char *name = strstr(text, "S P A C E") ? text : strstr(text, "█");
            REQUIRE(row && name && name < row && strstr(text, "enter play"), "at %dx%d", width,
                    height);
        }
    }
    finish();
}
