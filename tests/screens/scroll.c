/* The wheel, PgUp, PgDn, Home and End, in a list and on a page. */
#include "support/console.h"
#include "support/test.h"

#include <stdlib.h>

static ScreenStack *stack;

static void assert_scrolls(const char *last_text)
{
    char *top = strdup(console_text(stack));
    ck_assert(!strstr(top, last_text));
    console_keys(stack, "end");
    ASSERT_CONTAINS(console_text(stack), last_text);
    console_keys(stack, "home");
    ck_assert_str_eq(console_text(stack), top);
    console_keys(stack, "pgdn");
    ck_assert_str_ne(console_text(stack), top);
    console_keys(stack, "pgup pgup");
    ck_assert_str_eq(console_text(stack), top);
    for (int notch = 0; notch < 100; notch++)
        stack_event(stack, &(Event){EVENT_WHEEL_DOWN});
    ASSERT_CONTAINS(console_text(stack), last_text);
    for (int notch = 0; notch < 100; notch++)
        stack_event(stack, &(Event){EVENT_WHEEL_UP});
    ck_assert_str_eq(console_text(stack), top);
    free(top);
    console_close(stack);
}

TEST(a_list_scrolls)
{
    stack = console_open(80, 24);
    console_menu(stack);
    console_choose(stack, "Settings");
    assert_scrolls("▸ whole frames");
}

TEST(the_help_scrolls)
{
    stack = console_open(40, 14);
    console_menu(stack);
    console_keys(stack, "?");
    assert_scrolls("ctrl-z");
}

TEST(in_a_list_that_fits_the_wheel_picks_the_next_row)
{
    stack = console_open(80, 24);
    console_menu(stack);
    console_text(stack);
    stack_event(stack, &(Event){EVENT_WHEEL_DOWN});
    ASSERT_CONTAINS(console_text(stack), "▸   opponent");
    console_close(stack);
}
