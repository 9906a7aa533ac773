/* Playing through a real OpenSSH server, with the real client. */
#include "os/clock.h"
#include "support/peer.h"
#include "support/program.h"
#include "support/sshd.h"
#include "support/test.h"
#include "support/tmux.h"
#include "support/windows.h"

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
    tmux_wait_for("0:5");
    tmux_keys("Space");
    tmux_wait_for("0:57");
    kill(windows_latest_process(), SIGKILL);
    const double start = clock_now();
    while (program_shell("ls state/spaceballs/saves/*.save").status != 0)
        REQUIRE(program_keep_waiting(start), "the game was not saved");
    const int window = windows_open(REMOTE("resume"));
    tmux_wait_for("PAUSED");
    ASSERT_CONTAINS(tmux_wait_for("seed 321"), "0:5");
    quit(window);
    stop();
}

TEST(two_play_and_the_guest_comes_back_after_a_dropped_line)
{
    sshd_start("");
    const int host = windows_open(REMOTE("host --seed 4711"));
    const JoinCode code = peer_read_code(tmux_wait_for("spaceballs join"));
    windows_start_duel(host, windows_open(REMOTE("join %s"), code.text));
    kill(windows_latest_process(), SIGKILL);
    tmux_wait_for("dropped out");
    const int guest = windows_open(REMOTE("join %s"), code.text);
    tmux_wait_for("your opponent is ready");
    tmux_keys("Enter g Right");
    tmux_wait_for("blue hit a wall");
    windows_wait_for(host, "YOU WIN");
    quit(host);
    windows_wait_for(guest, "the host has left");
    stop();
}

TEST(a_line_that_went_silent_gives_up_its_seat)
{
    sshd_start("");
    const int host = windows_open(REMOTE("host"));
    const JoinCode code = peer_read_code(tmux_wait_for("spaceballs join"));
    const int silent = windows_open(REMOTE("join %s"), code.text);
    tmux_wait_for("I am ready");
    const int client = windows_latest_process();
    kill(client, SIGSTOP);
    windows_wait_for(host, "I am ready");
    tmux_keys("p");
    tmux_wait_for("dropped out");
    windows_open(REMOTE("join %s"), code.text);
    tmux_wait_for("your opponent is ready");
    kill(client, SIGKILL);
    windows_wait_for(silent, "exit status");
    stop();
}

/* With the manual's lines, changed only in the account, and in adding the test's own places. */
static void start_arcade(void)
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

TEST(the_arcade_of_the_manual_plays_whatever_command_was_asked_for)
{
    start_arcade();
    const int window = windows_open(SSH " 'touch ~/ran'");
    tmux_wait_for("Duel a friend");
    tmux_wait_for("●"); /* the client sends no locale, so that is the manual's */
    tmux_keys("Enter");
    tmux_wait_for("ready in");
    tmux_keys("C-z v p f");
    tmux_wait_for("cannot be saved");
    quit(window);
    ck_assert(access("ran", F_OK) != 0 && access("state", F_OK) != 0 &&
              access(".config", F_OK) != 0);
    stop();
}

TEST(the_arcade_of_the_manual_runs_nothing_without_a_terminal_and_forwards_nothing)
{
    start_arcade();
    Run run = program_shell("ssh -F ssh_config -T server 'touch ~/ran'");
    ASSERT_CONTAINS(run.err, "terminal");
    ck_assert(run.status == 1 && access("ran", F_OK) != 0);
    run = program_shell(
        "ssh -F ssh_config -W \"$(sed -n 's/^ListenAddress //p' sshd_config)\" server");
    ASSERT_CONTAINS(run.err, "administratively prohibited");
    sshd_stop();
}
