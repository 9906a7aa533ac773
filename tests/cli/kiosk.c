/* What --kiosk refuses and forgets, and how it pairs its visitors. */
#include "os/clock.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"
#include "support/tmux.h"
#include "support/windows.h"

#include <signal.h>

static Pty pty;

TEST(it_runs_no_command_and_opens_no_path)
{
    static const char *const refused[] = {
        "--kiosk duel --blue 'exec:touch ran'",
        "--kiosk duel --red 'guard:guard:exec:touch ran'",
        "--kiosk duel --blue octave:.",
        "--kiosk duel --arena mine",
        "--kiosk bounce --level ./mine",
        "--kiosk asteroids --record ran",
        "--kiosk resume mine",
        "--kiosk replay mine --check",
        "--kiosk --theme mine",
        "--kiosk duel --theme ./mine",
        "--kiosk host",
        "--kiosk match idle 'exec:touch ran'",
        "--kiosk campaign mine",
        "--kiosk campaign ./mine --json",
        "--kiosk scores",
        "--kiosk join 0",
        "--idle 5",
    };
    test_write_file("mine", "spaceballs-arena 1\nfuel 0.6 0.1\n");
    for (int i = 0; i < COUNT_OF(refused); i++) {
        const Run run = program_run(refused[i]);
        REQUIRE(run.status == 2 && strstr(run.err, "--kiosk"), "%s: %s", refused[i], run.err);
    }
    ck_assert_str_eq(program_shell("ls -A").out, "mine\n");
}

TEST(it_cannot_be_suspended_and_writes_nothing)
{
    pty_start(&pty, (PtyOptions){"--kiosk duel --blue guard:classic --arena ring"});
    pty_wait_for(&pty, "0:5");
    kill(pty.pid, SIGTSTP);
    pty_type(&pty, "\032vpf");
    pty_wait_for(&pty, "cannot");
    pty_quit(&pty);
    pty_close(&pty);
    ck_assert_str_eq(program_shell("ls -A").out, "");
}

TEST(it_shows_neither_the_saves_nor_the_settings_of_the_account)
{
    windows_open("\"$SPACEBALLS\" duel");
    tmux_wait_for("RED");
    tmux_keys("Up v q");
    tmux_wait_for("exit status 0");
    windows_open("\"$SPACEBALLS\"");
    tmux_wait_for("Continue");
    ck_assert(!strstr(tmux_wait_for("q quit"), "●"));
    windows_open("\"$SPACEBALLS\" --kiosk");
    const char *menu = tmux_wait_for("q quit");
    ck_assert(strstr(menu, "●") && !strstr(menu, "Continue") && !strstr(menu, "Replays"));
    windows_close();
}

TEST(an_idle_visitor_is_dropped)
{
    pty_start(&pty, (PtyOptions){"--kiosk --idle 1"});
    ck_assert_int_eq(pty_wait_exit(&pty), 0);
    pty_wait_for(&pty, "idle for 1 second;");
    pty_assert_restored(&pty);
    pty_close(&pty);
}

/* Opens a visitor's window, and stops one key short of asking for an opponent. */
static int visit(void)
{
    const int window = windows_open("\"$SPACEBALLS\" --kiosk");
    tmux_wait_for("q quit");
    tmux_choose("Friends");
    tmux_select("Against another visitor");
    return window;
}

static int visit_for_a_duel(const char *greeting)
{
    const int window = visit();
    tmux_keys("Enter");
    tmux_wait_for(greeting);
    return window;
}

TEST(four_visitors_make_two_pairs)
{
    const int first = visit_for_a_duel("Waiting for another visitor");
    const int second = visit_for_a_duel("I am ready");
    const int third = visit_for_a_duel("Waiting for another visitor");
    const int fourth = visit_for_a_duel("I am ready");
    windows_start_duel(third, fourth);
    ck_assert(!strstr(windows_wait_for(second, "I am ready"), "opponent is ready"));
    windows_turn_to(first);
    tmux_keys("q");
    windows_wait_for(second, "Your opponent has left");
    ck_assert(!strstr(windows_wait_for(fourth, "RED"), "has left"));
    windows_close();
}

TEST(twenty_visitors_who_ask_at_once_are_all_paired)
{
    enum { VISITORS = 20 };
    int windows[VISITORS];
    int processes[VISITORS];
    for (int i = 0; i < VISITORS; i++) {
        windows[i] = visit();
        processes[i] = windows_latest_process();
        kill(processes[i], SIGSTOP);
        for (const double start = clock_now(); program_state(processes[i]) != 'T';)
            REQUIRE(program_keep_waiting(start), "visitor %d does not stop", i);
        tmux_keys("Enter");
    }
    for (int i = 0; i < VISITORS; i++)
        kill(processes[i], SIGCONT);
    for (int i = 0; i < VISITORS; i++)
        windows_wait_for(windows[i], "I am ready");
    ck_assert_str_eq(program_shell("ls").out, "pid\ntmux.socket\n"); /* both are the test's own */
    for (int i = 0; i < VISITORS; i++)
        kill(processes[i], SIGKILL);
    tmux_stop();
}

TEST(a_visitor_gets_no_more_frames_than_the_operator_allows)
{
    enum { FPS = 25 };
    windows_open("\"$SPACEBALLS\" --kiosk --fps %d", FPS);
    tmux_wait_for("q quit");
    tmux_choose("Settings");
    tmux_select("frames a second");
    tmux_keys("Right");
    tmux_wait_for("‹ 5 ›");
    tmux_keys("Left");
    tmux_wait_for("‹ 25 ›");
    windows_close();
    /* Nor by typing fast. A slow machine only makes the count smaller. */
    const double start = clock_now();
    pty_start(&pty, (PtyOptions){"--kiosk --fps 25"});
    pty_wait_for(&pty, "Quit");
    for (int key = 0; key < 300 && program_keep_waiting(clock_now()); key++)
        pty_type(&pty, "j");
    ck_assert_int_le(pty.frames, 3 + (int)((clock_now() - start) * FPS));
    pty_close(&pty);
}

TEST(the_help_of_a_command_that_a_kiosk_refuses_has_no_option_of_a_kiosk)
{
    static const char *const helps[] = {"edit --help", "host --help", "join --help",
                                        "resume --help", "replay --help"};
    for (int i = 0; i < COUNT_OF(helps); i++) {
        const char *out = program_run(helps[i]).out;
        REQUIRE(strstr(out, "--theme") && !strstr(out, "--kiosk") && !strstr(out, "--idle"), "%s",
                helps[i]);
    }
}
