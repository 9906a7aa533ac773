/* Studying a pilot: the tick, going to one, its log and drawings, and saving a moment. */
#include "games/duel/duel.h"
#include "games/registry.h"
#include "os/clock.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>

#define REPLAY SOURCE_ROOT "/tests/fixtures/v5-duel-notes.replay"

static Error error;

static void assert_keys_show(ScreenStack *stack, const char *keys, const char *text)
{
    console_keys(stack, keys);
    ASSERT_CONTAINS(console_text(stack), text);
}

TEST(a_replay_goes_to_a_tick_either_way_with_the_log_in_step)
{
    ScreenStack *stack = console_replay(REPLAY, 80, 24);
    assert_keys_show(stack, "g 4 5 9 backspace 0", "go to tick 450_");
    assert_keys_show(stack, "enter", "tick 450");
    console_snapshot(stack, "watch-log");
    ASSERT_CONTAINS(console_text(stack), " 450● ");
    assert_keys_show(stack, ",", "tick 449");
    ck_assert_ptr_null(strstr(console_text(stack), " 450● "));
    assert_keys_show(stack, "g 2 5 enter", "  25● ");
    ck_assert_ptr_null(strstr(console_text(stack), "  50● "));
    assert_keys_show(stack, "g 7 esc", "tick 25");
    assert_keys_show(stack, "g 9 9 9 9 9 9 9 9 9 enter", "caught");
    console_close(stack);
}

TEST(the_log_and_the_drawings_can_each_be_put_away)
{
    ScreenStack *stack = console_replay(REPLAY, 80, 24);
    assert_keys_show(stack, "g 1 0 0 enter", "target");
    console_keys(stack, "i");
    ck_assert_ptr_null(strstr(console_text(stack), "target"));
    assert_keys_show(stack, "o", "speed");
    ck_assert_ptr_null(strstr(console_text(stack), " 100● "));
    assert_keys_show(stack, "o", " 100● ");
    console_close(stack);
}

TEST(the_log_shows_in_a_window_of_any_size)
{
    static const int sizes[][2] = {{40, 14}, {60, 40}, {200, 14}, {200, 60}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        ScreenStack *stack = console_replay(REPLAY, sizes[i][0], sizes[i][1]);
        assert_keys_show(stack, "g 1 0 0 enter", " 100● ");
        console_close(stack);
    }
}

TEST(a_live_game_goes_back_to_a_tick_by_playing_again)
{
    ScreenStack *stack = console_open(80, 24);
    paths_find(&stack->app.paths);
    console_play(stack, &DUEL_GAME, (Setup){.seed = 2}, "classic", "rookie");
    console_keys(stack, "g 3 0 0 enter");
    console_await(stack, "tick 300", 1);
    console_keys(stack, "g 9 9 9 9 enter");
    console_await(stack, "caught", 3);
    ck_assert(!console_wait(stack, 5)); /* it stays for a look, and starts no next round */
    console_keys(stack, "g 7 0 0 enter");
    console_await(stack, "tick 700", 1);
    console_keys(stack, "f");
    console_close(stack);
    char *whole = strdup(program_run("match classic rookie --seed 2 --json").out);
    ck_assert_str_eq(program_run("match classic rookie --from duel-*.save --json").out, whole);
    free(whole);
}

TEST(a_live_programs_log_shows_as_it_flies)
{
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &DUEL_GAME, (Setup){.seed = 2}, "idle",
                 "exec:echo ready; while read -r word rest; do case $word in "
                 "tick) echo heard $rest >&2;; go) echo 0 1;; esac; done");
    console_keys(stack, "g 1 2 enter");
    for (const double start = clock_now(); !strstr(console_text(stack), "tick 12") ||
                                           !strstr(console_text(stack), "  12○ heard 12");) {
        REQUIRE(program_keep_waiting(start), "%s", console_text(stack));
        console_wait(stack, 0.1);
    }
    console_close(stack);
}

TEST(f_saves_the_moment_of_any_games_replay_as_a_round_that_does_not_count)
{
    for (const Game *const *game = GAMES; *game; game++) {
        Session played = sample_session(*game, (Setup){.seed = 2}, "guard:you",
                                        game_find_pilot(*game, "classic") ? "classic" : "you");
        Session saved;
        sample_record("a.replay", &played, 200);
        ScreenStack *stack = console_replay("a.replay", 80, 24);
        console_keys(stack, "right f");
        ASSERT_CONTAINS(stack->app.notice, "Saved as ");
        MUST(save_load(&saved, stack->app.notice + strlen("Saved as "), &error));
        ck_assert_uint_eq(session_hash(&saved), session_hash(&played));
        ck_assert(saved.reseated && session_people(&saved) == session_people(&played));
        ck_assert_ptr_eq(saved.seats[1].pilot.builtin, played.seats[1].pilot.builtin);
        session_close(&saved);
        session_close(&played);
        console_close(stack);
    }
}
