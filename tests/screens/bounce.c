#include "games/bounce/bounce.h"

#include "games/assets.h"
#include "store/replay.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/test.h"

static ScreenStack *open_level(int width, int height, const char *name)
{
    ScreenStack *stack = console_open(width, height);
    const Setup setup = {.map = assets_at("levels", assets_find("levels", name))};
    console_play(stack, &BOUNCE_GAME, setup, "you", NULL);
    return stack;
}

TEST(the_sandbox_sleeps_once_the_ball_is_at_rest)
{
    ScreenStack *stack = open_level(80, 24, "sandbox");
    ck_assert(console_wait(stack, 0.6));
    console_snapshot(stack, "bounce-sandbox");
    ck_assert(!console_wait(stack, 10));
    console_keys(stack, "space");
    ck_assert(console_wait(stack, 0.1));
    console_close(stack);
}

TEST(a_level_shows_its_fuel_its_mines_and_the_aim)
{
    ScreenStack *stack = open_level(80, 24, "gauntlet");
    console_keys(stack, "left left up up up up up up");
    console_snapshot(stack, "bounce-level");
    console_close(stack);
}

TEST(a_mine_is_announced_even_in_the_smallest_window)
{
    ScreenStack *stack = open_level(40, 14, "hurdle");
    console_keys(stack, "right right right right right space");
    console_await(stack, "mine: a throw lost", 2);
    console_wait(stack, 1);
    console_snapshot(stack, "bounce-40x14");
    console_close(stack);
}

TEST(enter_leads_from_a_cleared_level_to_the_next)
{
    ScreenStack *stack = open_level(80, 24, "sandbox");
    console_keys(stack, "n left left left up up up up space");
    console_await(stack, "CLEARED", 10);
    ck_assert(!console_wait(stack, 3)); /* the fireworks are over */
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "LEVEL 2 of ");
    console_close(stack);
}

TEST(each_surface_has_its_own_pattern_and_a_line_in_the_legend)
{
    ScreenStack *stack = open_level(80, 24, "finale");
    console_keys(stack, "right right right right right right right right right right right right");
    console_snapshot(stack, "bounce-surfaces");
    console_close(stack);
}

TEST(a_ball_that_hangs_in_glue_lets_the_game_sleep)
{
    ScreenStack *stack = open_level(80, 24, "dock");
    console_keys(stack, "space");
    ck_assert(console_wait(stack, 0.2));
    ck_assert(!console_wait(stack, 5));
    ASSERT_CONTAINS(console_text(stack), "at rest");
    console_close(stack);
}

#define CLEAR_LOB "left left left up up up up space"

TEST(a_miss_that_loses_par_offers_the_retry_key_which_keeps_the_aim)
{
    static const int sizes[][2] = {{80, 24}, {40, 14}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        ScreenStack *stack = open_level(sizes[i][0], sizes[i][1], "lob");
        console_keys(stack, "left left left space");
        console_wait(stack, 0.3);
        ck_assert_ptr_null(strstr(console_text(stack), "starts again")); /* it may yet make par */
        console_await(stack, "par is gone · [r] starts again", 12);
        console_keys(stack, "p r");
        console_wait(stack, 0.1);
        ck_assert_ptr_null(strstr(console_text(stack), "starts again"));
        console_keys(stack, "up up up up space");
        console_await(stack, "CLEARED ON PAR", 10);
        console_close(stack);
    }
}

TEST(a_cleared_level_can_be_played_again_from_its_result)
{
    ScreenStack *stack = console_open(80, 24);
    paths_find(&stack->app.paths);
    console_play(stack, &BOUNCE_GAME, (Setup){.map = assets_at("levels", 0)}, "you", NULL);
    console_keys(stack, CLEAR_LOB);
    console_await(stack, "r: this level again", 10);
    console_keys(stack, "r " CLEAR_LOB);
    ASSERT_CONTAINS(console_text(stack), "LEVEL 1 of ");
    console_await(stack, "CLEARED ON PAR", 10);
    console_keys(stack, "x " CLEAR_LOB);
    ck_assert_ptr_null(strstr(console_text(stack), "CLEARED"));
    console_await(stack, "CLEARED ON PAR", 10);
    console_await_jobs(stack);
    console_close(stack);
    ck_assert(replay_is_valid(sample_newest(&FOLDER_REPLAYS)));
}
