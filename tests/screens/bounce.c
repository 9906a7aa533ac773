#include "games/bounce/bounce.h"

#include "games/assets.h"
#include "support/console.h"
#include "support/test.h"

static App *open_level(int width, int height, const char *name)
{
    App *app = console_open(width, height);
    const Setup setup = {.map = assets_at("levels", assets_find("levels", name))};
    console_play(app, &BOUNCE_GAME, setup, "you", NULL);
    return app;
}

TEST(the_sandbox_sleeps_once_the_ball_is_at_rest)
{
    App *app = open_level(80, 24, "sandbox");
    ck_assert(console_wait(app, 0.6));
    console_snapshot(app, "bounce-sandbox");
    ck_assert(!console_wait(app, 10));
    console_keys(app, "space");
    ck_assert(console_wait(app, 0.1));
    console_close(app);
}

TEST(a_level_shows_its_fuel_its_mines_and_the_aim)
{
    App *app = open_level(80, 24, "gauntlet");
    console_keys(app, "left left up up up up up up");
    console_snapshot(app, "bounce-level");
    console_close(app);
}

TEST(a_mine_is_announced_even_in_the_smallest_window)
{
    App *app = open_level(40, 14, "hurdle");
    console_keys(app, "right right right right right space");
    console_await(app, "mine!", 2);
    console_wait(app, 1);
    console_snapshot(app, "bounce-40x14");
    console_close(app);
}

TEST(enter_leads_from_a_cleared_level_to_the_next)
{
    App *app = open_level(80, 24, "sandbox");
    console_keys(app, "n left left left up up up up space");
    console_await(app, "CLEARED", 10);
    ck_assert(!console_wait(app, 1));
    console_keys(app, "enter");
    ASSERT_CONTAINS(console_text(app), "LEVEL 2 of 12");
    console_close(app);
}
