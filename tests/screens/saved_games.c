#include "games/asteroids/asteroids.h"
#include "games/asteroids/state.h"
#include "games/registry.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/game/local_game.h"

#include <locale.h>

static ScreenStack *open_menu(void)
{
    ScreenStack *stack = console_open(80, 24);
    paths_find(&stack->app.paths);
    console_menu(stack);
    return stack;
}

static ScreenStack *leave_a_game(void)
{
    ScreenStack *stack = open_menu();
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 77}, "you", NULL);
    console_keys(stack, "left");
    console_wait(stack, 3.1); /* the countdown, and a second of play */
    console_keys(stack, "m");
    return stack;
}

TEST(continue_opens_the_game_that_was_left_paused)
{
    console_close(leave_a_game());
    ScreenStack *stack = open_menu();
    console_choose(stack, "Continue");
    ASSERT_CONTAINS(console_text(stack), "PAUSED");
    ASSERT_CONTAINS(console_text(stack), "seed 77");
    console_close(stack);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 1);
}

TEST(a_damaged_save_is_named_and_kept)
{
    ScreenStack *stack = leave_a_game();
    test_write_file(sample_newest(&FOLDER_SAVES), "spaceballs-save 99\n");
    console_choose(stack, "Continue");
    ASSERT_CONTAINS(stack->app.notice, sample_newest(&FOLDER_SAVES));
    console_close(stack);
    ck_assert_str_eq(test_read_file(sample_newest(&FOLDER_SAVES)), "spaceballs-save 99\n");
}

TEST(the_list_opens_replays_and_saves)
{
    ScreenStack *stack = leave_a_game();
    console_choose(stack, "Replays and saves");
    console_choose(stack, "replay");
    ASSERT_CONTAINS(console_text(stack), "0 of 1 s");
    console_keys(stack, "m");
    console_choose(stack, "save");
    ASSERT_CONTAINS(console_text(stack), "PAUSED");
    console_close(stack);
}

TEST(the_list_says_against_whom_with_what_result_and_for_how_long)
{
    ScreenStack *stack = leave_a_game();
    console_play(stack, registry_game_with(CAPABILITY_LADDER), (Setup){.seed = 1}, "you",
                 "classic");
    console_keys(stack, "g left");
    console_await(stack, "YOU LOSE", 5);
    console_wait(stack, 1);
    console_keys(stack, "enter up");
    console_wait(stack, 5.5);
    console_await_jobs(stack);
    console_keys(stack, "m");
    test_write_file("state/spaceballs/replays/bad.replay", "spaceballs-replay 2\n");
    console_choose(stack, "Replays and saves");
    ASSERT_CONTAINS(console_text(stack),
                    "replay  duel      v classic         lost            0:01");
    ASSERT_CONTAINS(console_text(stack),
                    "save    duel      v classic         rounds 0-1      0:03");
    ASSERT_CONTAINS(console_text(stack),
                    "save    asteroids arcade            0 points        0:01");
    ASSERT_CONTAINS(console_text(stack), "does not read");
    stack_resize(stack, 40, 14);
    ASSERT_CONTAINS(console_text(stack), "replay v classic lost       0:01");
    console_close(stack);
}

TEST(the_columns_line_up_after_a_name_in_a_wide_script)
{
    static const char mission[] =
        "title 宇宙の果てまで飛んで行こう\ngame asteroids\n"
        "goal score at least 900\nstar time at most 9\nstar target none\n";
    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    ScreenStack *stack = open_menu();
    Error error;
    MUST(stack_push(stack, mission_file_screen(&stack->app,
                                               (Source){"own", mission, strlen(mission)}, &error)));
    console_keys(stack, "left");
    console_wait(stack, 1.1);
    console_keys(stack, "m");
    console_choose(stack, "Replays and saves");
    for (int width = 80; width >= 40; width -= 40) {
        stack_resize(stack, width, 24);
        const int result = console_find(stack, "result").x - console_find(stack, "playing").x;
        const char *name = strstr(console_text(stack), "宇宙の果");
        ck_assert_ptr_nonnull(name);
        ck_assert_ptr_eq(name + utf8_fit(name, result), strstr(name, "0 points"));
    }
    console_close(stack);
}

TEST(the_oldest_save_in_a_full_folder_can_be_reached)
{
    ScreenStack *stack = leave_a_game();
    ck_assert_int_eq(FOLDER_SAVES.capacity, 100);
    program_shell(
        "cd state/spaceballs/saves && for i in $(seq 98); do cp ast*.save copy-$i.save; "
        "done && cp ast*.save oldest.save && touch -t 200001010000 oldest.save; rm .order");
    console_choose(stack, "Replays and saves");
    console_keys(stack, "end");
    ASSERT_CONTAINS(strstr(console_text(stack), "▸ save"), "01 Jan 00:00");
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "seed 77");
    console_close(stack);
}

TEST(a_key_saves_to_a_file_in_the_working_folder_only_while_paused)
{
    ScreenStack *stack = open_menu();
    console_play(stack, &ASTEROIDS_GAME, (Setup){0}, "you", NULL);
    console_keys(stack, "f");
    ck_assert_str_eq(program_shell("ls *.save").out, "");
    console_keys(stack, "p f");
    ASSERT_CONTAINS(stack->app.notice, "Saved as /");
    ck_assert(save_is_valid(strchr(stack->app.notice, '/')));
    ck_assert_int_eq(program_shell("ls asteroids-*.save").status, 0);
    console_close(stack);
}

TEST(the_game_goes_on_when_the_disk_is_full)
{
    ScreenStack *stack = open_menu();
    sample_limit_files(20);
    console_play(stack, &ASTEROIDS_GAME, (Setup){0}, "you", NULL);
    console_keys(stack, "p f p");
    const bool moving = console_wait(stack, 1);
    sample_limit_files(0);
    ck_assert(moving);
    ASSERT_CONTAINS(console_text(stack), "could not store the save");
    console_close(stack);
}

TEST(a_finished_game_shows_in_the_scores)
{
    ScreenStack *stack = open_menu();
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5, .rule_set = RULES_CLASSIC}, "you",
                 NULL);
    console_await(stack, "GAME OVER", 120);
    console_await_jobs(stack);
    console_keys(stack, "m");
    console_choose(stack, "Records");
    console_keys(stack, "end");
    ASSERT_CONTAINS(console_text(stack), "Asteroids, classic");
    console_close(stack);
}
