#include "support/console.h"
#include "support/test.h"
#include "ui/screens/menu_view.h"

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
    ASSERT_CONTAINS(console_text(stack), "rounds 0 of 3");
    console_close(stack);
}

TEST(the_bar_says_what_enter_does_on_this_row)
{
    ScreenStack *stack = open_menu();
    ASSERT_CONTAINS(console_text(stack), "enter play");
    console_select(stack, "Settings");
    ASSERT_CONTAINS(console_text(stack), "enter open");
    console_select(stack, "Quit");
    ASSERT_CONTAINS(console_text(stack), "enter quit");
    console_close(stack);
}

TEST(the_opponent_is_chosen_there)
{
    ScreenStack *stack = open_menu();
    console_select(stack, "opponent");
    console_keys(stack, "right");
    ASSERT_CONTAINS(console_text(stack), "rung 2 of the ladder");
    console_keys(stack, "v r");
    ASSERT_CONTAINS(console_text(stack), "coward");
    ASSERT_CONTAINS(console_text(stack), "+-----");
    console_close(stack);
}

TEST(only_the_selected_game_has_its_choices_unfolded)
{
    ScreenStack *stack = open_menu();
    ck_assert_ptr_null(strstr(console_text(stack), "rules"));
    ASSERT_CONTAINS(console_text(stack), "voyage");
    console_select(stack, "rules");
    console_keys(stack, "right");
    console_select(stack, "Bounce");
    ck_assert_ptr_null(strstr(console_text(stack), "opponent"));
    ck_assert_ptr_null(strstr(console_text(stack), "rules"));
    ASSERT_CONTAINS(console_text(stack), "arcade");
    console_close(stack);
}

TEST(a_click_finds_its_row_past_folds_and_gaps)
{
    ScreenStack *stack = open_menu();
    const int gap = console_find(stack, "Campaign").y - 1;
    stack_event(stack, &(Event){EVENT_MOUSE_DOWN, .x = 12, .y = gap});
    ASSERT_CONTAINS(console_text(stack), "▸ Duel  ");
    console_click(stack, "Settings");
    ASSERT_CONTAINS(console_text(stack), "Picture and sound");
    console_close(stack);
}

TEST(the_demo_is_of_the_selected_game_and_moves)
{
    static const char *const games[][2] = {
        {"Asteroids", "voyage demo"}, {"Bounce", "bounce demo"}, {"Campaign", "duel demo"}};
    ScreenStack *stack = open_menu();
    for (int i = 0; i < COUNT_OF(games); i++) {
        console_select(stack, games[i][0]);
        console_wait(stack, 20);
        char *before = strdup(console_text(stack));
        ASSERT_CONTAINS(before, games[i][1]);
        /* The demo's seed is new each time, so a result may be standing just now. */
        for (int looks = 0; strcmp(console_text(stack), before) == 0; looks++) {
            REQUIRE(looks < 6, "the %s stands still", games[i][1]);
            console_wait(stack, 0.5);
        }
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
