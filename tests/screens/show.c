#include "cli/show.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"

/* `classic` catches `idle` in the first, and `ace` beats `rookie` in the second. */
#define CATCH FIXTURES "v1-duel-nearest.replay"
#define RACE FIXTURES "v1-duel-planned.replay"

static ScreenStack *show(int width, int height, char *first, char *second)
{
    ScreenStack *stack = console_open(width, height);
    char *words[] = {first, second};
    const Arguments arguments = {.words = words, .word_count = second ? 2 : 1};
    Error error;
    MUST(stack_push(stack, show_open(&stack->app, &arguments, &error)));
    stack_advance(stack, stack->app.now);
    return stack;
}

/* Makes a report's folder out of the fixtures. */
static char *report(void)
{
    const Run run = program_shell("mkdir report && cd report && cp " FIXTURES "v1.show contest.show"
                                  " && cp " CATCH " closest.replay && cp " RACE " final.replay");
    ck_assert_int_eq(run.status, 0);
    return "report";
}

static void press_and_see(ScreenStack *stack, const char *keys, const char *text)
{
    console_keys(stack, keys);
    ASSERT_CONTAINS(console_text(stack), text);
}

TEST(the_show_runs_to_its_end_with_no_key)
{
    static const char *const slides[] = {"game 1 of 2",  "Game 1 · ",   "fuel 2 to 0",
                                         "after game 1", "game 2 of 2", "the end"};
    ScreenStack *stack = show(80, 24, CATCH, FIXTURES "v2-duel.replay");
    for (int i = 0; i < COUNT_OF(slides); i++)
        for (int second = 0; !strstr(console_text(stack), slides[i]); second++) {
            REQUIRE(second < 30, "no `%s` in\n%s", slides[i], console_text(stack));
            stack_advance(stack, stack->app.now + 1);
        }
    stack_advance(stack, stack->app.now + 100);
    ASSERT_CONTAINS(console_text(stack), "the end");
    console_close(stack);
}

TEST(a_slide_wakes_the_loop_unless_it_is_paused_or_covered)
{
    ScreenStack *stack = show(80, 24, CATCH, RACE);
    PollSet polls = poll_set_new();
    stack_add_polls(stack, &polls);
    ck_assert_double_le(polls.deadline, stack->app.now + 10);
    press_and_see(stack, "p", "game 1 of 2 · PAUSED");
    stack_advance(stack, stack->app.now + 100);
    console_keys(stack, "p ?");
    stack_advance(stack, stack->app.now + 100);
    stack_advance(stack, stack->app.now + 100);
    press_and_see(stack, "enter", "game 1 of 2");
    console_close(stack);
}

TEST(keys_skip_and_go_back_and_the_viewer_keeps_its_own)
{
    static const char *const steps[][2] = {
        {"enter right", "5 of "},
        {"p ,", "4.99 of "},
        {"g 7 enter", "tick 7 PAUSED"},
        {"enter", "Game 1 · 0 of "},
        {"enter pgdn", "after game 1 of 2"},
        {"right pgdn", "Game 2 · 0 of "},
        {"pgup", "game 2 of 2"},
        {"left left", "game 1 of 2"},
    };
    ScreenStack *stack = show(80, 24, CATCH, RACE);
    for (int i = 0; i < COUNT_OF(steps); i++)
        press_and_see(stack, steps[i][0], steps[i][1]);
    console_keys(stack, "enter q");
    ck_assert_int_eq(stack->depth, 0);
    console_close(stack);
}

TEST(replays_alone_count_the_games_shown_so_far)
{
    ScreenStack *stack = show(80, 24, CATCH, RACE);
    press_and_see(stack, "pgdn pgdn pgdn", "in the 1 game shown");
    ck_assert_ptr_null(strstr(console_text(stack), "rookie"));
    console_keys(stack, "pgdn pgdn pgdn pgdn");
    console_snapshot(stack, "show-tally");
    press_and_see(stack, "pgup pgup pgdn pgdn pgdn", "in the 1 game shown");
    console_close(stack);
}

TEST(a_report_shows_its_best_games_and_its_standings)
{
    ScreenStack *stack = show(80, 24, report(), NULL);
    console_snapshot(stack, "show-card");
    console_keys(stack, "pgdn pgdn");
    console_snapshot(stack, "show-result");
    console_keys(stack, "pgdn");
    console_snapshot(stack, "show-standings");
    console_close(stack);
}

TEST(a_small_window_turns_the_pages_of_the_standings)
{
    ScreenStack *stack = show(40, 14, report(), FIXTURES "v8-melee.replay");
    console_snapshot(stack, "show-card-small");
    press_and_see(stack, "pgdn pgdn pgdn", "page 1 of 2");
    console_snapshot(stack, "show-standings-small");
    console_await(stack, "page 2 of 2", 10);
    console_await(stack, "page 1 of 2", 10);
    console_close(stack);
}

TEST(a_results_file_gives_the_standings)
{
    ScreenStack *stack = show(80, 24, CATCH, FIXTURES "v2.results");
    press_and_see(stack, "pgdn pgdn pgdn", "95% interval");
    console_close(stack);
}

TEST(results_alone_show_their_best_games_with_the_final_last)
{
    ck_assert_int_eq(program_run("tournament classic thief --seed 1 --games 2 --results r").status,
                     0);
    ScreenStack *stack = show(40, 14, "r", "r.best/");
    ASSERT_CONTAINS(console_text(stack), "The closest game");
    for (int presses = 0; !strstr(console_text(stack), "the end"); presses++) {
        REQUIRE(presses < 12, "the show has more than three games");
        console_keys(stack, "pgdn");
    }
    press_and_see(stack, "pgup pgdn pgdn", "The final");
    console_close(stack);
}

TEST(every_file_that_does_not_read_is_named_before_the_show)
{
    test_write_file("notes.txt", "hello\n");
    Run run =
        program_shell("head -n 60 " CATCH " >cut.replay; \"$SPACEBALLS\" replay notes.txt " RACE
                      " cut.replay absent");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "spaceballs: notes.txt:1: ");
    ASSERT_CONTAINS(run.err, "spaceballs: cut.replay:");
    ASSERT_CONTAINS(run.err, "spaceballs: absent: ");
    ASSERT_CONTAINS(program_run("replay " FIXTURES "v2.results").err, "none of its best games");
    ASSERT_CONTAINS(program_run("replay .").err, "a folder with no contest.show");
}

TEST(several_replays_can_be_checked_but_not_printed_or_exported)
{
    const Run run = program_run("replay --check " CATCH " absent " RACE);
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.out, "nearest.replay: ok");
    ASSERT_CONTAINS(run.out, "planned.replay: ok");
    ASSERT_CONTAINS(run.err, "absent: ");
    ck_assert_int_eq(program_run("replay --json " CATCH " " RACE).status, 2);
    ck_assert_int_eq(program_run("replay --export a.svg " CATCH " " RACE).status, 2);
}

TEST(a_slide_has_the_shows_own_help)
{
    ScreenStack *stack = show(80, 24, CATCH, RACE);
    press_and_see(stack, "?", "The show goes on by itself");
    ck_assert_ptr_null(strstr(console_text(stack), "workshop"));
    console_close(stack);
}
