#include "games/duel/duel.h"
#include "support/console.h"
#include "support/test.h"
#include "ui/picture/game_layout.h"

#include <stdlib.h>

static ScreenStack *open_duel(int width, int height, const char *red, const char *blue)
{
    ScreenStack *stack = console_open(width, height);
    console_play(stack, &DUEL_GAME, (Setup){.seed = 4711}, red, blue);
    return stack;
}

TEST(the_duel_looks_right_at_each_size)
{
    ScreenStack *stack = open_duel(80, 24, "you", "classic");
    console_snapshot(stack, "duel-countdown");
    console_keys(stack, "up right");
    console_wait(stack, 4.5);
    console_snapshot(stack, "duel-80x24");
    stack_resize(stack, 40, 14);
    console_snapshot(stack, "duel-40x14");
    stack_resize(stack, 132, 44);
    console_snapshot(stack, "duel-132x44");
    console_close(stack);
}

TEST(a_crash_says_why_and_enter_plays_again)
{
    ScreenStack *stack = open_duel(80, 24, "you", "idle");
    console_keys(stack, "g left");
    console_await(stack, "red hit a wall", 4);
    console_wait(stack, 0.5);
    console_snapshot(stack, "duel-crash");
    ck_assert(!console_wait(stack, 3));
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "seed 4712");
    ASSERT_CONTAINS(console_text(stack), "rounds 1");
    console_close(stack);
}

TEST(the_guard_shows_when_it_steers)
{
    ScreenStack *stack = open_duel(80, 24, "you", "idle");
    console_keys(stack, "left");
    console_await(stack, "guard  STEERS", 4);
    console_close(stack);
}

TEST(help_pauses_and_lists_the_keys)
{
    ScreenStack *stack = open_duel(80, 24, "you", "idle");
    console_keys(stack, "?");
    console_snapshot(stack, "duel-help");
    console_keys(stack, "enter");
    ck_assert(!console_wait(stack, 5));
    ASSERT_CONTAINS(console_text(stack), "PAUSED");
    console_close(stack);
}

TEST(two_people_never_cancel_each_others_keys)
{
    ScreenStack *stack = open_duel(80, 24, "you", "you");
    console_keys(stack, "d left");
    console_wait(stack, 3);
    ASSERT_CONTAINS(console_text(stack), "thrust →");
    ASSERT_CONTAINS(console_text(stack), "thrust ←");
    console_close(stack);
}

TEST(a_watcher_can_step_and_change_speed)
{
    ScreenStack *stack = open_duel(80, 24, "classic", "classic");
    console_keys(stack, "+ + x");
    console_wait(stack, 1.1);
    ASSERT_CONTAINS(console_text(stack), "0:56 · tick 450 x4");
    for (int i = 0; i < 100; i++)
        console_keys(stack, ".");
    ck_assert(!console_wait(stack, 2));
    ASSERT_CONTAINS(console_text(stack), "0:55 · tick 550 x4 PAUSED");
    console_snapshot(stack, "duel-watching");
    console_close(stack);
}

TEST(a_window_too_small_stops_the_clock_until_it_grows)
{
    ScreenStack *stack = open_duel(80, 24, "you", "idle");
    console_await(stack, "0:58", 5);
    stack_resize(stack, 39, 14);
    ck_assert(!console_wait(stack, 20));
    ASSERT_CONTAINS(console_text(stack), "too small");
    stack_resize(stack, 80, 24);
    ASSERT_CONTAINS(console_text(stack), "0:58");
    console_await(stack, "0:57", 4);
    console_close(stack);
}

TEST(the_key_bar_fits_every_width)
{
    ScreenStack *stack = open_duel(80, 24, "you", "idle");
    console_await(stack, "0:59", 5); /* until then, advice stands there */
    for (int width = LAYOUT_MIN_WIDTH; width < 120; width++) {
        for (int height = LAYOUT_MIN_HEIGHT; height < 40; height += 5) {
            stack_resize(stack, width, height);
            REQUIRE(strstr(console_text(stack), "? help  p pause  q quit"), "at %dx%d", width,
                    height);
        }
    }
    console_close(stack);
}

/* It sees the screen once a second, and knows one key. */
TEST(a_newcomer_who_only_taps_target_mostly_beats_rookie)
{
    enum { ROUNDS = 10 };
    int wins = 0;
    for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
        ScreenStack *stack = console_open(80, 24);
        console_play(stack, &DUEL_GAME, (Setup){.seed = seed}, "you", "rookie");
        while (console_wait(stack, 1))
            if (!strstr(console_text(stack), " auto") && !strstr(console_text(stack), " chase"))
                console_keys(stack, "tab");
        wins += strstr(console_text(stack), "YOU WIN") != NULL;
        console_close(stack);
    }
    ck_assert_int_ge(wins, ROUNDS / 2);
}

TEST(the_countdown_introduces_each_rung_by_its_habit_and_the_first_by_the_rules)
{
    for (const BuiltinPilot *const *rung = DUEL_GAME.pilots; !(*rung)->unranked; rung++) {
        ScreenStack *stack = open_duel(80, 24, "you", (*rung)->name);
        ASSERT_CONTAINS(console_text(stack),
                        rung == DUEL_GAME.pilots ? "take more ◆" : (*rung)->about);
        console_close(stack);
    }
}

TEST(the_panel_says_when_the_target_key_finds_no_way)
{
    static const char cage[] = "fuel 0.95 0.95\nmine 0.95 0.8\nmine 0.84 0.84\nmine 0.8 0.95\n";
    const Source map = {"cage", cage, sizeof cage - 1};
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &DUEL_GAME, (Setup){.map = &map}, "you", "idle");
    console_keys(stack, "tab");
    ASSERT_CONTAINS(console_text(stack), "NO WAY THERE");
    console_keys(stack, "up");
    ck_assert(!strstr(console_text(stack), "NO WAY THERE"));
    console_close(stack);
}

/* Returns the screen after two seconds of play over a link with that round trip. */
static char *play_over_link(double round_trip, bool predict, const char *red)
{
    ScreenStack *stack = open_duel(80, 24, red, "classic");
    stack->app.round_trip = round_trip;
    stack->app.settings.values[SETTING_PREDICT] = predict;
    console_keys(stack, "right");
    console_text(stack);
    console_wait(stack, 4.5);
    char *text = strdup(console_text(stack));
    console_close(stack);
    return text;
}

TEST(a_distant_player_sees_the_round_trip_and_can_turn_off_drawing_ahead)
{
    char *near = play_over_link(0.02, true, "you");
    char *off = play_over_link(0.3, false, "you");
    char *on = play_over_link(0.3, true, "you");
    char *watched = play_over_link(0.3, true, "rookie");
    ck_assert(!strstr(near, "ping") && !strstr(watched, "ping"));
    ASSERT_CONTAINS(off, "ping 300 ms");
    ASSERT_CONTAINS(on, "ping 300 ms");
    ck_assert_str_ne(on, off);
    free(near);
    free(off);
    free(on);
    free(watched);
}
