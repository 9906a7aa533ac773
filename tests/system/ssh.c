/* Playing through a real OpenSSH server, with the real client. */
#include "os/clock.h"
#include "support/program.h"
#include "support/sshd.h"
#include "support/test.h"
#include "support/tmux.h"
#include "support/windows.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define REMOTE(arguments) SSH " '\"$SPACEBALLS\" " arguments "'"

static void quit(int window)
{
    windows_turn_to(window);
    tmux_keys("q");
    tmux_wait_for("exit status 0");
}

static void stop(void)
{
    windows_close();
    sshd_stop();
}

TEST(a_duel_is_played_over_ssh)
{
    sshd_start("");
    const int window = windows_open(REMOTE("duel --blue idle --seed 4711"));
    tmux_wait_for("ready in");
    tmux_keys("g Left");
    tmux_wait_for("red hit a wall");
    quit(window);
    stop();
}

TEST(a_dropped_line_is_resumed)
{
    sshd_start("");
    windows_open(REMOTE("duel --blue idle --seed 321"));
    const int left = tmux_wait_clock(59);
    tmux_keys("Space");
    tmux_wait_clock(left - 2);
    kill(windows_latest_process(), SIGKILL);
    program_await("ls state/spaceballs/saves/*.save");
    const int window = windows_open(REMOTE("resume"));
    tmux_wait_for("PAUSED");
    tmux_wait_for("seed 321");
    tmux_wait_clock(59);
    quit(window);
    stop();
}

TEST(two_play_and_the_guest_comes_back_after_a_dropped_line)
{
    sshd_start("");
    const int host = windows_open(REMOTE("host --seed 4711"));
    const JoinCode code = windows_read_code();
    windows_start_duel(host, windows_open(REMOTE("join %s"), code.text));
    kill(windows_latest_process(), SIGKILL);
    tmux_wait_for("dropped out");
    const int guest = windows_open(REMOTE("join %s"), code.text);
    tmux_wait_for("your opponent is ready");
    tmux_keys("Enter g Right");
    tmux_wait_for("blue hit a wall");
    windows_wait_for(host, "YOU WIN");
    quit(host);
    windows_wait_for(guest, "dropped out");
    stop();
}

TEST(a_line_that_went_silent_in_the_lobby_gives_its_seat_back)
{
    sshd_start("");
    const int host = windows_open(REMOTE("host"));
    const JoinCode code = windows_read_code();
    const int silent = windows_open(REMOTE("join %s"), code.text);
    tmux_wait_for(" 2 (you)");
    const int client = windows_latest_process();
    windows_wait_for(host, " 2 ");
    tmux_keys("Enter");
    windows_wait_for(silent, "your opponent is ready");
    kill(client, SIGSTOP);
    windows_open(REMOTE("join %s"), code.text);
    tmux_wait_for("your opponent is ready");
    tmux_wait_for(" 2 (you)");
    kill(client, SIGKILL);
    windows_wait_for(silent, "exit status");
    stop();
}

enum { CREW = 4 };

static const char *const NAMES[CREW] = {"ann", "bob", "cy", "di"};

/* Each has a state folder of their own, as on an account of their own. */
#define REMOTE_AS(arguments) \
    SSH " 'XDG_STATE_HOME=$HOME/%s \"$SPACEBALLS\" " arguments " --name %s'"

static int join_as(const char *name, JoinCode code)
{
    const int window = windows_open(REMOTE_AS("join %s"), name, code.text, name);
    tmux_wait_for("q quit"); /* first, since a short name may be part of what a login prints */
    tmux_wait_for(name);
    return window;
}

/* The melee's clock, in the frame above the arena. */
static int seconds_left(int window)
{
    windows_turn_to(window);
    return tmux_wait_clock(INT_MAX);
}

/* Sees two seconds of play pass, with no pause or countdown in them. */
static void assert_plays_on(int window)
{
    const int from = seconds_left(window);
    for (const double start = clock_now(); seconds_left(window) > from - 2;) {
        const char *screen = tmux_screen();
        REQUIRE(!strstr(screen, "PAUSED") && !strstr(screen, "ready in") &&
                    !strstr(screen, "flies for you") && program_keep_waiting(start),
                "play has stopped:\n%s", screen);
    }
}

static void agree(const int *windows, int count)
{
    for (int i = 0; i < count; i++) {
        windows_wait_for(windows[i], "I am ready");
        tmux_keys("Enter");
    }
    tmux_wait_for("ready in");
    for (int i = 0; i < count; i++) {
        windows_wait_for(windows[i], "standings");
        tmux_wait_gone("ready in");
    }
}

TEST(four_and_a_spectator_outlast_the_hosts_line_and_a_stall_and_resume_another_day)
{
    int windows[CREW];
    int lines[CREW];
    sshd_start("");
    windows[0] = windows_open(REMOTE_AS("host melee --seed 4711"), NAMES[0], NAMES[0]);
    JoinCode code = windows_read_code();
    for (int i = 0; i < CREW; i++) {
        windows[i] = i > 0 ? join_as(NAMES[i], code) : windows[0];
        lines[i] = windows_latest_process();
    }
    const int watcher = windows_open(REMOTE("join %s --watch"), code.text);
    tmux_wait_for("1 watching");
    agree(windows, CREW);

    kill(lines[0], SIGKILL);
    windows_wait_for(windows[1], "ann has left");
    assert_plays_on(windows[1]);
    windows[0] = join_as(NAMES[0], code);
    tmux_wait_for("A pilot flies for you");
    tmux_keys("Enter");
    ck_assert(!strstr(tmux_wait_gone("flies for you"), "ann 2"));

    kill(lines[2], SIGSTOP);
    assert_plays_on(windows[3]);
    assert_plays_on(watcher);
    kill(lines[2], SIGKILL);

    const int left = seconds_left(watcher);
    quit(watcher);
    quit(windows[3]);
    quit(windows[1]);
    windows_wait_for(windows[0], "bob has left");
    quit(windows[0]);
    tmux_wait_for("Saved.");
    ck_assert_str_eq(program_shell("ls -d spaceballs-*").out, "");
    ck_assert_str_eq(program_shell("for name in ann bob cy di; do \"$SPACEBALLS\" replay --check "
                                   "$name/spaceballs/replays/*; done | grep -c ': ok'")
                         .out,
                     "4\n");

    windows[0] = windows_open(REMOTE_AS("host --from latest"), NAMES[0], NAMES[0]);
    code = windows_read_code();
    windows[1] = join_as(NAMES[3], code);
    agree(windows, 2);
    ck_assert_int_le(seconds_left(windows[1]), left);
    tmux_wait_for("seed 4711");
    assert_plays_on(windows[1]);
    stop();
}

/* With the manual's lines, changed only in the account, and in adding the test's own places. */
static void start_kiosk(void)
{
    setenv("ACCOUNT", sshd_account(), true);
    setenv("MANUAL", SOURCE_ROOT "/man/spaceballs.6", true);
    char *lines =
        strdup(program_shell(
                   "sed -n '/^Match User arcade$/,/^\\.Ed/p' \"$MANUAL\" | sed -e '$d' "
                   "-e \"1s/arcade/$ACCOUNT/\" -e 's|/usr/local/bin/spaceballs|\"$SPACEBALLS\"|' "
                   "-e \"/SetEnv/s|\\$| HOME=$HOME SPACEBALLS_SOCKET_DIR=$HOME "
                   "'SPACEBALLS=$SPACEBALLS'|\"")
                   .out);
    ASSERT_CONTAINS(lines, "ForceCommand");
    ASSERT_CONTAINS(lines, "X11Forwarding no\n    AllowAgentForwarding no\n");
    sshd_start(lines);
    free(lines);
}

TEST(the_kiosk_of_the_manual_plays_whatever_command_was_asked_for)
{
    start_kiosk();
    const int window = windows_open(SSH " 'touch ~/ran'");
    tmux_wait_for("Friends");
    tmux_wait_for("●"); /* the client sends no locale, so that is the manual's */
    tmux_choose("Duel");
    tmux_wait_for("ready in");
    tmux_keys("C-z v p f");
    tmux_wait_for("cannot be saved");
    quit(window);
    ck_assert(access("ran", F_OK) != 0 && access("state", F_OK) != 0 &&
              access(".config", F_OK) != 0);
    stop();
}

TEST(the_kiosk_of_the_manual_runs_nothing_without_a_terminal_and_forwards_nothing)
{
    start_kiosk();
    Run run = program_shell("ssh -F ssh_config -T server 'touch ~/ran'");
    ASSERT_CONTAINS(run.err, "terminal");
    ck_assert(run.status == 1 && access("ran", F_OK) != 0);
    run = program_shell(
        "ssh -F ssh_config -W \"$(sed -n 's/^ListenAddress //p' sshd_config)\" server");
    ASSERT_CONTAINS(run.err, "administratively prohibited");
    sshd_stop();
}
