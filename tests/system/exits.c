/* Every way out, from every screen, on a link whose replies are still on their way. */
#include "os/clock.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>

#define LAG_SECONDS 0.03
#define WATCHED "duel --red classic --seed 1"

static const struct {
    const char *arguments;
    int width, height;
    const char *keys, *word;
    const char *row; /* of the menu, to select before the keys are typed; or NULL */
} SCREENS[] = {
    {WATCHED, 80, 24, "", "classic"},
    {"duel", 80, 24, "p", "PAUSED"},
    {"duel", 80, 24, "?", "Everywhere"},
    {"duel", 30, 8, "", "small"},
    {"", 80, 24, "", "quit"},
    {"asteroids", 80, 24, "", "WAVE"},
    {"host", 80, 24, "", "opponent"},
    {"resume '" FIXTURES "v1-bounce.save'", 80, 24, "", "PAUSED"},
    {"replay '" FIXTURES "v1-duel.replay'", 80, 24, "", "seek"},
    {"", 80, 24, "\r", "holds", "Settings"},
    {"", 80, 24, "\r", "finish", "Records"},
    {"", 80, 24, "\r", "Nothing", "Replays and saves"},
};

static Pty pty;

static void on_every_screen(const char *setup, void (*leave)(void))
{
    for (int i = 0; i < COUNT_OF(SCREENS); i++) {
        pty_start(&pty, (PtyOptions){SCREENS[i].arguments, setup, SCREENS[i].width,
                                     SCREENS[i].height, .kitty = true, .lag = LAG_SECONDS});
        pty_wait_for(&pty, "\033[?u");
        if (SCREENS[i].row)
            pty_select(&pty, SCREENS[i].row);
        if (*SCREENS[i].keys)
            pty_type(&pty, SCREENS[i].keys);
        pty_wait_for(&pty, SCREENS[i].word);
        ck_assert(pty_is_raw(&pty) && pty.key_protocols == 1);
        ck_assert(pty.modes[MODE_ALTERNATE_SCREEN] && pty.modes[MODE_MOUSE]);
        leave();
        pty_close(&pty);
        program_shell("rm -rf state"); /* the next list of saved games must be empty */
    }
}

static void assert_clean_exit(int status)
{
    ck_assert_int_eq(pty_wait_exit(&pty), status);
    pty_assert_restored(&pty);
}

static void quit(void)
{
    pty_quit(&pty);
}

static void interrupt(void)
{
    pty_type(&pty, "\003");
    assert_clean_exit(0);
}

static void terminate(void)
{
    kill(pty.pid, SIGTERM);
    assert_clean_exit(0);
}

static void hang_up(void)
{
    kill(pty.pid, SIGHUP);
    assert_clean_exit(0);
}

static void crash(void)
{
    kill(pty.pid, SIGSEGV);
    assert_clean_exit(128 + SIGSEGV);
}

static void suspend_and_return(void)
{
    pty_type(&pty, "\032");
    pty_wait_stop(&pty);
    pty_assert_restored(&pty);
    kill(pty.pid, SIGCONT);
    pty_wait_for(&pty, "\033[?u");
    ck_assert(pty_is_raw(&pty) && pty.key_protocols == 1);
    ck_assert(pty.modes[MODE_ALTERNATE_SCREEN] && !pty.modes[MODE_CURSOR]);
    pty_quit(&pty);
}

static void drop_line(void)
{
    pty_drop_line(&pty);
    ck_assert_int_eq(pty_wait_exit(&pty), 0);
}

TEST(q_restores_the_terminal)
{
    on_every_screen(NULL, quit);
}

TEST(ctrl_c_restores_the_terminal)
{
    on_every_screen(NULL, interrupt);
}

TEST(sigterm_restores_the_terminal)
{
    on_every_screen(NULL, terminate);
}

TEST(sighup_restores_the_terminal)
{
    on_every_screen(NULL, hang_up);
}

TEST(a_crash_restores_the_terminal)
{
    on_every_screen(NULL, crash);
}

TEST(ctrl_z_gives_the_terminal_back_and_fg_takes_it_again)
{
    on_every_screen(NULL, suspend_and_return);
}

TEST(a_dropped_line_ends_the_game_with_sighup_ignored)
{
    on_every_screen("trap '' HUP", drop_line);
}

/* The first frame of the menu takes longer to arrive than an idle link's last reply would. */
static void leave_a_slow_link(void (*leave)(void))
{
    pty_start(&pty, (PtyOptions){"", .kitty = true, .lag = 0.2, .rate = 1500});
    pty_wait_for(&pty, "\033[?u");
    leave();
    pty_close(&pty);
}

TEST(no_reply_reaches_the_shell_after_quitting_on_a_slow_link)
{
    leave_a_slow_link(quit);
}

TEST(no_reply_reaches_the_shell_after_a_signal_on_a_slow_link)
{
    leave_a_slow_link(terminate);
}

TEST(no_reply_reaches_the_shell_after_a_crash_on_a_slow_link)
{
    leave_a_slow_link(crash);
}

TEST(what_a_pilot_has_started_ends_with_the_game)
{
    test_write_file("pid", "");
    pty_start(&pty, (PtyOptions){"duel --blue 'exec:sleep 100 & echo $! >pid; wait'"});
    double start = clock_now();
    for (; !strchr(test_read_file("pid"), '\n'); pty_pump(&pty))
        REQUIRE(program_keep_waiting(start), "the pilot never started");
    const pid_t grandchild = (pid_t)strtol(test_read_file("pid"), NULL, 10);
    ck_assert(program_state(grandchild));
    pty_wait_for(&pty, "RED");
    pty_quit(&pty);
    for (start = clock_now(); program_state(grandchild);)
        REQUIRE(program_keep_waiting(start), "the pilot's child lives on");
    pty_close(&pty);
}

/* 0 for the signals that ask for an end, and -1 for those that bring none. */
static int status_after(int number)
{
    static const int requests[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    static const int others[] = {SIGKILL, SIGSTOP, SIGTSTP,  SIGTTIN, SIGTTOU, SIGCONT,
                                 SIGCHLD, SIGURG,  SIGWINCH, SIGPIPE, SIGXFSZ};
    for (int i = 0; i < COUNT_OF(requests); i++)
        if (number == requests[i])
            return 0;
    for (int i = 0; i < COUNT_OF(others); i++)
        if (number == others[i])
            return -1;
    return number > SIGSYS && number < SIGRTMIN + 1 ? -1 : 128 + number; /* the C library's own */
}

TEST(every_signal_that_ends_the_game_restores_the_terminal)
{
    for (int number = 1; number <= SIGRTMAX; number++) {
        if (status_after(number) < 0)
            continue;
        pty_start(&pty, (PtyOptions){"duel",
                                     "ASAN_OPTIONS=$ASAN_OPTIONS:handle_sigbus=0:handle_sigfpe=0"});
        pty_wait_for(&pty, "\033[?u");
        kill(pty.pid, number);
        assert_clean_exit(status_after(number));
        pty_close(&pty);
    }
}

TEST(a_cpu_limit_saves_the_game_and_a_signal_that_was_ignored_stays_so)
{
    pty_start(&pty, (PtyOptions){"duel", "trap '' USR1"});
    pty_wait_for(&pty, "RED");
    kill(pty.pid, SIGUSR1);
    kill(pty.pid, SIGCHLD);
    pty_type(&pty, "a?");
    pty_wait_for(&pty, "Everywhere");
    kill(pty.pid, SIGXCPU);
    assert_clean_exit(128 + SIGXCPU);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 1);
    pty_close(&pty);
}
