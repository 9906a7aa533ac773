/* `host` and `join`, as real processes. */
#include "store/sample.h"
#include "support/peer.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"
#include "support/tmux.h"
#include "support/windows.h"

#include <signal.h>
#include <stdio.h>

enum { COMMAND_SIZE = 64 };

static const char *arguments_of(int pid)
{
    char command[COMMAND_SIZE];
    snprintf(command, sizeof command, "tr '\\0' ' ' </proc/%d/cmdline", pid);
    return program_shell(command).out;
}

static void assert_hides(const char *text, const char *expected, JoinCode code)
{
    char *dash = strchr(code.text, '-');
    *dash = '\0';
    ASSERT_CONTAINS(text, expected);
    ck_assert(!strstr(text, code.text) && !strstr(text, dash + 1));
}

static const char *sockets(void)
{
    return program_shell("find . -path './spaceballs-*'").out;
}

TEST(the_code_stays_secret_and_a_killed_hosts_socket_is_swept)
{
    windows_open("\"$SPACEBALLS\" host");
    const JoinCode code = peer_read_code(tmux_wait_for("spaceballs join"));
    const int host = windows_latest_process();
    char command[COMMAND_SIZE * 2];
    windows_open("\"$SPACEBALLS\" join %s", code.text);
    tmux_wait_for("I am ready");
    assert_hides(arguments_of(host), " host", code);
    assert_hides(arguments_of(windows_latest_process()), " join", code);
    assert_hides(sockets(), "/socket", code);
    snprintf(command, sizeof command,
             "ls -l /proc/%d/fd | sed -n 's/.*socket:.\\([0-9]*\\).*/ \\1 /p' | grep -cf - "
             "/proc/net/unix",
             host);
    ck_assert_str_eq(program_shell(command).out, "2\n");
    snprintf(command, sizeof command, "ls -l /proc/%d/fd | grep -c socket:", host);
    ck_assert_msg(strcmp(program_shell(command).out, "2\n") == 0, "not all are Unix sockets");
    kill(host, SIGKILL);
    ASSERT_CONTAINS(tmux_wait_for("exit status 0"), "the host has left");
    windows_open("\"$SPACEBALLS\" join %s", code.text);
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "has that code");
    ck_assert_str_eq(sockets(), "");
    windows_close();
}

TEST(a_host_that_leaves_takes_its_socket_along)
{
    windows_open("\"$SPACEBALLS\" host");
    tmux_wait_for("spaceballs join");
    ASSERT_CONTAINS(sockets(), "/socket");
    windows_close();
    ck_assert_str_eq(sockets(), "");
}

TEST(join_says_why_it_got_no_seat)
{
    windows_open("\"$SPACEBALLS\" join");
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "no game of this account");
    windows_open("\"$SPACEBALLS\" join 0000-0000");
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "has that code");
    windows_open("\"$SPACEBALLS\" host");
    const JoinCode code = peer_read_code(tmux_wait_for("spaceballs join"));
    windows_open("\"$SPACEBALLS\" join");
    tmux_wait_for("I am ready");
    windows_open("\"$SPACEBALLS\" join %s", code.text);
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "two players already");
    windows_close();
}

TEST(a_host_that_hung_up_opens_the_same_duel_again)
{
    const int first = windows_open("\"$SPACEBALLS\" host --seed 321 --blue you");
    JoinCode code = peer_read_code(tmux_wait_for("spaceballs join"));
    const int host = windows_latest_process();
    windows_start_duel(first, windows_open("\"$SPACEBALLS\" join %s", code.text));
    kill(host, SIGHUP);
    tmux_wait_for("exit status 0");
    const int second = windows_open("\"$SPACEBALLS\" host --from latest");
    code = peer_read_code(tmux_wait_for("spaceballs join"));
    windows_open("\"$SPACEBALLS\" join %s", code.text);
    ASSERT_CONTAINS(tmux_wait_for("seed 321"), "0:5");
    windows_wait_for(second, "I am ready");
    windows_close();
}

TEST(only_a_duel_between_people_is_hosted)
{
    ASSERT_CONTAINS(program_run("host --blue ace").err, "between people");
    ASSERT_CONTAINS(program_run("host --from latest --seed 1").err, "the save settles it");
    ASSERT_CONTAINS(program_run("host --from latest").err, "no saved game");
    windows_open("\"$SPACEBALLS\" host --from '" FIXTURES "v1-bounce.save'");
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "only a duel");
    windows_open("\"$SPACEBALLS\" host --from '" FIXTURES "v1-duel.save'");
    tmux_wait_for("Waiting for an opponent");
    windows_close();
}

TEST(the_latest_duel_is_named_though_a_newer_save_is_not_one_and_the_host_is_told_of_its_save)
{
    program_shell("mkdir -p state/spaceballs/saves; cd state/spaceballs/saves; "
                  "cp '" FIXTURES "v1-bounce.save' bounce-1.save");
    ASSERT_CONTAINS(program_run("host --from latest").err, "there is no saved duel");
    program_shell("cd state/spaceballs/saves; cp '" FIXTURES "v1-duel.save' duel-1.save; "
                  "touch -t 200102030405.06 duel-1.save");
    const int host = windows_open("\"$SPACEBALLS\" host --from latest");
    tmux_wait_for("older duel, 03 Feb 04:05:06");
    windows_start_duel(host, windows_open("\"$SPACEBALLS\" join"));
    tmux_wait_for("0:58");
    tmux_keys("q");
    ASSERT_CONTAINS(tmux_wait_for("Saved. `spaceballs host --from latest`"),
                    "the newest save is not a duel");
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 2);
    windows_close();
}

TEST(a_stopped_host_leaves_the_keys_alive_and_is_passed_over)
{
    Pty host;
    pty_start(&host, (PtyOptions){"host"});
    pty_wait_for(&host, "opponent");
    kill(host.pid, SIGSTOP);
    pty_wait_stop(&host);
    windows_open("\"$SPACEBALLS\" join");
    tmux_wait_for("Joining");
    tmux_keys("q");
    tmux_wait_for("exit status 0");
    windows_open("\"$SPACEBALLS\" join");
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "does not answer");
    windows_open("\"$SPACEBALLS\" host");
    tmux_wait_for("spaceballs join");
    windows_open("\"$SPACEBALLS\" join");
    tmux_wait_for("I am ready");
    windows_close();
    pty_close(&host);
}
