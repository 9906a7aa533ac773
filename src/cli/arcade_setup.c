#include "cli/arcade_setup.h"

#include "cli/headless.h"
#include "os/child.h"
#include "os/file.h"

#include <string.h>

enum { LONGEST_ACCOUNT = 32 };

/* Before OpenSSH 10, DisableForwarding misses X11 and the agent. A forced command may get no
 * locale. With PasswordAuthentication, an empty password would let `none` win, and no key would be
 * seen. */
static const char SETTINGS[] = "    ExposeAuthInfo yes\n"
                               "    PubkeyAuthentication yes\n"
                               "    AuthorizedKeysFile none\n"
                               "    AuthorizedKeysCommand /bin/echo restrict,pty %t %k\n"
                               "    AuthorizedKeysCommandUser nobody\n"
                               "    PasswordAuthentication no\n"
                               "    DisableForwarding yes\n"
                               "    X11Forwarding no\n"
                               "    AllowAgentForwarding no\n"
                               "    PermitTunnel no\n"
                               "    PermitUserRC no\n"
                               "    PermitTTY yes\n"
                               "    SetEnv LANG=C.UTF-8\n"
                               "    ClientAliveInterval 15\n"
                               "    ClientAliveCountMax 3\n";

static const char KEYS_ALONE[] = "    AuthenticationMethods publickey\n"
                                 "    KbdInteractiveAuthentication no\n";

static const char GUESTS_TOO[] = "    AuthenticationMethods publickey keyboard-interactive\n"
                                 "    KbdInteractiveAuthentication yes\n"
                                 "    PermitEmptyPasswords yes\n";

/* A word must mean the same to sshd and to two shells. */
static bool check_path(const char *path, Error *error)
{
    for (const char *c = path; *c; c++)
        if ((unsigned char)*c < ' ' || strchr("\x7f\\\"'#", *c))
            return error_usage(error,
                               "%s: expected a path with no quote, backslash, # or control "
                               "character, which sshd_config cannot hold",
                               path);
    return true;
}

static bool check_account(const char *name, Error *error)
{
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return (!name[length] && length <= LONGEST_ACCOUNT && name[0] >= 'a') ||
           error_usage(error,
                       "`%.60s` is not an account's name; expected small letters, digits, "
                       "- and _",
                       name);
}

static void put_line(Buffer *out, const char *before, const char *path, const char *after)
{
    buffer_put(out, before);
    buffer_shell(out, path);
    buffer_put(out, after);
}

static void write_script(const char *account, const char *program, const char *folder, bool guests,
                         Buffer *out)
{
    buffer_put(out,
               "# Nothing has been changed. Read these lines, and run them as root.\nset -e\n\n");
    put_line(out, "mkdir -m 700 ", folder, "\n");
    if (guests)
        buffer_put(out,
                   "# Guests need `UsePAM yes` and this empty password, with which anybody who "
                   "has a\n# login on this machine can probably `su` to the account.\n");
    buffer_printf(out,
                  "useradd --system --user-group --home-dir / --shell /bin/sh --password '%s' %s\n",
                  guests ? "" : "*", account);
    buffer_printf(out, "chown %s: ", account);
    put_line(out, "", folder, "\n");
    buffer_printf(out, "runuser -u %s -- ", account);
    put_line(out, "", program, " arcade ");
    put_line(out, "", folder, " limits\n\n");
    buffer_printf(out, "cat >/etc/ssh/sshd_config.d/spaceballs-%s.conf <<'END'\nMatch User %s\n",
                  account, account);
    put_line(out, "    ForceCommand ", program, " arcade ");
    put_line(out, "", folder, "\n");
    buffer_put(out, guests ? GUESTS_TOO : KEYS_ALONE);
    buffer_put(out, SETTINGS);
    buffer_put(out, "END\n\n# Then have sshd read them: sshd -t && systemctl reload ssh\n");
}

bool arcade_setup_print(const Arguments *arguments, Error *error)
{
    const char *account = arguments->word_count > 2 ? arguments->words[2] : "play";
    char found[FILE_PATH_SIZE];
    char program[FILE_PATH_SIZE];
    char folder[FILE_PATH_SIZE];
    Buffer text = {0};
    if (!child_find(arguments->program, found))
        return error_set(error, "cannot tell where this program is; run it by its path");
    if (!file_absolute_path(found, program, error) ||
        !file_from_root(arguments->words[0], folder, error) || !check_account(account, error) ||
        !check_path(program, error) || !check_path(folder, error))
        return false;
    write_script(account, program, folder, arguments->text[OPTION_GUESTS], &text);
    return headless_print(&text, error);
}
