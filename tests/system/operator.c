/* Running an arcade behind a real OpenSSH server: guests, keeping order, restoring, and the doctor.
 */
#include "system/arcade_server.h"

#define ASKS_FOR_PASSWORD                                                                 \
    "SSH_ASKPASS=true SSH_ASKPASS_REQUIRE=force ssh -F visitor_config " WITHOUT_KEY "-o " \
    "NumberOfPasswordPrompts=1 "

static void shell(const char *command)
{
    const Run run = program_shell(command);
    REQUIRE(run.status == 0, "%s: %s", command, run.err);
}

static bool local_user_can_su(void)
{
    return program_shell("setpriv --reuid=nobody --regid=nogroup --clear-groups su sbplay -c true")
               .status == 0;
}

static Run doctor(void)
{
    return program_shell("./spaceballs arcade arcade doctor");
}

static void assert_healthy(void)
{
    const Run run = doctor();
    REQUIRE(run.status == 0 && !strstr(run.out, "cure"), "%s", run.out);
}

/* sshd writes its file of the process's number anew when it has restarted. */
static void reload_after(const char *command)
{
    shell(command);
    shell("pid=$(cat sshd.pid); rm sshd.pid; kill -HUP $pid");
    program_await("test -s sshd.pid");
}

TEST(guests_get_in_through_the_arcades_sshd_alone)
{
    start_server("--guests");
    assert_healthy();
    ck_assert(!local_user_can_su());
    ASSERT_CONTAINS(program_shell(LOGIN WITHOUT_KEY "server").err, "not a terminal");

    /* This sshd now stands for a second one, which has passwords and none of the arcade's lines. */
    reload_after("sed -i '/^Include/d; /^AuthenticationMethods/d' sshd_config");
    ASSERT_CONTAINS(program_shell(ASKS_FOR_PASSWORD "-l sbplay server echo shell").err,
                    "Permission denied");
    ASSERT_CONTAINS(program_shell(ASKS_FOR_PASSWORD "-l root server echo shell").err,
                    "Permission denied");
    ASSERT_CONTAINS(test_read_file("sshd.log"), "Authentication failure for sbplay");
    sshd_stop();
}

TEST(the_doctor_finds_an_empty_password_and_running_setup_again_cures_it)
{
    start_server("");
    reload_after(
        "usermod --password '' sbplay\n"
        "sed -i 's/publickey$/& keyboard-interactive\\n PermitEmptyPasswords yes/;"
        " s/\\(KbdInteractiveAuthentication\\) no/\\1 yes/' /etc/ssh/sshd_config.d/*.conf");
    ck_assert(local_user_can_su());
    ASSERT_CONTAINS(program_shell(LOGIN WITHOUT_KEY "server").err, "not a terminal");
    const Run run = doctor();
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.out, "sbplay has an empty password");
    ASSERT_CONTAINS(run.out, "setup sbplay --guests` prints");

    shell("./spaceballs arcade arcade setup sbplay --guests >script; sh script");
    ASSERT_CONTAINS(doctor().out, "has not been reloaded");
    ASSERT_CONTAINS(program_shell(ASKS_FOR_PASSWORD "-l sbplay server").err, "Permission denied");
    reload_after("true");
    assert_healthy();
    ck_assert(!local_user_can_su());
    ASSERT_CONTAINS(program_shell(LOGIN WITHOUT_KEY "server").err, "not a terminal");
    shell("./spaceballs arcade arcade setup sbplay >script; sh script; ! grep sbplay "
          "/etc/pam.d/sshd");
    sshd_stop();
}

TEST(the_doctor_finds_faults_of_the_system)
{
    static const char *const faults[][2] = {
        {": >arcade/arcade.db-journal", "does not belong to sbplay"},
        {"chown root arcade", "chown -R sbplay:"},
        {"usermod --password hash sbplay", "has a password"},
        {"usermod --shell /usr/sbin/nologin sbplay", "has no shell"},
        {"usermod --expiredate 2001-01-01 sbplay", "has expired"},
        {"usermod --lock sbplay; sed -i '/^UsePAM/d' /etc/ssh/sshd_config", "locked with `!`"},
        {"sed -i 's/Methods publickey/Methods/' /etc/ssh/sshd_config.d/*", "accepts no key"},
        {"chmod 700 spaceballs", "sbplay cannot run"},
        {"sed -i '/^Include/d' /etc/ssh/sshd_config", "does not force this arcade"},
        {"sed -i 's/^AllowUsers sbplay/AllowUsers other/' /etc/ssh/sshd_config",
         "does not let sbplay log in"},
        {"sed -i '1i DenyGroups sb*' /etc/ssh/sshd_config", "does not let sbplay log in"},
        {"sed -i '/^Match/d' /etc/ssh/sshd_config.d/*", "Any key gets in to every account"},
        {"sed -i '/ExposeAuthInfo/d' /etc/ssh/sshd_config.d/*", "ExposeAuthInfo is `no`"},
        {"echo nonsense >>/etc/ssh/sshd_config", "cannot read its settings"},
        {"sed -i '/pam_exec/d' /etc/pam.d/sshd", "PAM has no rule"},
        {"mkdir bin; printf '#!/bin/sh\\necho OpenSSH_8.4p1' >bin/sshd; chmod +x bin/sshd",
         "OpenSSH 8.4 is too old"},
    };
    start_server("--guests");
    shell("tar -cf sound.tar arcade etc/passwd etc/shadow etc/ssh etc/pam.d");
    for (int i = 0; i < COUNT_OF(faults); i++) {
        shell(faults[i][0]);
        const Run run = program_shell("PATH=$PWD/bin:$PATH ./spaceballs arcade arcade doctor");
        ASSERT_CONTAINS(run.out, faults[i][1]);
        ck_assert_int_eq(run.status, 1);
        shell("rm -r arcade; tar -xf sound.tar; chmod 755 spaceballs");
    }
    ASSERT_CONTAINS(operate("doctor --json"), "{\"ok\":true,\"checks\":[{\"name\":\"files\"");
    sshd_stop();
}

#define FROM_ELSEWHERE LOGIN "-b 127.0.0.2 "

TEST(a_guest_is_kicked_and_an_address_is_limited_and_banned)
{
    start_server("--guests");
    test_write_file("arcade/limits", "sessions-per-address 1\n");
    const int guest = windows_open(FROM_ELSEWHERE WITHOUT_KEY "server");
    tmux_wait_for("Public melee");
    const int ann = sign_up("ann");
    windows_open(FROM_ELSEWHERE "-i bob server");
    tmux_wait_for("your address has 1 session here already");
    ck_assert_str_eq(operate("kick guest 1"), "guest 1 at 127.0.0.2 has been put out\n");
    windows_wait_for(guest, "operator has ended your visit");

    windows_open(FROM_ELSEWHERE "-i ann server");
    tmux_wait_for("Public melee");
    ASSERT_CONTAINS(operate("ban 127.0.0.2"), "ann at 127.0.0.2 has been put out");
    tmux_wait_for("operator has ended your visit");
    windows_open(FROM_ELSEWHERE WITHOUT_KEY "server");
    tmux_wait_for("your address is banned");
    choose(ann, "Duel");
    tmux_wait_for("ready in");
    operate("kick ANN");
    tmux_wait_for("operator has ended your visit");
    stop_server();
}

TEST(root_restores_a_backup_that_only_root_can_read_and_visitors_come_back)
{
    start_server("");
    const int ann = sign_up("ann");
    shell("mkdir -m 700 private");
    operate("backup private/monday");
    const int bob = sign_up("bob");
    choose(bob, "Public melee");
    tmux_wait_for("I am ready");
    ASSERT_CONTAINS(operate("restore private/monday"), "2 visitors were on");
    windows_wait_for(ann, "being restored from a backup");
    windows_wait_for(bob, "being restored from a backup");
    ck_assert_str_eq(program_shell("find arcade ! -user sbplay; ls arcade/sockets").out, "");
    connect_as("ann");
    tmux_wait_for("Public melee");
    connect_as("bob");
    tmux_wait_for("What shall we call you?");
    tmux_keys("Enter");
    tmux_wait_for("Public melee");
    ASSERT_CONTAINS(operate("doctor"), "note     space     Data that was replaced");
    stop_server();
}
