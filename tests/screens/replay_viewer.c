#include "ui/screens/replay_viewer.h"
#include "games/asteroids/asteroids.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"

static App *watch(const char *path)
{
    App *app = console_open(80, 24);
    Error error;
    MUST(viewer_open(app, path, &error));
    app_advance(app, app->now);
    return app;
}

static void record(const Game *game)
{
    Session session = sample_session(game, (Setup){.seed = 2}, "guard:you", "rookie");
    sample_record("a.replay", &session, 1200);
    session_close(&session);
}

static void assert_keys_show(App *app, const char *keys, const char *text)
{
    console_keys(app, keys);
    ASSERT_CONTAINS(console_text(app), text);
}

TEST(every_game_can_be_stepped_and_sought_both_ways)
{
    for (const Game *const *game = GAMES; *game; game++) {
        record(*game);
        App *app = watch("a.replay");
        assert_keys_show(app, ". . .", " 0.03 of 12 s PAUSED");
        assert_keys_show(app, ",", " 0.02 of");
        assert_keys_show(app, "right right", " 10.02 of");
        assert_keys_show(app, "right .", " 12.00 of");
        assert_keys_show(app, "left", " 7.00 of");
        assert_keys_show(app, "home , left", " 0.00 of");
        console_close(app);
    }
}

TEST(it_pauses_changes_speed_and_stops_at_the_end)
{
    record(&ASTEROIDS_GAME);
    App *app = watch("a.replay");
    console_wait(app, 2);
    ASSERT_CONTAINS(console_text(app), " 2 of 12 s");
    assert_keys_show(app, "p", "PAUSED");
    ck_assert(!console_wait(app, 2));
    console_keys(app, "+ p");
    console_wait(app, 2);
    ASSERT_CONTAINS(console_text(app), " 6 of 12 s");
    ck_assert(!console_wait(app, 6));
    assert_keys_show(app, "enter", " 0 of 12 s");
    console_close(app);
}

TEST(a_cut_replay_plays_as_far_as_it_goes)
{
    record(&ASTEROIDS_GAME);
    program_shell("awk '/^tick/ && ++n > 700 { exit } 1' a.replay >cut.replay");
    App *app = watch("cut.replay");
    ASSERT_CONTAINS(app->notice, "cut short after tick 700");
    assert_keys_show(app, "p right right", " 7.00 of 7 s");
    assert_keys_show(app, "left", " 2.00 of 7 s");
    console_close(app);
}
