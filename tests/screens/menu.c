#include "ui/screens/menu.h"
#include "support/console.h"
#include "support/test.h"
#include "ui/screens/menu_preview.h"

static App *open_menu(void)
{
    App *app = console_open(80, 24);
    app->newcomer = true;
    menu_open(app);
    console_wait(app, 0.1);
    return app;
}

TEST(enter_starts_a_duel_at_once)
{
    App *app = open_menu();
    ASSERT_CONTAINS(console_text(app), "New here? t: flight school");
    console_keys(app, "enter");
    ASSERT_CONTAINS(console_text(app), "ready in 3");
    ASSERT_CONTAINS(console_text(app), "rookie");
    console_close(app);
}

TEST(opponent_and_display_are_chosen_there)
{
    App *app = open_menu();
    console_select(app, "display");
    console_keys(app, "left");
    console_select(app, "opponent");
    console_keys(app, "right enter");
    ASSERT_CONTAINS(console_text(app), "classic");
    ASSERT_CONTAINS(console_text(app), "+-----");
    console_close(app);
}

TEST(the_demo_goes_still_until_a_key)
{
    App *app = open_menu();
    ck_assert(console_wait(app, PREVIEW_SECONDS - 1));
    ck_assert(!console_wait(app, 2));
    console_keys(app, "down");
    ck_assert(console_wait(app, 1));
    console_close(app);
}

static void tap_target_until(App *app, const char *text)
{
    for (int i = 0; i < 30 && !strstr(console_text(app), text); i++) {
        if (!strstr(console_text(app), " auto") && !strstr(console_text(app), " chase"))
            console_keys(app, "tab");
        console_wait(app, 1);
    }
    ASSERT_CONTAINS(console_text(app), text);
}

TEST(flight_school_teaches_by_doing_within_a_minute)
{
    App *app = open_menu();
    const double start = app->now;
    console_keys(app, "t");
    console_wait(app, 3);
    console_snapshot(app, "school");
    console_keys(app, "right");
    console_await(app, "2 of 6: Drift", 2);
    console_keys(app, ".");
    console_await(app, "3 of 6: Brake", 2);
    console_keys(app, "space");
    console_await(app, "4 of 6: Fuel", 2);
    tap_target_until(app, "5 of 6: Mines");
    tap_target_until(app, "You can fly!");
    ck_assert_double_lt(app->now - start, 60);
    console_wait(app, 1);
    console_keys(app, "enter");
    ASSERT_CONTAINS(console_text(app), "S P A C E");
    console_close(app);
}

TEST(a_stop_by_the_guard_does_not_pass_the_braking_lesson)
{
    App *app = open_menu();
    console_keys(app, "t right");
    console_wait(app, 2.7);
    console_keys(app, ".");
    console_wait(app, 12);
    ASSERT_CONTAINS(console_text(app), "3 of 6: Brake");
    console_close(app);
}

TEST(flight_school_can_be_skipped_and_survives_a_crash)
{
    App *app = open_menu();
    console_keys(app, "t g left");
    console_wait(app, 70);
    ASSERT_CONTAINS(console_text(app), " of 6: ");
    console_keys(app, "m");
    ASSERT_CONTAINS(console_text(app), "S P A C E");
    console_close(app);
}
