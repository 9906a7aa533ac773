#include "support/console.h"
#include "support/program.h"
#include "support/test.h"

static ScreenStack *open_bounce(void)
{
    ScreenStack *stack = console_open(80, 24);
    paths_find(&stack->app.paths);
    program_shell("mkdir -p state/spaceballs");
    test_write_file("state/spaceballs/scores",
                    "spaceballs-scores 1\nscore bounce lob 1 2026-01-01\n"
                    "score bounce skip 9 2026-01-01\nscore bounce bank 9 2026-01-01\nend\n");
    console_menu(stack);
    console_select(stack, "Bounce");
    return stack;
}

TEST(bounce_offers_the_first_level_that_is_unsolved)
{
    ScreenStack *stack = open_bounce();
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "hurdle");
    ck_assert_ptr_null(strstr(console_text(stack), "Settings"));
    console_close(stack);
}

TEST(the_picker_shows_par_and_the_best_and_plays_any_level)
{
    ScreenStack *stack = open_bounce();
    console_choose(stack, "level");
    ASSERT_CONTAINS(console_text(stack), "solved, 1 at par");
    console_snapshot(stack, "level-picker");
    console_choose(stack, "ice");
    ck_assert(strstr(console_text(stack), "ice") && !strstr(console_text(stack), "hurdle"));
    console_close(stack);
}
