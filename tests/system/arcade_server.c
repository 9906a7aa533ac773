#include "system/arcade_server.h"

#include "os/clock.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/mount.h>

const char *operate(const char *words)
{
    setenv("WORDS", words, true);
    const Run run = program_shell("./spaceballs arcade arcade $WORDS");
    REQUIRE(run.status == 0, "%s: %s", words, run.err);
    return run.out;
}

void await_report(const char *words, const char *text)
{
    for (const double start = clock_now(); !strstr(operate(words), text);)
        REQUIRE(program_keep_waiting(start), "no `%s` in %s", text, operate(words));
}

void use_own_etc(void)
{
    test_require_root();
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        SKIP("there is no mount namespace to make an account in");
    ck_assert_int_eq(program_shell("cp -a /etc etc && rm -f etc/ssh/sshd_config.d/* &&\n"
                                   "echo 'PidFile none' >etc/ssh/sshd_config")
                         .status,
                     0);
    ck_assert(mount("etc", "/etc", NULL, MS_BIND, NULL) == 0 &&
              mount("none", "/var/log", "tmpfs", 0, NULL) == 0);
}

void start_server(const char *flags)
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
               "AcceptEnv LANG LC_*\nTrustedUserCAKeys /etc/ssh/authority\n"
               "Include /etc/ssh/sshd_config.d/*.conf\n");
    program_shell("grep -v IdentityFile ssh_config >visitor_config; cp sshd_config /etc/ssh");
}

void stop_server(void)
{
    windows_close();
    sshd_stop();
}

int connect_as(const char *key)
{
    return windows_open(LOGIN "-i %s server", key);
}

int sign_up(const char *name)
{
    const int window = connect_as(name);
    tmux_wait_for("What shall we call you?");
    tmux_keys(name);
    tmux_keys("Enter");
    tmux_wait_for("Public melee");
    return window;
}

void choose(int window, const char *label)
{
    windows_turn_to(window);
    tmux_choose(label);
}

void quit(int window)
{
    windows_turn_to(window);
    tmux_keys("q");
    tmux_wait_for("exit status 0");
}
