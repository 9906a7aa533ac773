#include "ui/game/replay_viewer.h"
#include "games/asteroids/asteroids.h"
#include "games/registry.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"
#include "ui/game/local_game.h"

static ScreenStack *watch(const char *path)
{
    ScreenStack *stack = console_open(80, 24);
    Error error;
    MUST(stack_push(stack, replay_viewer_screen(&stack->app, path, &error)));
    stack_advance(stack, stack->app.now);
    return stack;
}

static void record(const Game *game)
{
    Session session = sample_session(game, (Setup){.seed = 2}, "guard:you",
                                     game_find_pilot(game, "rookie") ? "rookie" : "you");
    sample_record("a.replay", &session, 1200);
    session_close(&session);
}

static void assert_keys_show(ScreenStack *stack, const char *keys, const char *text)
{
    console_keys(stack, keys);
    ASSERT_CONTAINS(console_text(stack), text);
}

TEST(every_game_can_be_stepped_and_sought_both_ways)
{
    for (const Game *const *game = GAMES; *game; game++) {
        record(*game);
        ScreenStack *stack = watch("a.replay");
        assert_keys_show(stack, ". . .", " 0.03 of 12 s · tick 3 PAUSED");
        assert_keys_show(stack, ",", " 0.02 of");
        assert_keys_show(stack, "right right", " 10.02 of");
        assert_keys_show(stack, "right .", " 12.00 of");
        assert_keys_show(stack, "left", " 7.00 of");
        assert_keys_show(stack, "home , left", " 0.00 of");
        console_close(stack);
    }
}

TEST(it_pauses_changes_speed_and_stops_at_the_end)
{
    record(&ASTEROIDS_GAME);
    ScreenStack *stack = watch("a.replay");
    console_wait(stack, 2);
    ASSERT_CONTAINS(console_text(stack), " 2 of 12 s");
    assert_keys_show(stack, "p", "PAUSED");
    ck_assert(!console_wait(stack, 2));
    console_keys(stack, "+ p");
    console_wait(stack, 2);
    ASSERT_CONTAINS(console_text(stack), " 6 of 12 s");
    ck_assert(!console_wait(stack, 6));
    assert_keys_show(stack, "enter", " 0 of 12 s");
    console_close(stack);
}

TEST(a_cut_replay_plays_as_far_as_it_goes)
{
    record(&ASTEROIDS_GAME);
    program_shell("awk '/^tick/ && ++n > 700 { exit } 1' a.replay >cut.replay");
    ScreenStack *stack = watch("cut.replay");
    ASSERT_CONTAINS(stack->app.notice, "cut short after tick 700");
    assert_keys_show(stack, "p right right", " 7.00 of 7 s");
    assert_keys_show(stack, "left", " 2.00 of 7 s");
    console_close(stack);
}

/* Plays a mission of the player's own, whose file is nowhere, and returns the path of its replay.
 */
static const char *win_own_mission(void)
{
    static const char text[] = "title Two keys\ngame duel\ngoal fuel at least 1\n"
                               "star keys at most 1\nstar time at most 30\nstep Press {right}.\n"
                               "map\nred 0.2 0.5\nfuel 0.8 0.5\nfuel 0.1 0.1\n";
    ScreenStack *stack = console_open(80, 24);
    Error error;
    paths_find(&stack->app.paths);
    MUST(stack_push(stack,
                    mission_file_screen(&stack->app, (Source){"own", text, strlen(text)}, &error)));
    console_keys(stack, "right");
    console_wait(stack, 1);
    console_keys(stack, "left right");
    console_await(stack, "DONE", 20);
    console_await_jobs(stack);
    console_close(stack);
    return sample_newest(&FOLDER_REPLAYS);
}

TEST(a_missions_replay_shows_its_goals_as_they_stood_also_after_seeking)
{
    ScreenStack *stack = watch(win_own_mission());
    console_wait(stack, 0.5);
    console_snapshot(stack, "replay-mission");
    ASSERT_CONTAINS(console_text(stack), "Two keys · ");
    ck_assert(!strstr(console_text(stack), "Press") && !strstr(console_text(stack), "×"));
    console_await(stack, "× ", 1);
    console_await(stack, "DONE", 20);
    console_wait(stack, 3);
    console_snapshot(stack, "replay-mission-won");
    console_keys(stack, "p home");
    ck_assert(!strstr(console_text(stack), "DONE") && !strstr(console_text(stack), "×"));
    assert_keys_show(stack, "right right", "★ within 30 s");
    ASSERT_CONTAINS(console_text(stack), "DONE");
    console_close(stack);
}

TEST(a_daily_shows_as_one_by_its_text_and_an_older_one_by_its_name)
{
    program_shell("cp " FIXTURES "v6-daily.replay 2027-01-05.replay");
    const char *const paths[][2] = {{FIXTURES "v9-daily.replay", "2027-01-06"},
                                    {"2027-01-05.replay", "2027-01-05"}};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        ScreenStack *stack = watch(paths[i][0]);
        ASSERT_CONTAINS(console_text(stack), "DAILY");
        ASSERT_CONTAINS(console_text(stack), paths[i][1]);
        console_close(stack);
    }
}
