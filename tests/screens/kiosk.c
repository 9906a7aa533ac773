/* Dropping a kiosk's idle visitors. */
#include "support/console.h"
#include "support/test.h"
#include "ui/screens/menu.h"

static App *open_kiosk(void)
{
    App *app = console_open(80, 24);
    app->kiosk = true;
    app->idle_seconds = 10;
    menu_open(app);
    return app;
}

TEST(a_key_puts_off_the_idle_drop_and_a_running_game_does_not)
{
    App *app = open_kiosk();
    console_wait(app, 9);
    console_keys(app, "enter");
    console_wait(app, 9);
    ck_assert_int_eq(app->depth, 2);
    app_event(app, &(Event){EVENT_FOCUS_LOST});
    console_wait(app, 1.1);
    ck_assert_int_eq(app->depth, 0);
    ASSERT_CONTAINS(buffer_text(&app->exit_messages), "idle for 10 seconds");
    console_close(app);
}

TEST(a_still_screen_wakes_for_the_idle_drop)
{
    App *app = open_kiosk();
    PollSet polls = poll_set_new();
    console_keys(app, "?");
    app_add_polls(app, &polls);
    ck_assert_double_eq(polls.deadline, app->now + 10);
    console_close(app);
}
