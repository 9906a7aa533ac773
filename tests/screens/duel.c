#include "games/duel/duel.h"
#include "support/console.h"
#include "support/test.h"
#include "ui/picture/game_layout.h"

static App *open_duel(int width, int height, const char *red, const char *blue)
{
    App *app = console_open(width, height);
    console_play(app, &DUEL_GAME, (Setup){.seed = 4711}, red, blue);
    return app;
}

TEST(the_duel_looks_right_at_each_size)
{
    App *app = open_duel(80, 24, "you", "classic");
    console_snapshot(app, "duel-countdown");
    console_keys(app, "up right");
    console_wait(app, 4.5);
    console_snapshot(app, "duel-80x24");
    app_resize(app, 40, 14);
    console_snapshot(app, "duel-40x14");
    app_resize(app, 132, 44);
    console_snapshot(app, "duel-132x44");
    console_close(app);
}

TEST(a_crash_says_why_and_enter_plays_again)
{
    App *app = open_duel(80, 24, "you", "idle");
    console_keys(app, "g left");
    console_await(app, "red hit a wall", 4);
    console_wait(app, 0.5);
    console_snapshot(app, "duel-crash");
    ck_assert(!console_wait(app, 3));
    console_keys(app, "enter");
    ASSERT_CONTAINS(console_text(app), "seed 4712");
    ASSERT_CONTAINS(console_text(app), "rounds 1");
    console_close(app);
}

TEST(the_guard_shows_when_it_steers)
{
    App *app = open_duel(80, 24, "you", "idle");
    console_keys(app, "left");
    console_await(app, "guard  STEERS", 4);
    console_close(app);
}

TEST(help_pauses_and_lists_the_keys)
{
    App *app = open_duel(80, 24, "you", "idle");
    console_keys(app, "?");
    console_snapshot(app, "duel-help");
    console_keys(app, "enter");
    ck_assert(!console_wait(app, 5));
    ASSERT_CONTAINS(console_text(app), "PAUSED");
    console_close(app);
}

TEST(two_people_never_cancel_each_others_keys)
{
    App *app = open_duel(80, 24, "you", "you");
    console_keys(app, "d left");
    console_wait(app, 3);
    ASSERT_CONTAINS(console_text(app), "thrust →");
    ASSERT_CONTAINS(console_text(app), "thrust ←");
    console_close(app);
}

TEST(a_watcher_can_step_and_change_speed)
{
    App *app = open_duel(80, 24, "classic", "classic");
    console_keys(app, "+ + x");
    console_wait(app, 1.1);
    ASSERT_CONTAINS(console_text(app), "0:56 x4");
    for (int i = 0; i < 100; i++)
        console_keys(app, ".");
    ck_assert(!console_wait(app, 2));
    ASSERT_CONTAINS(console_text(app), "0:55 x4 PAUSED");
    console_snapshot(app, "duel-watching");
    console_close(app);
}

TEST(a_window_too_small_stops_the_clock_until_it_grows)
{
    App *app = open_duel(80, 24, "you", "idle");
    console_await(app, "0:58", 5);
    app_resize(app, 39, 14);
    ck_assert(!console_wait(app, 20));
    ASSERT_CONTAINS(console_text(app), "too small");
    app_resize(app, 80, 24);
    ASSERT_CONTAINS(console_text(app), "0:58");
    console_await(app, "0:57", 4);
    console_close(app);
}

TEST(the_key_bar_fits_every_width)
{
    App *app = open_duel(80, 24, "you", "idle");
    for (int width = LAYOUT_MIN_WIDTH; width < 120; width++) {
        for (int height = LAYOUT_MIN_HEIGHT; height < 40; height += 5) {
            app_resize(app, width, height);
            REQUIRE(strstr(console_text(app), "? help  p pause  q quit"), "at %dx%d", width,
                    height);
        }
    }
    console_close(app);
}

/* It sees the screen once a second, and knows one key. */
TEST(a_newcomer_who_only_taps_target_mostly_beats_rookie)
{
    enum { ROUNDS = 10 };
    int wins = 0;
    for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
        App *app = console_open(80, 24);
        console_play(app, &DUEL_GAME, (Setup){.seed = seed}, "you", "rookie");
        while (console_wait(app, 1))
            if (!strstr(console_text(app), " auto") && !strstr(console_text(app), " chase"))
                console_keys(app, "tab");
        wins += strstr(console_text(app), "YOU WIN") != NULL;
        console_close(app);
    }
    ck_assert_int_ge(wins, ROUNDS / 2);
}
