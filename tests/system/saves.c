/* Leaving the real binary in every way, and coming back. */
#include "games/registry.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>

enum { SOME_FRAMES = 5 };

static Pty pty;

static void start(const char *arguments, const char *setup, const char *word)
{
    pty_start(&pty, (PtyOptions){arguments, setup});
    pty_wait_for(&pty, word);
}

static void quit(void)
{
    pty_type(&pty, "q");
}

static void terminate(void)
{
    kill(pty.pid, SIGTERM);
}

static void drop_line(void)
{
    pty_drop_line(&pty);
}

static void finish(void (*leave)(void))
{
    leave();
    ck_assert_int_eq(pty_wait_exit(&pty), 0);
    pty_close(&pty);
}

static uint64_t saved_state(const Game *game)
{
    Session session;
    Error error;
    MUST(save_load(&session, sample_newest(&FOLDER_SAVES), &error));
    ck_assert_ptr_eq(session.game, game);
    const uint64_t hash = session_hash(&session);
    session_close(&session);
    return hash;
}

static void leave_and_resume(void (*leave)(void))
{
    for (int i = 0; GAMES[i]; i++) {
        start(GAMES[i]->name, NULL, "quit");
        pty_wait_frames(&pty, SOME_FRAMES);
        finish(leave);
        const uint64_t state = saved_state(GAMES[i]);
        start("resume", NULL, "PAUSED");
        finish(leave);
        ck_assert(saved_state(GAMES[i]) == state);
        ck_assert_int_eq(sample_count(&FOLDER_SAVES), i + 1);
    }
}

TEST(quitting_saves_the_game)
{
    leave_and_resume(quit);
}

TEST(sigterm_saves_the_game)
{
    leave_and_resume(terminate);
}

TEST(a_dropped_line_saves_the_game)
{
    leave_and_resume(drop_line);
}

TEST(a_dropped_line_completes_the_recording)
{
    start("asteroids --record a.replay", NULL, "WAVE");
    pty_wait_frames(&pty, SOME_FRAMES);
    finish(drop_line);
    ck_assert(replay_is_valid("a.replay"));
}

TEST(resume_does_not_start_the_program_that_flew)
{
    start("duel --blue 'exec:cat >/dev/null'", NULL, "RED");
    finish(quit);
    start("resume", NULL, "never");
    finish(quit);
    ck_assert_ptr_null(strstr(test_read_file(sample_newest(&FOLDER_SAVES)), "cat"));
}

TEST(resume_opens_the_tutorials_file)
{
    start("resume '" FIXTURES "tutorial.txt'", NULL, "classic");
    finish(quit);
}

TEST(resume_says_when_there_is_nothing_to_resume)
{
    const Run run = program_run("resume");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "no saved game");
}

TEST(the_game_plays_without_a_home_and_says_what_is_lost)
{
    start("asteroids", "unset HOME XDG_CONFIG_HOME XDG_STATE_HOME", "WAVE");
    pty_wait_frames(&pty, SOME_FRAMES);
    pty_quit(&pty);
    ASSERT_CONTAINS(buffer_text(&pty.output) + pty.mark, "could not store the game in progress");
    pty_close(&pty);
}

TEST(flags_beat_the_file_and_do_not_change_it)
{
    const char *text = "guard off\naim off\nopponent classic\nmouse on\n";
    test_write_file("file", text);
    start("duel --config file --guard on --no-mouse", NULL, "classic");
    ck_assert(!pty.modes[MODE_MOUSE]);
    finish(quit);
    ASSERT_CONTAINS(test_read_file(sample_newest(&FOLDER_SAVES)), "pilot you on off");
    ck_assert_str_eq(test_read_file("file"), text);
}

TEST(a_pilot_that_never_starts_leaves_no_save)
{
    start("duel --blue exec:./missing", NULL, "RED");
    ck_assert_int_eq(pty_wait_exit(&pty), 1);
    pty_close(&pty);
    ASSERT_CONTAINS(program_run("resume").err, "no saved game");
}
