#include "support/console.h"
#include "support/test.h"
#include "ui/screens/menu_preview.h"

#include <stdlib.h>

static ScreenStack *open_menu(void)
{
    ScreenStack *stack = console_open(80, 24);
    stack->app.newcomer = true;
    console_menu(stack);
    console_wait(stack, 0.1);
    return stack;
}

TEST(enter_starts_a_duel_at_once)
{
    ScreenStack *stack = open_menu();
    ASSERT_CONTAINS(console_text(stack), "New here? Press t");
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "ready in 3");
    ASSERT_CONTAINS(console_text(stack), "rookie");
    console_close(stack);
}

TEST(the_opponent_is_chosen_there)
{
    ScreenStack *stack = open_menu();
    console_select(stack, "opponent");
    console_keys(stack, "right v enter");
    ASSERT_CONTAINS(console_text(stack), "classic");
    ASSERT_CONTAINS(console_text(stack), "+-----");
    console_close(stack);
}

TEST(only_the_selected_game_has_its_choices_unfolded)
{
    ScreenStack *stack = open_menu();
    ck_assert_ptr_null(strstr(console_text(stack), "rules"));
    ASSERT_CONTAINS(console_text(stack), "arcade");
    console_select(stack, "rules");
    console_keys(stack, "right down");
    ck_assert_ptr_null(strstr(console_text(stack), "opponent"));
    ck_assert_ptr_null(strstr(console_text(stack), "rules"));
    ASSERT_CONTAINS(console_text(stack), "classic");
    console_close(stack);
}

static int line_of(ScreenStack *stack, const char *label)
{
    const char *text = console_text(stack);
    int line = 0;
    ASSERT_CONTAINS(text, label);
    for (const char *end = strstr(text, label); text < end; text++)
        line += *text == '\n';
    return line;
}

TEST(a_click_finds_its_row_past_folds_and_gaps)
{
    ScreenStack *stack = open_menu();
    const int gap = line_of(stack, "Duel a friend") - 1;
    stack_event(stack, &(Event){EVENT_MOUSE_DOWN, .x = 12, .y = gap});
    ASSERT_CONTAINS(console_text(stack), "▸ Duel  ");
    stack_event(stack, &(Event){EVENT_MOUSE_DOWN, .x = 12, .y = line_of(stack, "Settings")});
    ASSERT_CONTAINS(console_text(stack), "Picture and sound");
    console_close(stack);
}

TEST(the_demo_is_of_the_selected_game_and_moves)
{
    static const char *const games[][2] = {
        {"Asteroids", "asteroids demo"}, {"Bounce", "bounce demo"}, {"Flight school", "duel demo"}};
    ScreenStack *stack = open_menu();
    for (int i = 0; i < COUNT_OF(games); i++) {
        console_select(stack, games[i][0]);
        console_wait(stack, 20);
        char *before = strdup(console_text(stack));
        ASSERT_CONTAINS(before, games[i][1]);
        console_wait(stack, 1.5);
        ck_assert_str_ne(console_text(stack), before);
        free(before);
    }
    console_close(stack);
}

TEST(the_demo_goes_still_until_a_key)
{
    ScreenStack *stack = open_menu();
    ck_assert(console_wait(stack, PREVIEW_SECONDS - 1));
    ck_assert(!console_wait(stack, 2));
    console_keys(stack, "down");
    ck_assert(console_wait(stack, 1));
    console_close(stack);
}

static void tap_target_until(ScreenStack *stack, const char *text)
{
    for (int i = 0; i < 30 && !strstr(console_text(stack), text); i++) {
        if (!strstr(console_text(stack), " auto") && !strstr(console_text(stack), " chase"))
            console_keys(stack, "tab");
        console_wait(stack, 1);
    }
    ASSERT_CONTAINS(console_text(stack), text);
}

TEST(flight_school_teaches_by_doing_within_a_minute)
{
    ScreenStack *stack = open_menu();
    const double start = stack->app.now;
    console_keys(stack, "t");
    console_wait(stack, 3);
    console_snapshot(stack, "school");
    console_keys(stack, "right");
    console_await(stack, "2 of 6: Drift", 2);
    console_keys(stack, ".");
    console_await(stack, "3 of 6: Brake", 2);
    console_keys(stack, "space");
    console_await(stack, "4 of 6: Fuel", 2);
    tap_target_until(stack, "5 of 6: Mines");
    tap_target_until(stack, "You can fly!");
    ck_assert_double_lt(stack->app.now - start, 60);
    console_wait(stack, 1);
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "Duel a friend");
    console_close(stack);
}

TEST(a_stop_by_the_guard_does_not_pass_the_braking_lesson)
{
    ScreenStack *stack = open_menu();
    console_keys(stack, "t right");
    console_wait(stack, 2.7);
    console_keys(stack, ".");
    console_wait(stack, 12);
    ASSERT_CONTAINS(console_text(stack), "3 of 6: Brake");
    console_close(stack);
}

TEST(flight_school_can_be_skipped_and_survives_a_crash)
{
    ScreenStack *stack = open_menu();
    console_keys(stack, "t g left");
    console_wait(stack, 70);
    ASSERT_CONTAINS(console_text(stack), " of 6: ");
    console_keys(stack, "m");
    ASSERT_CONTAINS(console_text(stack), "Duel a friend");
    console_close(stack);
}
