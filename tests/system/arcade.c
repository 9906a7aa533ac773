/* Playing in an arcade, through a real OpenSSH server. */
#include "os/clock.h"
#include "system/arcade_server.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* Changes a setting of the first player, and waits until it is stored. */
static void pick_coward(void)
{
    tmux_select("opponent");
    tmux_keys("Right");
    tmux_wait_for("coward");
    program_await("grep coward arcade/players/1/config");
}

TEST(a_first_visit_a_return_and_a_second_key)
{
    start_server("");
    int window = connect_as("ann");
    tmux_wait_for("What shall we call you?");
    tmux_keys("Enter");
    tmux_wait_for("Public melee");
    tmux_wait_for("●"); /* the client sends no locale, so that is the script's */
    pick_coward();
    quit(window);

    window = connect_as("ann");
    tmux_select("Duel");
    tmux_wait_for("coward");
    choose(window, "Account");
    choose(window, "link another key");
    const char *page = tmux_wait_for("within 10");
    const char *dash = strchr(page, '-');
    char *code = strndup(dash - 4, 9);
    connect_as("bob");
    tmux_wait_for("What shall we call you?");
    tmux_keys("Tab");
    tmux_keys(code);
    tmux_keys("Enter");
    tmux_select("Duel");
    tmux_wait_for("coward");
    free(code);
    ASSERT_CONTAINS(operate("--json"), "\"keys\":2");
    ck_assert_str_eq(program_shell("ls arcade/players; find arcade ! -user sbplay").out, "1\n");
    stop_server();
}

TEST(a_guest_is_let_in_only_if_the_operator_has_asked_for_that)
{
    start_server("");
    const char *told = program_shell(LOGIN WITHOUT_KEY "server").err;
    ASSERT_CONTAINS(told, "make one with `ssh-keygen -t ed25519`");
    ASSERT_CONTAINS(told, "Permission denied");
    connect_as("ann");
    tmux_wait_for("esc leave");
    tmux_keys("Escape");
    tmux_wait_for("exit status 0");
    stop_server();
}

TEST(a_guest_plays_and_a_key_still_counts)
{
    start_server("--guests");
    const int guest = windows_open(LOGIN WITHOUT_KEY "server");
    tmux_wait_for("guest 1");
    tmux_choose("Duel");
    tmux_wait_for("ready in");
    sign_up("ann");
    ASSERT_CONTAINS(
        operate("--json"),
        "{\"name\":\"guest 1\",\"guest\":true,\"doing\":\"Duel\",\"address\":\"127.0.0.1\"}");
    quit(guest);
    ck_assert_str_eq(program_shell("./spaceballs arcade arcade --json | grep -o '\"keys\"'").out,
                     "\"keys\"\n");
    stop_server();
}

static void accept_from_bob(int window)
{
    windows_wait_for(window, "y accept");
    tmux_keys("y");
}

TEST(a_challenge_is_watched_and_rated_and_leaving_a_round_loses_it)
{
    start_server("");
    const int ann = sign_up("ann");
    const int bob = sign_up("bob");
    const int cy = sign_up("cy");
    choose(bob, "Who is on");
    choose(bob, "ann");
    accept_from_bob(ann);
    tmux_wait_for("● bob");
    choose(cy, "Who is on");
    tmux_wait_for("Duel with bob");
    tmux_choose("ann");
    windows_wait_for(ann, "1 watching");
    windows_start_duel(ann, bob);
    tmux_keys("g Left");
    windows_wait_for(cy, "red hit a");
    windows_wait_for(bob, "Your rating is 1212 (+12)");
    quit(cy);

    windows_wait_for(ann, "▸ next round");
    tmux_keys("Enter");
    windows_wait_for(bob, "▸ next round");
    tmux_keys("Enter");
    tmux_wait_clock(59);
    quit(bob);
    windows_wait_for(ann, "Public melee");
    await_report("boards ann", "1201");
    stop_server();
}

TEST(a_line_that_drops_or_falls_silent_in_a_rated_duel_costs_nothing)
{
    static const int endings[] = {SIGKILL, 0, SIGSTOP}; /* 0 for a kick */
    start_server("");
    test_write_file("arcade/limits", "sessions-per-key 1\nvisitors 2\n");
    const int ann = sign_up("ann");
    int bob = sign_up("bob");
    int line = 0;
    choose(bob, "Who is on");
    choose(bob, "ann");
    accept_from_bob(ann);
    windows_start_duel(ann, bob);
    for (int i = 0; i < COUNT_OF(endings); i++) {
        line = windows_latest_process();
        if (endings[i])
            kill(line, endings[i]);
        else
            operate("kick bob");
        windows_wait_for(ann, " s more");
        await_report("players", endings[i] == SIGSTOP ? "2 on now" : "1 on now");
        bob = connect_as("bob");
        tmux_wait_for("your opponent is ready");
        tmux_wait_for("you lose the round");
        tmux_keys("Enter");
        tmux_wait_gone("PAUSED");
        windows_wait_for(ann, "RED");
        tmux_wait_gone("PAUSED");
    }
    await_report("players", "2 on now"); /* the silent session has been ended */
    kill(line, SIGKILL);
    ck_assert(!strstr(operate("boards"), "rating"));
    tmux_keys("g Left");
    windows_wait_for(bob, "Your rating is 1212 (+12)");
    program_await("grep 'record duel people .* 1 0 0' arcade/players/2/scores");
    stop_server();
}

TEST(a_game_is_watched_and_then_its_ghost_is_raced)
{
    start_server("");
    const int ann = sign_up("ann");
    tmux_keys("t");
    tmux_wait_for("Lift-off");
    const int bob = sign_up("bob");
    tmux_wait_for("Mission Lift-off");
    choose(bob, "Who is on");
    choose(bob, "watch");
    tmux_wait_for("watching ann");
    windows_wait_for(ann, "1 watching");
    tmux_keys("Tab");
    for (const double start = clock_now(); !strstr(tmux_screen(), "1st on the board");) {
        REQUIRE(program_keep_waiting(start), "%s", tmux_screen());
        if (strstr(tmux_screen(), "step 2 of 2") && !strstr(tmux_screen(), "target ◆"))
            tmux_keys("Tab");
    }
    windows_wait_for(bob, "◆◆");
    tmux_keys("m");
    tmux_wait_for("Duel at this keyboard");
    tmux_keys("m");
    /* The list of visitors shows the news too, so only this row proves that the menu is back. */
    tmux_wait_for("▸ Who is on");
    tmux_wait_for("ann 1st in Lift-off");
    choose(bob, "Boards");
    choose(bob, "Lift-off");
    choose(bob, "race this ghost");
    tmux_wait_for("· @ ");
    tmux_keys("Up");
    tmux_wait_for("ann");
    stop_server();
}

TEST(pilots_make_way_in_the_public_melee)
{
    start_server("");
    const int ann = sign_up("ann");
    const int bob = sign_up("bob");
    choose(ann, "Public melee");
    tmux_wait_for("I am ready");
    tmux_keys("Enter");
    tmux_wait_for("standings");
    choose(bob, "Public melee");
    tmux_wait_for("A pilot flies for you");
    tmux_keys("Enter");
    tmux_wait_gone("flies for you");
    tmux_wait_for("ann");
    quit(ann);
    ck_assert(!strstr(tmux_screen(), "spaceballs join"));
    windows_wait_for(bob, "ann has left");
    kill(windows_latest_process(), SIGKILL);
    await_report("players", "0 on now");
    const int again = connect_as("bob");
    tmux_wait_for("standings");
    quit(again);
    ck_assert_str_eq(program_shell("ls arcade/sockets").out, "");
    stop_server();
}

TEST(a_renewed_certificate_is_the_same_player_and_so_is_its_bare_key)
{
    static const char renew[] = "ssh-keygen -s cy -I \"$(date +%N)\" -n sbplay ann.pub";
    start_server("");
    program_shell("cp cy.pub /etc/ssh/authority");
    program_shell(renew);
    windows_open(LOGIN
                 "-i ann -o PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com server");
    tmux_wait_for("What shall we call you?");
    tmux_keys("Enter");
    tmux_wait_for("Public melee");
    program_shell(renew);
    windows_open(LOGIN
                 "-i ann -o PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com server");
    tmux_wait_for("Public melee");
    windows_open(LOGIN "-i ann -o PubkeyAcceptedAlgorithms=ssh-ed25519 server");
    tmux_wait_for("Public melee");
    ck_assert_str_eq(program_shell("grep -c 'Accepted.*-CERT' sshd.log").out, "2\n");
    stop_server();
}

/* OpenSSH's own tests have a security key that is only software. */
#define SOFTWARE_KEY "/usr/lib/openssh/regress/misc/sk-dummy/sk-dummy.so"

TEST(a_security_key_that_needs_no_touch_gets_in_and_so_does_its_certificate)
{
    test_require_root();
    if (!file_exists(SOFTWARE_KEY))
        SKIP("Debian's openssh-tests is not installed");
    start_server("");
    program_shell("echo SecurityKeyProvider " SOFTWARE_KEY " >>visitor_config\n"
                  "ssh-keygen -w " SOFTWARE_KEY
                  " -t ed25519-sk -O no-touch-required -N '' -f token");
    sign_up("token");
    program_shell("cp cy.pub /etc/ssh/authority\n"
                  "ssh-keygen -s cy -I token -n sbplay -O no-touch-required token.pub");
    windows_open(LOGIN
                 "-i token -o PubkeyAcceptedAlgorithms=sk-ssh-ed25519-cert-v01@openssh.com server");
    tmux_wait_for("Public melee");
    stop_server();
}

TEST(a_ban_ends_the_visit_and_shuts_out_the_key)
{
    start_server("");
    sign_up("ann");
    tmux_choose("Duel");
    tmux_wait_for("ready in");
    operate("ban ann");
    tmux_wait_for("ann is banned from this arcade");
    connect_as("ann");
    ASSERT_CONTAINS(tmux_wait_for("exit status 1"), "ann is banned from this arcade");
    operate("unban ann");
    connect_as("ann");
    tmux_wait_for("Public melee");
    stop_server();
}

TEST(a_player_fetches_a_replay_through_ssh_and_an_unknown_key_gets_nothing)
{
    start_server("");
    quit(sign_up("ann"));
    test_write_file("played.replay", sample_bounce(1).text);
    const Run run = program_shell(
        "set -e; install -d -o sbplay arcade/players/1 arcade/players/1/replays\n"
        "install -o sbplay played.replay arcade/players/1/replays\n" LOGIN
        "-i ann server replays\n" LOGIN "-i ann server replay latest | cmp - played.replay\n" LOGIN
        "-i ann server replay 1.svg | tail -n 1\n"
        "! " LOGIN "-i bob server replay 1");
    REQUIRE(run.status == 0, "%s", run.err);
    ASSERT_CONTAINS(run.out, "1  bounce lob");
    ASSERT_CONTAINS(run.out, "</svg>");
    ASSERT_CONTAINS(run.err, "you have no account here");
    ck_assert(!strstr(run.out, "spaceballs-replay"));
    stop_server();
}

TEST(no_option_gives_a_shell_a_forwarding_or_an_operators_action)
{
    static const char *const refused[][2] = {
        {LOGIN "-i ann -T server 'touch arcade/ran'", "not a terminal"},
        {LOGIN "-i ann -T server players", "not a terminal"},
        {"echo ls | sftp -F visitor_config -i ann -b - sbplay@server", "Connection closed"},
        {LOGIN "-i ann -W \"$ADDRESS\" server", "administratively prohibited"},
        {LOGIN "-i ann -N -o ExitOnForwardFailure=yes -R \"0:$ADDRESS\" server",
         "forwarding failed"},
        {LOGIN "-i ann -N -o ExitOnForwardFailure=yes -R \"$PWD/arcade/in:$ADDRESS\" server",
         "forwarding failed"},
        {"ssh -F visitor_config -i ann -l root server true", "Permission denied"},
    };
    start_server("");
    char *address =
        strdup(program_shell("sed -n 's/^ListenAddress //p' sshd_config | tr -d '\\n'").out);
    setenv("ADDRESS", address, true);
    free(address);
    for (int i = 0; i < COUNT_OF(refused); i++) {
        const Run run = program_shell(refused[i][0]);
        ASSERT_CONTAINS(run.err, refused[i][1]);
        ck_assert(run.status != 0 && !run.out[0]);
    }
    const Run run = program_shell("/usr/sbin/sshd -T -f sshd_config -C user=sbplay");
    ASSERT_CONTAINS(run.out, "x11forwarding no\n");
    ASSERT_CONTAINS(run.out, "allowagentforwarding no\n");
    ck_assert(access("arcade/ran", F_OK) != 0 && access("arcade/in", F_OK) != 0);
    sshd_stop();
}

TEST(no_option_or_key_reaches_another_players_files)
{
    start_server("");
    const int ann = sign_up("ann");
    pick_coward();
    quit(ann);
    test_write_file("forged", "publickey ");
    program_shell(
        "cut -d ' ' -f 1,2 ann.pub >>forged; chmod 644 forged; cp ann.pub bob.pub.offered");
    const int bob = windows_open(LOGIN "-t -i bob -o \"SetEnv SSH_USER_AUTH=$PWD/forged "
                                       "XDG_STATE_HOME=$PWD/arcade/players/1\" -- server "
                                       "'--config players/1/config'");
    tmux_wait_for("What shall we call you?");
    tmux_keys("../1 Enter");
    tmux_wait_for("A name is");
    tmux_keys("BSpace bob Enter");
    tmux_select("Duel");
    tmux_wait_for("rookie"); /* and not ann's choice */
    tmux_choose("Duel");
    tmux_wait_for("ready in");
    tmux_keys("C-z 'C-\\' p f");
    tmux_wait_for("saved by themselves");
    quit(bob);
    ck_assert_str_eq(program_shell("ls arcade/players/1; find . -maxdepth 2 -name '*.save'").out,
                     "config\n");
    ASSERT_CONTAINS(program_shell(LOGIN "-i bob.pub.offered server").err, "Permission denied");
    stop_server();
}

static void visit_trial(void)
{
    sample_require_arcade();
    test_require_program("pgrep");
    sshd_allow_this_account();
    const int trial = windows_open("'" SOURCE_ROOT "/data/arcade/try.sh' \"$SPACEBALLS\"");
    const char *line = strstr(tmux_wait_for("Ctrl-C closes it"), "ssh -C -t -F ");
    char *command = strndup(line, strcspn(line, "\n"));
    const char *path = strchr(command, '/');
    char *folder = strndup(path, (size_t)(strrchr(path, '/') - path));
    const int visitor = windows_open("%s", command);
    tmux_wait_for("What shall we call you?");
    tmux_keys("Enter");
    choose(visitor, "Public melee");
    tmux_wait_for("I am ready");
    windows_turn_to(trial);
    tmux_command("run-shell 'kill -TERM $(pgrep -P #{pane_pid})'");
    tmux_wait_for("exit status 0");
    windows_wait_for(visitor, "exit status");
    setenv("FOLDER", folder, true);
    ck_assert(access(folder, F_OK) != 0);
    ck_assert_str_eq(program_shell("pgrep -af \"$FOLDER\" | grep -v tmux").out, "");
    free(command);
    free(folder);
    windows_close();
}

TEST(the_trial_prints_a_command_that_works_and_leaves_nothing_behind)
{
    visit_trial();
}

TEST(the_trial_lets_in_a_root_whose_password_is_locked)
{
    use_own_etc();
    ck_assert_int_eq(program_shell("sed -i 's/^root:[^:]*/root:!/' /etc/shadow").status, 0);
    visit_trial();
}
