/* Leaving the real binary in every way, and coming back. */
#include "games/registry.h"
#include "os/folder.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

enum { SOME_FRAMES = 5 };

static Pty pty;

static void start(const char *arguments, const char *setup, const char *word)
{
    pty_start(&pty, (PtyOptions){arguments, setup});
    pty_wait_for(&pty, word);
}

/* Steers, in any game, and waits until the key has been taken in. */
static void play(const char *arguments, const char *setup, const char *word)
{
    start(arguments, setup, word);
    pty_type(&pty, "a?");
    pty_wait_for(&pty, "Everywhere");
    pty_type(&pty, "?p");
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
        play(GAMES[i]->name, NULL, "quit");
        pty_wait_frames(&pty, 1);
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

TEST(a_game_whose_terminal_goes_silent_is_saved_before_it_is_killed)
{
    start("duel --seed 321", NULL, "0:5");
    pty_type(&pty, " ");
    program_await("ls state/spaceballs/saves/*.save"); /* which reads nothing from the terminal */
    kill(pty.pid, SIGKILL);
    pty_close(&pty);
    start("resume", NULL, "321");
    finish(quit);
}

TEST(a_suspended_game_is_saved)
{
    start("duel", NULL, "0:5");
    pty_type(&pty, " \032");
    pty_wait_stop(&pty);
    program_await("ls state/spaceballs/saves/*.save");
    pty_close(&pty);
}

TEST(a_game_that_nobody_touched_leaves_nothing)
{
    static const char *const cases[][2] = {
        {"duel", "0:5"},
        {"asteroids", "WAVE"},
        {"bounce", "quit"},
        {"host", "opponent"},
        {"resume '" FIXTURES "v1-duel.save'", "PAUSED"},
        {"host --from '" FIXTURES "v1-duel.save'", "opponent"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        start(cases[i][0], NULL, cases[i][1]);
        pty_quit(&pty);
        ck_assert(!strstr(buffer_text(&pty.output), "Saved"));
        pty_close(&pty);
        ck_assert_str_eq(program_shell("find state -type f").out, "");
    }
}

static int hold_lock(const char *folder)
{
    Error error;
    const int lock = folder_lock(folder, &error);
    MUST(lock >= 0);
    return lock;
}

TEST(a_score_waits_for_its_lock_and_the_game_does_not)
{
    const int lock = hold_lock("state/spaceballs");
    start("duel --blue idle --guard off", NULL, "RED");
    pty_type(&pty, "a");
    pty_wait_for(&pty, "LOSE");
    pty_type(&pty, "?");
    pty_wait_for(&pty, "Everywhere");
    pty_quit(&pty);
    ASSERT_CONTAINS(buffer_text(&pty.output), "the score will be stored as soon as");
    pty_close(&pty);
    ck_assert(!file_exists("state/spaceballs/scores"));
    flock(lock, LOCK_UN);
    program_await("ls state/spaceballs/scores");
    ASSERT_CONTAINS(program_run("scores --json").out, "\"lost\":1");
}

TEST(a_setting_waits_for_its_lock_and_the_game_does_not)
{
    const int lock = hold_lock("state/spaceballs");
    test_write_file("state/spaceballs/config", "");
    start("--config state/spaceballs/config", NULL, "quit");
    pty_type(&pty, "vvv?");
    pty_wait_for(&pty, "Everywhere");
    pty_quit(&pty);
    ASSERT_CONTAINS(buffer_text(&pty.output), "your change will be stored as soon as");
    pty_close(&pty);
    flock(lock, LOCK_UN);
    program_await("grep 'display ascii' state/spaceballs/config");
}

TEST(root_leaves_nothing_of_its_own_in_another_accounts_home)
{
    test_require_root();
    ck_assert_int_eq(chown(".", TEST_NOBODY, TEST_NOBODY), 0);
    start("duel --blue idle --guard off --record a.replay", NULL, "RED");
    pty_type(&pty, "avpfp");
    pty_wait_for(&pty, "LOSE");
    finish(quit);
    play("asteroids", NULL, "WAVE");
    finish(quit);
    ck_assert_int_eq(
        program_run("match idle exec:false --record-dir out/replays --log-dir out/logs").status, 1);
    program_await("ls state/spaceballs/scores state/*/saves/*.save config/*/config *.save a.replay "
                  "out/logs/*");
    ck_assert_str_eq(program_shell("find . -user root -o -group root").out, "");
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
    play("duel --blue 'exec:cat >/dev/null'", NULL, "RED");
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
    play("asteroids", "unset HOME XDG_CONFIG_HOME XDG_STATE_HOME", "WAVE");
    pty_quit(&pty);
    ASSERT_CONTAINS(buffer_text(&pty.output) + pty.mark, "could not store the game in progress");
    pty_close(&pty);
}

TEST(flags_beat_the_file_and_do_not_change_it)
{
    const char *text = "guard off\naim off\nopponent classic\nmouse on\n";
    test_write_file("file", text);
    play("duel --config file --guard on --no-mouse", NULL, "classic");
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
