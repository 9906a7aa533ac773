/* What is written round the arena, and that it stays out of it. */
#include "ui/picture/game_layout.h"
#include "games/assets.h"
#include "games/registry.h"
#include "support/console.h"
#include "support/picture.h"
#include "support/test.h"
#include "ui/game/local_game.h"
#include "ui/picture/lettering.h"

static Scene scene;

/* Compares the arena on the screen with that of the same scene without any words. */
static void assert_arena_is_clear(ScreenStack *stack)
{
    const Rect arena = app_layout(&stack->app).arena;
    Canvas whole = {0};
    Canvas bare = {&stack->app.look};
    stack_draw(stack, &whole);
    scene = stack->app.scene;
    scene_clear_banner(&scene);
    canvas_reset(&bare, whole.width, whole.height);
    game_layout_draw_arena(&bare, arena, &scene);
    for (int y = arena.y; y < arena.y + arena.height; y++)
        for (int x = arena.x; x < arena.x + arena.width; x++)
            REQUIRE(canvas_at(&whole, x, y)->code == canvas_at(&bare, x, y)->code,
                    "%d, %d is covered in\n%s", x, y, picture_text(&whole));
    canvas_free(&whole);
    canvas_free(&bare);
}

static ScreenStack *open_mission(int index, int width, int height)
{
    ScreenStack *stack = console_open(width, height);
    Error error;
    const Screen screen = mission_file_screen(&stack->app, *assets_at("missions", index), &error);
    REQUIRE(stack_push(stack, screen), "%s", error.message);
    return stack;
}

TEST(no_briefing_or_first_step_covers_the_arena_even_in_a_small_window)
{
    for (int i = 0; assets_at("missions", i); i++) {
        ScreenStack *stack = open_mission(i, 80, 24);
        assert_arena_is_clear(stack);
        ck_assert_int_gt(stack->app.scene.banner_count, 1);
        ASSERT_CONTAINS(console_text(stack), "\n space ");
        stack_resize(stack, LAYOUT_MIN_WIDTH, LAYOUT_MIN_HEIGHT);
        for (bool more = true; more; console_keys(stack, "enter")) {
            assert_arena_is_clear(stack);
            more = strstr(console_text(stack), "read on");
        }
        assert_arena_is_clear(stack);
        console_close(stack);
    }
}

TEST(a_small_window_shows_a_briefing_in_parts)
{
    ScreenStack *stack = open_mission(assets_find("missions", "the-press"), 60, 24);
    ASSERT_CONTAINS(console_text(stack), "Your gun is dead");
    ASSERT_CONTAINS(console_text(stack), "[enter] read on");
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "destroy you.");
    ASSERT_CONTAINS(console_text(stack), "Your first key starts it");
    console_keys(stack, "enter");
    ck_assert(!strstr(console_text(stack), "destroy you."));
    console_keys(stack, "r");
    ASSERT_CONTAINS(console_text(stack), "Your gun is dead");
    console_close(stack);
}

TEST(neither_a_pause_nor_a_notice_covers_the_arena)
{
    static const int sizes[][2] = {{40, 14}, {60, 24}, {80, 14}, {80, 24}, {80, 50}, {132, 44}};
    for (int game = 0; GAMES[game]; game++) {
        ScreenStack *stack = console_open(80, 24);
        console_menu(stack);
        console_choose(stack, GAMES[game]->title);
        if (!strstr(console_text(stack), "pause") && !stack->app.scene.countdown)
            console_keys(stack, "enter"); /* the first of a list of levels */
        console_text(stack);
        if (stack->app.scene.choice.count > 0) { /* cards take the place of the arena */
            console_wait(stack, 3);
            console_keys(stack, "enter");
            console_wait(stack, 0.1);
        }
        console_keys(stack, "p");
        app_notify(&stack->app, "%*s", 200, "a long notice");
        for (int i = 0; i < COUNT_OF(sizes); i++) {
            stack_resize(stack, sizes[i][0], sizes[i][1]);
            ASSERT_CONTAINS(console_text(stack), "p to go on");
            assert_arena_is_clear(stack);
        }
        console_close(stack);
    }
}

TEST(a_long_notice_is_shown_in_parts_even_while_nothing_moves)
{
    ScreenStack *stack = open_mission(0, 40, 14);
    app_notify(&stack->app, "The first part of the notice is this one, and then comes the second.");
    ASSERT_CONTAINS(console_text(stack), "The first part");
    ck_assert(!strstr(console_text(stack), "second"));
    stack_advance(stack, stack->app.now + 3);
    ck_assert(stack->app.needs_redraw);
    ASSERT_CONTAINS(console_text(stack), "comes the second.");
    console_close(stack);
}

static const char *drawn(bool ascii)
{
    Canvas *canvas = picture_blank(80, 24, ascii);
    game_layout_draw(canvas, &scene, &(LayoutHints){0});
    return picture_text(canvas);
}

TEST(the_countdown_is_large_and_beside_the_arena_in_ascii_too)
{
    scene.countdown = 2;
    ASSERT_CONTAINS(drawn(true), "|  ############\n");
    ASSERT_CONTAINS(drawn(false), "│  ████████████\n");
}

TEST(a_minor_line_waits_for_a_rest_and_moves_no_other)
{
    scene_panel(&scene.left, ROLE_PLAIN, "minor");
    scene_panel_demote(&scene.left, 0);
    scene_panel(&scene.left, ROLE_PLAIN, "major");
    scene.at_rest = true;
    const char *text = drawn(true);
    const long place = strstr(text, "major") - text;
    ASSERT_CONTAINS(text, "minor");
    scene.at_rest = false;
    text = drawn(true);
    ck_assert(!strstr(text, "minor") && strstr(text, "major") - text == place);
}

static const char *number_in_a_panel(int number)
{
    Canvas *canvas = picture_blank(15, LETTERING_ROWS, false);
    lettering_draw_number(canvas, (Rect){0, 0, 15, LETTERING_ROWS}, ROLE_PLAIN, number);
    return picture_text(canvas);
}

TEST(a_long_number_is_drawn_in_thin_digits_that_stay_apart)
{
    ck_assert_str_eq(number_in_a_panel(48509),
                     "╻ ╻┏━┓┏━╸┏━┓┏━┓\n┗━┫┣━┫┗━┓┃ ┃┗━┫\n  ╹┗━┛╺━┛┗━┛╺━┛\n");
    ck_assert_str_eq(number_in_a_panel(123670), " ┓╺┓╺┓┏╸╺┓┏┓\n ┃┏┛ ┫┣┓ ┃┃┃\n ╹┗╸╺┛┗┛ ╹┗┛\n");
    scene_panel_number(&scene.left, "score", ROLE_PLAIN, 12345678, "");
    ASSERT_CONTAINS(drawn(false), "score  12345678");
}

TEST(a_goal_has_a_hollow_star_until_it_is_earned)
{
    ScreenStack *stack = open_mission(0, 80, 24);
    ASSERT_CONTAINS(console_text(stack), "☆ in 2 keys");
    ck_assert(!strstr(console_text(stack), "★"));
    console_keys(stack, "c tab");
    console_await(stack, "step 2", 30);
    console_keys(stack, "tab");
    console_await(stack, "DONE", 30);
    ASSERT_CONTAINS(console_text(stack), "★ take 2 fuel");
    ASSERT_CONTAINS(console_text(stack), "☆ in 2 keys: 1 too many");
    console_close(stack);
}
