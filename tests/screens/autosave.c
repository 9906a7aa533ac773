/* When a game on screen is saved, by the game's own clock. */
#include "games/asteroids/asteroids.h"
#include "games/bounce/bounce.h"
#include "games/duel/duel.h"
#include "games/duel/rules.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/console.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

static ScreenStack *stack;

static void open_game(const Game *game, Setup setup, const char *blue)
{
    stack = console_open(80, 24);
    paths_find(&stack->app.paths);
    console_menu(stack);
    console_play(stack, game, setup, "you", blue);
}

static void pass(double seconds)
{
    for (int step = 0; step < seconds * 4; step++) {
        console_wait(stack, 0.25);
        console_await_jobs(stack);
    }
}

static int saved_tick(void)
{
    Session session;
    Error error;
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 1);
    MUST(save_load(&session, sample_newest(&FOLDER_SAVES), &error));
    const int tick = ((const Duel *)session.state)->tick;
    session_close(&session);
    return tick;
}

static int ticks_played(double start)
{
    return (int)((stack->app.now - start) * TICKS_PER_SECOND) - DUEL_GAME.countdown_ticks;
}

TEST(the_disk_is_never_five_seconds_behind_the_game)
{
    open_game(&DUEL_GAME, (Setup){.seed = 1}, "idle");
    const double start = stack->app.now;
    console_keys(stack, "space");
    for (pass(3); ticks_played(start) < 3000; pass(0.25))
        ck_assert_int_lt(ticks_played(start) - saved_tick(), 5 * TICKS_PER_SECOND);
    console_close(stack);
}

static void stop_in_way(int way)
{
    if (way < 2)
        console_keys(stack, way == 0 ? "p" : "?");
    else if (way == 2)
        stack_interrupt(stack, INTERRUPT_STALLED);
    else
        stack_resize(stack, 10, 5);
}

TEST(every_kind_of_pause_saves_at_once_and_then_sleeps)
{
    for (int way = 0; way < 4; way++) {
        PollSet polls = poll_set_new();
        open_game(&DUEL_GAME, (Setup){.seed = 1}, "idle");
        const double start = stack->app.now;
        console_keys(stack, "space");
        pass(3);
        stop_in_way(way);
        console_await_jobs(stack);
        ck_assert_int_le(abs(ticks_played(start) - saved_tick()), 1);
        stack_add_polls(stack, &polls);
        ck_assert(isinf(polls.deadline));
        console_close(stack);
        remove(sample_newest(&FOLDER_SAVES));
    }
}

TEST(a_ball_that_comes_to_rest_is_saved_there)
{
    open_game(&BOUNCE_GAME, (Setup){0}, NULL);
    console_keys(stack, "space");
    while (console_wait(stack, 0.25))
        console_await_jobs(stack);
    pass(1.25);
    ASSERT_CONTAINS(test_read_file(sample_newest(&FOLDER_SAVES)), " 0 0 off\ntee ");
    console_close(stack);
}

TEST(a_finished_game_takes_its_save_away_and_an_untouched_next_one_leaves_none)
{
    open_game(&ASTEROIDS_GAME, (Setup){.seed = 5, .rule_set = 1}, NULL);
    console_keys(stack, "left tab");
    pass(2.35);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 1);
    console_await(stack, "GAME OVER", 120);
    pass(1);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 0);
    ASSERT_CONTAINS(console_text(stack), "your best yet");
    console_keys(stack, "enter");
    pass(0.5);
    console_close(stack);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 0);
    ck_assert_int_eq(sample_count(&FOLDER_REPLAYS), 1);
}

TEST(a_score_of_0_is_not_called_the_best_yet)
{
    open_game(&ASTEROIDS_GAME, (Setup){.seed = 5, .rule_set = 1}, NULL);
    console_keys(stack, "left");
    console_await(stack, "GAME OVER", 120);
    pass(1);
    ASSERT_CONTAINS(console_text(stack), " 0 points");
    ck_assert_ptr_null(strstr(console_text(stack), "best yet"));
    console_close(stack);
}

TEST(a_click_beside_the_arena_and_a_look_at_the_help_are_not_play)
{
    open_game(&DUEL_GAME, (Setup){.seed = 1}, "idle");
    stack_event(stack, &(Event){EVENT_MOUSE_DOWN});
    stack_event(stack, &(Event){EVENT_MOUSE_UP});
    pass(3);
    console_keys(stack, "? ?");
    console_close(stack);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES) + sample_count(&FOLDER_REPLAYS), 0);
}

TEST(the_next_round_of_a_duel_keeps_the_tally)
{
    open_game(&DUEL_GAME, (Setup){.seed = 1}, "idle");
    console_keys(stack, "g left");
    console_await(stack, "YOU LOSE", 10);
    pass(1);
    console_keys(stack, "enter");
    console_close(stack);
    ASSERT_CONTAINS(test_read_file(sample_newest(&FOLDER_SAVES)), "series 2 2 ");
}
