/* The card after a round, and practice from its turning point. */
#include "games/duel/duel.h"
#include "games/duel/rules.h"
#include "play/attempt.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"
#include "ui/game/game_screen.h"
#include "ui/game/local_game.h"

#include <stdlib.h>

static Session *top_session(const ScreenStack *stack)
{
    return ((const GameScreen *)stack->screens[stack->depth - 1].self)->live->session;
}

/* Returns the names and the contents of all that is stored, for free(). */
static char *stored_files(ScreenStack *stack)
{
    console_await_jobs(stack);
    return strdup(program_shell("find . -type f | sort | xargs cksum").out);
}

static ScreenStack *open_console(int width, int height)
{
    ScreenStack *stack = console_open(width, height);
    paths_find(&stack->app.paths);
    stack->app.settings.values[SETTING_MOTION] = false;
    return stack;
}

/* Red sits still, and so loses the race and then the round. */
static ScreenStack *lose_a_race(int width, int height)
{
    ScreenStack *stack = open_console(width, height);
    console_play(stack, &DUEL_GAME, (Setup){.seed = 3, .first_to = 2}, "you", "classic");
    console_keys(stack, "space");
    console_await(stack, "Dodge for a draw", 30);
    return stack;
}

TEST(practice_stores_nothing_and_leaves_the_series_as_it_was)
{
    ScreenStack *stack = lose_a_race(80, 24);
    console_await(stack, "practise this arena", 60);
    console_wait(stack, 5);
    char *before = stored_files(stack);
    const uint64_t hash = session_hash(top_session(stack));
    console_keys(stack, "<");
    ASSERT_CONTAINS(console_text(stack), "PRACTICE");
    ck_assert(!console_wait(stack, 1));
    ck_assert_int_eq(top_session(stack)->tick, 0);
    console_keys(stack, "g left p f p");
    console_await(stack, "Practice does not count", 5);
    ASSERT_CONTAINS(console_text(stack), "red hit a wall");
    console_keys(stack, "enter");
    char *after = stored_files(stack);
    ASSERT_CONTAINS(before, ".replay");
    ck_assert_str_eq(after, before);
    ck_assert(session_hash(top_session(stack)) == hash);
    console_keys(stack, "enter");
    ck_assert_int_eq(((const Duel *)top_session(stack)->state)->round, 2);
    free(before);
    free(after);
    console_close(stack);
}

TEST(a_lost_race_can_be_practised_at_once_while_the_round_waits)
{
    ScreenStack *stack = lose_a_race(80, 24);
    const int tick = top_session(stack)->tick;
    console_keys(stack, "o up");
    console_wait(stack, 3);
    console_keys(stack, "m");
    ASSERT_CONTAINS(console_text(stack), "PAUSED");
    ck_assert_int_eq(top_session(stack)->tick, tick);
    console_close(stack);
}

TEST(a_long_route_in_a_bad_order_is_shown_a_better_one_and_the_result_gets_out_of_its_way)
{
    /* The target key goes to the nearest fuel, which takes it back and forth along the row. */
    static const char text[] = "title Row\ngame duel\nbrief Take all.\ngoal fuel-left none\n"
                               "star time at most 1\nstar time at most 2\nmap\nred 0.5 0.5\n"
                               "fuel 0.56 0.5\nfuel 0.42 0.5\nfuel 0.3 0.5\nfuel 0.74 0.5\n"
                               "fuel 0.86 0.5\nfuel 0.1 0.5\n";
    ScreenStack *stack = open_console(80, 24);
    Error error;
    ck_assert(stack_push(
        stack, mission_file_screen(&stack->app, (Source){"row", text, sizeof text - 1}, &error)));
    while (top_session(stack)->attempt->status == ATTEMPT_RUNNING) {
        if (!top_session(stack)->seats[RED].target_active)
            console_keys(stack, "tab");
        console_wait(stack, 0.25);
    }
    ASSERT_CONTAINS(console_text(stack), "YOUR FIRST 6");
    ASSERT_CONTAINS(console_text(stack), "a better route");
    console_keys(stack, "i");
    ck_assert_ptr_null(strstr(console_text(stack), "DONE"));
    console_keys(stack, "i");
    ASSERT_CONTAINS(console_text(stack), "DONE");
    console_close(stack);
}

TEST(the_card_fits_the_smallest_window)
{
    ScreenStack *stack = lose_a_race(40, 14);
    console_await(stack, "practise this arena", 60);
    ASSERT_CONTAINS(console_text(stack), "Pace decided it");
    ASSERT_CONTAINS(console_text(stack), "enter: next round");
    console_close(stack);
}

TEST(practice_of_a_mission_starts_before_the_crash_and_keeps_the_missions_rules)
{
    static const char text[] = "title Drift\ngame duel\nguard off\nbrief Stop at the fuel.\n"
                               "goal fuel at least 1\nstar time at most 30\nstar time at most 1\n"
                               "map\nred 0.1 0.5\nred-velocity 0.1 0\nfuel 0.8 0.62\n";
    ScreenStack *stack = open_console(80, 24);
    Error error;
    ck_assert(stack_push(
        stack, mission_file_screen(&stack->app, (Source){"drift", text, sizeof text - 1}, &error)));
    console_keys(stack, "c");
    console_await(stack, "could no longer stop", 12);
    ASSERT_CONTAINS(console_text(stack), "Decided at 8.4 s");
    console_keys(stack, "<");
    ck_assert_int_eq(top_session(stack)->attempt->counts.ticks, 500);
    console_keys(stack, "o g");
    ck_assert_int_eq(top_session(stack)->tick, 400);
    ck_assert(!top_session(stack)->seats[RED].pilot.guarded);
    console_keys(stack, "tab");
    console_await(stack, "Practice does not count", 10);
    ASSERT_CONTAINS(console_text(stack), "☆ within 1 s: ");
    console_keys(stack, "r");
    ck_assert_int_eq(top_session(stack)->tick, 400);
    console_keys(stack, "esc");
    ck_assert_int_eq(top_session(stack)->attempt->status, ATTEMPT_LOST);
    console_close(stack);
}
