#include "support/sshd.h"

#include "os/clock.h"
#include "support/program.h"
#include "support/test.h"
#include "text/buffer.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SSHD "/usr/sbin/sshd"

enum { LINE_SIZE = 256 };

static pid_t server;

const char *sshd_account(void)
{
    const struct passwd *account = getpwuid(geteuid());
    REQUIRE(account, "this account has no name");
    return account->pw_name;
}

static int free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(fd >= 0 && bind(fd, (struct sockaddr *)&address, size) == 0 &&
                getsockname(fd, (struct sockaddr *)&address, &size) == 0,
            "no free port");
    close(fd);
    return ntohs(address.sin_port);
}

static void write_settings(const char *extra)
{
    const char *home = getenv("HOME");
    const int port = free_port();
    Buffer text = {0};
    buffer_printf(&text,
                  "ListenAddress 127.0.0.1:%d\nHostKey %s/host_key\nPidFile %s/sshd.pid\n"
                  "AuthorizedKeysFile %s/user_key.pub\nAllowUsers %s\nStrictModes no\n"
                  "AuthenticationMethods publickey\nPermitUserRC no\n"
                  "SetEnv HOME=%s XDG_STATE_HOME=%s/state LANG=C.UTF-8 \"SPACEBALLS=%s\" "
                  "SPACEBALLS_SOCKET_DIR=%s\n%s",
                  port, home, home, home, sshd_account(), home, home, PROGRAM_PATH, home, extra);
    test_write_file("sshd_config", buffer_text(&text));
    buffer_clear(&text);
    buffer_printf(&text,
                  "HostName 127.0.0.1\nPort %d\nHostKeyAlias server\nBatchMode yes\n"
                  "IdentityFile %s/user_key\nIdentitiesOnly yes\nIdentityAgent none\n"
                  "UserKnownHostsFile %s/known_hosts\nKexAlgorithms curve25519-sha256\n",
                  port, home, home);
    test_write_file("ssh_config", buffer_text(&text));
    buffer_free(&text);
}

/* Run by root, it would enter each login in the machine's records. */
static void hide_login_records(void)
{
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        return;
    mount("none", "/var/log", "tmpfs", 0, NULL);
    mount("/dev/null", "/run/utmp", NULL, MS_BIND, NULL);
}

static bool write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    return file && fputs(text, file) >= 0 && fclose(file) == 0;
}

/* Whether sshd would turn this account away, or could give it no terminal: it insists on giving
 * each to the group tty, which only root can if /dev/pts does not. */
static bool accounts_are_in_the_way(void)
{
    const struct group *tty = getgrnam("tty");
    const struct passwd *account = getpwuid(geteuid());
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    struct stat status;
    const bool foreign = tty && stat(ptsname(master), &status) == 0 && status.st_gid != tty->gr_gid;
    close(master);
    return geteuid() != 0 && (foreign || !account || strstr(account->pw_shell, "nologin") ||
                              strstr(account->pw_shell, "false"));
}

/* Shows the calling process alone a machine with no groups, and one account that can log in. */
static bool use_own_accounts(void)
{
    char users[LINE_SIZE];
    char groups[LINE_SIZE];
    char account[LINE_SIZE];
    snprintf(users, sizeof users, "%u %u 1\n", geteuid(), geteuid());
    snprintf(groups, sizeof groups, "%u %u 1\n", getegid(), getegid());
    snprintf(account, sizeof account, "%s:*:%u:%u::%s:/bin/sh\n", sshd_account(), geteuid(),
             getegid(), getenv("HOME"));
    return write_text("passwd", account) && unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 &&
           write_text("/proc/self/uid_map", users) && write_text("/proc/self/setgroups", "deny") &&
           write_text("/proc/self/gid_map", groups) &&
           mount("passwd", "/etc/passwd", NULL, MS_BIND, NULL) == 0 &&
           mount("/dev/null", "/etc/group", NULL, MS_BIND, NULL) == 0 &&
           mount("/dev/null", "/etc/nsswitch.conf", NULL, MS_BIND, NULL) == 0;
}

static bool can_log_in(void)
{
    int status = 0;
    if (!accounts_are_in_the_way())
        return true;
    const pid_t trial = fork();
    if (trial == 0)
        _exit(!use_own_accounts());
    return waitpid(trial, &status, 0) == trial && status == 0;
}

static void become_server(void)
{
    char settings[PATH_MAX];
    if (accounts_are_in_the_way())
        use_own_accounts();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (geteuid() == 0) {
        mkdir("/run/sshd", 0755);
        hide_login_records();
    }
    if (realpath("sshd_config", settings) && freopen("sshd.log", "a", stderr))
        execl(SSHD, SSHD, "-D", "-e", "-f", settings, NULL);
    _exit(EXIT_FAILURE);
}

void sshd_require(void)
{
    test_require_program("ssh");
    if (access(SSHD, X_OK) != 0)
        SKIP(SSHD " is not installed");
    if (!can_log_in())
        SKIP("sshd can give this account no login or no terminal, without a user namespace");
}

void sshd_allow_this_account(void)
{
    sshd_require();
    REQUIRE(!accounts_are_in_the_way() || use_own_accounts(), "cannot make a user namespace");
}

void sshd_start(const char *extra)
{
    sshd_require();
    const Run keys = program_shell(
        "for key in host_key user_key; do ssh-keygen -q -t ed25519 -N '' -f $key || exit; done\n"
        "echo \"server $(cat host_key.pub)\" >known_hosts; : >sshd.log");
    REQUIRE(keys.status == 0, "cannot make keys: %s", keys.err);
    write_settings(extra);
    server = fork();
    if (server == 0)
        become_server();
    for (const double start = clock_now(); !strstr(test_read_file("sshd.log"), "listening");)
        REQUIRE(program_state(server) && program_keep_waiting(start), SSHD " does not start: %s",
                test_read_file("sshd.log"));
}

void sshd_stop(void)
{
    ck_assert_int_gt(server, 0);
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
    server = 0;
}
