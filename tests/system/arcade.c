/* An arcade behind a real OpenSSH server, set up by the very script that `setup` prints. That makes
 * an account, so each test has an /etc of its own, which no other process sees. */
#include "arcade/sample.h"
#include "os/clock.h"
#include "support/peer.h"
#include "support/program.h"
#include "support/sshd.h"
#include "support/tmux.h"
#include "support/windows.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <unistd.h>

#define LOGIN "ssh -F visitor_config -l sbplay "
#define WITHOUT_KEY "-o PubkeyAuthentication=no -o BatchMode=no "

static const char *operate(const char *words)
{
    setenv("WORDS", words, true);
    const Run run = program_shell("./spaceballs arcade arcade $WORDS");
    REQUIRE(run.status == 0, "%s: %s", words, run.err);
    return run.out;
}

static void await_report(const char *words, const char *text)
{
    for (const double start = clock_now(); !strstr(operate(words), text);)
        REQUIRE(program_keep_waiting(start), "no `%s` in %s", text, operate(words));
}

static void use_own_etc(void)
{
    test_require_root();
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        SKIP("there is no mount namespace to make an account in");
    ck_assert_int_eq(program_shell("cp -a /etc etc && rm -f etc/ssh/sshd_config.d/*").status, 0);
    ck_assert(mount("etc", "/etc", NULL, MS_BIND, NULL) == 0 &&
              mount("none", "/var/log", "tmpfs", 0, NULL) == 0);
}

static void start_server(const char *flags)
{
    sample_require_arcade();
    sshd_require();
    use_own_etc();
    setenv("FLAGS", flags, true);
    const Run run =
        program_shell("set -e; chmod 755 .; cp \"$SPACEBALLS\" spaceballs; PATH=$PATH:/usr/sbin\n"
                      "./spaceballs arcade arcade setup sbplay $FLAGS >script; sh script\n"
                      "for key in ann bob cy; do ssh-keygen -q -t ed25519 -N '' -f $key; done");
    REQUIRE(run.status == 0, "%s", run.err);
    sshd_start("AllowUsers sbplay\nUsePAM yes\nX11Forwarding yes\nSubsystem sftp internal-sftp\n"
               "AcceptEnv LANG LC_*\nInclude /etc/ssh/sshd_config.d/*.conf\n");
    program_shell("grep -v IdentityFile ssh_config >visitor_config");
}

static void stop_server(void)
{
    windows_close();
    sshd_stop();
}

static int connect_as(const char *key)
{
    return windows_open(LOGIN "-i %s server", key);
}

static int sign_up(const char *name)
{
    const int window = connect_as(name);
    tmux_wait_for("What shall we call you?");
    tmux_keys(name);
    tmux_keys("Enter");
    tmux_wait_for("Public melee");
    return window;
}

static void choose(int window, const char *label)
{
    windows_turn_to(window);
    tmux_choose(label);
}

/* Changes a setting of the first player, and waits until it is stored. */
static void pick_coward(void)
{
    tmux_select("opponent");
    tmux_keys("Right");
    tmux_wait_for("coward");
    program_await("grep coward arcade/players/1/config");
}

static void quit(int window)
{
    windows_turn_to(window);
    tmux_keys("q");
    tmux_wait_for("exit status 0");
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
    tmux_wait_for("coward");
    free(code);
    ASSERT_CONTAINS(operate("--json"), "\"keys\":2");
    ck_assert_str_eq(program_shell("ls arcade/players; find arcade ! -user sbplay").out, "1\n");
    stop_server();
}

TEST(a_guest_is_let_in_only_if_the_operator_has_asked_for_that)
{
    start_server("");
    ASSERT_CONTAINS(program_shell(LOGIN WITHOUT_KEY "server").err, "Permission denied");
    sshd_stop();
}

TEST(a_guest_plays_and_a_key_still_counts)
{
    start_server("--guests");
    const int guest = windows_open(LOGIN WITHOUT_KEY "server");
    tmux_wait_for("guest 1");
    tmux_choose("Duel");
    tmux_wait_for("ready in");
    sign_up("ann");
    ASSERT_CONTAINS(operate("--json"), "{\"name\":\"guest 1\",\"guest\":true,\"doing\":\"Duel\"}");
    quit(guest);
    ck_assert_str_eq(program_shell("./spaceballs arcade arcade --json | grep -o '\"keys\"'").out,
                     "\"keys\"\n");
    stop_server();
}

TEST(a_challenge_is_watched_and_rated_and_leaving_a_round_loses_it)
{
    start_server("");
    const int ann = sign_up("ann");
    const int bob = sign_up("bob");
    const int line = windows_latest_process();
    const int cy = sign_up("cy");
    choose(bob, "Who is on");
    choose(bob, "ann");
    windows_wait_for(ann, "▸ bob challenges you");
    tmux_keys("Enter");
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
    kill(line, SIGKILL);
    windows_wait_for(ann, "Public melee");
    await_report("boards ann", "1201");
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
        if (strstr(tmux_screen(), "fly through any") && !strstr(tmux_screen(), "target ◆"))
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
    quit(bob);
    ck_assert_str_eq(program_shell("ls arcade/sockets").out, "");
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
    ck_assert(!strstr(tmux_wait_for("Public melee"), "coward"));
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
    const char *line = strstr(tmux_wait_for("Ctrl-C closes it"), "ssh -t -F ");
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
