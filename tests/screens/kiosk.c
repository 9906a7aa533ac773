/* What a kiosk's visitor may take: time without a key, and room to draw in. */
#include "support/console.h"
#include "support/test.h"
static ScreenStack *open_kiosk(void)
{
    ScreenStack *stack = console_open(80, 24);
    app_become_kiosk(&stack->app, 10);
    console_menu(stack);
    return stack;
}

TEST(a_key_puts_off_the_idle_drop_and_a_running_game_does_not)
{
    ScreenStack *stack = open_kiosk();
    console_wait(stack, 9);
    console_keys(stack, "enter");
    console_wait(stack, 9);
    ck_assert_int_eq(stack->depth, 2);
    stack_event(stack, &(Event){EVENT_FOCUS_LOST});
    console_wait(stack, 1.1);
    ck_assert_int_eq(stack->depth, 0);
    ASSERT_CONTAINS(buffer_text(&stack->app.exit_messages), "idle for 10 seconds");
    console_close(stack);
}

TEST(a_still_screen_wakes_for_the_idle_drop)
{
    ScreenStack *stack = open_kiosk();
    PollSet polls = poll_set_new();
    console_keys(stack, "?");
    stack_add_polls(stack, &polls);
    ck_assert_double_eq(polls.deadline, stack->app.now + 10);
    console_close(stack);
}

TEST(a_huge_window_gets_a_picture_of_240_by_80)
{
    ScreenStack *stack = open_kiosk();
    Canvas canvas = {0};
    stack_resize(stack, 1000, 500);
    stack_draw(stack, &canvas);
    ck_assert(canvas.width == 240 && canvas.height == 80);
    canvas_free(&canvas);
    console_close(stack);
}
