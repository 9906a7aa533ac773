/* `host` and `join`, as real processes. */
#include "os/clock.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"
#include "support/tmux.h"
#include "support/windows.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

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

static int room_process(void)
{
    const int pid = (int)strtol(
        program_shell(
            "awk -v file=\":$(stat -c %i spaceballs-*/.lock) \" 'index($0, file) { print $5 }' "
            "/proc/locks")
            .out,
        NULL, 10);
    ck_assert_int_gt(pid, 1);
    return pid;
}

static void wait_for_the_end_of(int pid)
{
    for (const double start = clock_now(); program_state(pid) && program_state(pid) != 'Z';)
        REQUIRE(program_keep_waiting(start), "the room's process is still there");
}

TEST(the_code_stays_secret_and_a_killed_rooms_socket_is_swept)
{
    windows_open("\"$SPACEBALLS\" host");
    const JoinCode code = windows_read_code();
    const int room = room_process();
    char command[COMMAND_SIZE * 2];
    windows_open("\"$SPACEBALLS\" join %s", code.text);
    tmux_wait_for("I am ready");
    assert_hides(arguments_of(room), " host", code);
    assert_hides(arguments_of(windows_latest_process()), " join", code);
    assert_hides(sockets(), "/socket", code);
    snprintf(command, sizeof command,
             "ls -l /proc/%d/fd | sed -n 's/.*socket:.\\([0-9]*\\).*/ \\1 /p' | grep -cf - "
             "/proc/net/unix",
             room);
    ck_assert_str_eq(program_shell(command).out, "3\n");
    snprintf(command, sizeof command, "ls -l /proc/%d/fd | grep -c -e socket: -e /dev/pts", room);
    ck_assert_msg(strcmp(program_shell(command).out, "3\n") == 0, "not all are Unix sockets");
    kill(room, SIGKILL);
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "the connection to the room was lost");
    wait_for_the_end_of(room);
    windows_open("\"$SPACEBALLS\" join %s", code.text);
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "has that code");
    ck_assert_str_eq(sockets(), "");
    windows_close();
}

TEST(the_last_to_leave_takes_the_socket_and_the_process_along)
{
    for (int killed = 0; killed < 2; killed++) {
        windows_open("\"$SPACEBALLS\" host melee --record %d.replay", killed);
        tmux_wait_for("spaceballs join");
        const int room = room_process();
        tmux_keys("Enter");
        tmux_wait_clock(119);
        kill(windows_latest_process(), killed ? SIGKILL : SIGTERM);
        tmux_wait_for("exit status");
        if (!killed)
            ck_assert_str_eq(sockets(), "");
        wait_for_the_end_of(room);
        ck_assert_str_eq(sockets(), "");
        ck_assert_int_eq(sample_count(&FOLDER_SAVES), 1 + killed);
    }
    ck_assert(program_run("replay 0.replay --check").status == 0 &&
              program_run("replay 1.replay --check").status == 0);
    windows_close();
}

TEST(join_says_why_it_got_no_seat)
{
    windows_open("\"$SPACEBALLS\" join");
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "no game of this account");
    windows_open("\"$SPACEBALLS\" join 0000-0000");
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "has that code");
    windows_open("\"$SPACEBALLS\" host");
    const JoinCode code = windows_read_code();
    windows_open("\"$SPACEBALLS\" join");
    tmux_wait_for("I am ready");
    windows_open("\"$SPACEBALLS\" join %s", code.text);
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "all its players already");
    windows_open("\"$SPACEBALLS\" join %s --watch", code.text);
    tmux_wait_for("1 watching");
    windows_close();
}

TEST(a_room_that_was_told_to_end_opens_the_same_duel_again)
{
    const int first = windows_open("\"$SPACEBALLS\" host --seed 321 --blue you");
    JoinCode code = windows_read_code();
    windows_start_duel(first, windows_open("\"$SPACEBALLS\" join %s", code.text));
    kill(room_process(), SIGTERM);
    ASSERT_CONTAINS(tmux_wait_for("exit status 0"), "Saved.");
    const int second = windows_open("\"$SPACEBALLS\" host --from latest");
    code = windows_read_code();
    windows_start_duel(second, windows_open("\"$SPACEBALLS\" join %s", code.text));
    tmux_wait_for("seed 321");
    windows_close();
}

TEST(what_cannot_be_hosted_is_refused_with_the_reason)
{
    static const char *const usage[][2] = {
        {"host bounce", "`duel`, `asteroids` or `melee`"},
        {"host asteroids --arena ring", "--arena does not go with `host asteroids`"},
        {"host --players 3", "--players does not go with `host duel`"},
        {"host asteroids --players 5", "to 4"},
        {"host melee --rules classic", "unknown rules"},
        {"host --name 'much too long a name'", "1 to 12 printable"},
    };
    for (int i = 0; i < COUNT_OF(usage); i++) {
        const Run run = program_run(usage[i][0]);
        ck_assert_int_eq(run.status, 2);
        ASSERT_CONTAINS(run.err, usage[i][1]);
    }
    ASSERT_CONTAINS(program_run("host melee --from '" FIXTURES "v1-duel.save'").err,
                    "a save of duel");
    windows_open("\"$SPACEBALLS\" host --record no/such/folder");
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "no/such");
    ck_assert_str_eq(sockets(), "");
    ASSERT_CONTAINS(program_run("host --blue ace").err, "between people");
    ASSERT_CONTAINS(program_run("host --from latest --seed 1").err, "the save settles it");
    ASSERT_CONTAINS(program_run("host --from latest").err, "no saved game");
    windows_open("\"$SPACEBALLS\" host --from '" FIXTURES "v1-bounce.save'");
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "cannot be hosted");
    windows_open("\"$SPACEBALLS\" host --from '" FIXTURES "v1-duel.save'");
    tmux_wait_for("Waiting for an opponent");
    windows_close();
}

TEST(the_latest_duel_is_named_though_a_newer_save_is_not_one_and_the_host_is_told_of_its_save)
{
    program_shell("mkdir -p state/spaceballs/saves; cd state/spaceballs/saves; "
                  "cp '" FIXTURES "v1-bounce.save' bounce-1.save");
    ASSERT_CONTAINS(program_run("host --from latest").err,
                    "there is no saved game that can be hosted");
    program_shell("cd state/spaceballs/saves; cp '" FIXTURES "v1-duel.save' duel-1.save; "
                  "touch -t 200102030405.06 duel-1.save");
    const int host = windows_open("\"$SPACEBALLS\" host --from latest");
    tmux_wait_for("older duel, 03 Feb 04:05:06");
    const int guest = windows_open("\"$SPACEBALLS\" join");
    windows_start_duel(host, guest);
    tmux_wait_clock(58);
    windows_turn_to(guest);
    tmux_keys("q");
    ASSERT_CONTAINS(tmux_wait_for("exit status 0"), "The room goes on");
    windows_turn_to(host);
    tmux_keys("q");
    ASSERT_CONTAINS(tmux_wait_for("Saved. `spaceballs host --from latest`"),
                    "the newest save is of another game");
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 2);
    windows_close();
}

TEST(players_are_told_when_their_room_stops_and_when_it_dies_with_the_game_saved)
{
    windows_open("\"$SPACEBALLS\" host melee");
    tmux_wait_for("I am ready");
    tmux_keys("Enter");
    program_await("ls state/spaceballs/saves/*.save");
    const int room = room_process();
    kill(room, SIGSTOP);
    tmux_wait_for("THE ROOM DOES NOT ANSWER");
    kill(room, SIGCONT);
    tmux_wait_gone("THE ROOM DOES NOT ANSWER");
    tmux_keys("p");
    tmux_wait_for("PAUSED");
    kill(room, SIGKILL);
    tmux_wait_for("exit status 1");
    ASSERT_CONTAINS(tmux_command("capture-pane -p -J"),
                    "is saved. `spaceballs host --from latest`");
    windows_open("\"$SPACEBALLS\" host --from latest");
    tmux_wait_for("Melee");
    windows_close();
}

TEST(a_stopped_room_leaves_the_keys_alive_and_is_passed_over)
{
    Pty host;
    pty_start(&host, (PtyOptions){"host"});
    pty_wait_for(&host, "opponent");
    const int room = room_process();
    kill(room, SIGSTOP);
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

TEST(join_with_no_code_enters_the_newest_room)
{
    windows_open("\"$SPACEBALLS\" host melee --name older");
    tmux_wait_for("older (you)");
    windows_open("\"$SPACEBALLS\" host asteroids --name newer");
    tmux_wait_for("newer (you)");
    windows_open("\"$SPACEBALLS\" join --name \"$(printf '\\033')\"");
    tmux_wait_for("exit status 2");
    windows_open("\"$SPACEBALLS\" join --name '$(touch ran)'");
    tmux_wait_for("$(touch ran) (you)");
    tmux_wait_for("newer");
    windows_close();
}
