#include "cli/arcade_setup.h"

#include "cli/headless.h"
#include "os/child.h"

#include <string.h>

enum { MAX_ACCOUNT_LENGTH = 32 };

/* X11 and the agent are turned off by name because DisableForwarding misses them before OpenSSH 10.
 * LANG is set because a forced command may get no locale. */
const SshdSetting SETUP_SSHD_SETTINGS[] = {
    {"ExposeAuthInfo", "yes", true},
    {"PubkeyAuthentication", "yes", true},
    {"AuthorizedKeysFile", "none"},
    {"AuthorizedKeysCommand", "/bin/echo restrict,pty,no-touch-required %t %k"},
    {"AuthorizedKeysCommandUser", "nobody"},
    {"PasswordAuthentication", "no", true},
    {"DisableForwarding", "yes", true},
    {"X11Forwarding", "no", true},
    {"AllowAgentForwarding", "no", true},
    {"PermitTunnel", "no", true},
    {"PermitUserRC", "no", true},
    {"PermitTTY", "yes", true},
    {"SetEnv", "LANG=C.UTF-8"},
    {"ClientAliveInterval", "15"},
    {"ClientAliveCountMax", "3"},
    {0},
};

/* In these parts of the script, {a} stands for the account, {p} for the program and {d} for the
 * arcade's folder. */

#define SSHD_FILE SETUP_SSHD_FOLDER "/" SETUP_FILE_PREFIX "{a}.conf"
#define BANNER_FILE "/etc/ssh/" SETUP_FILE_PREFIX "{a}.banner"
#define GUEST_CHECK "/etc/ssh/" SETUP_FILE_PREFIX "{a}.guests"
#define PAM_MARK "# " SETUP_FILE_PREFIX "{a}"

static const char OPENING[] =
    "# Nothing has been changed. Read these lines, and run them as root.\n"
    "set -e\n"
    "umask 022\n"
    "PATH=$PATH:/usr/sbin:/sbin\n\n"
    "runuser -u nobody -- {p} --version\n"
    "if [ -e " SSHD_FILE " ]; then\n"
    "  # The arcade is there already, and only its settings are made anew.\n"
    "  usermod --password '*' {a}\n"
    "  runuser -u {a} -- {p} arcade {d} limits\n"
    "  cp " SSHD_FILE " /etc/ssh/" SETUP_FILE_PREFIX "{a}.conf.old\n"
    "  ! grep -qs '" PAM_MARK "$' " SETUP_PAM_FILE " || sed -i '/" PAM_MARK "$/d' " SETUP_PAM_FILE
    "\n"
    "else\n"
    "  mkdir -m 700 {d}\n"
    "  useradd --system --user-group --home-dir / --shell /bin/sh --password '*' {a}\n"
    "  chown {a}: {d}\n"
    "  runuser -u {a} -- {p} arcade {d} limits\n"
    "fi\n\n"
    "cat >" BANNER_FILE " <<'END'\n"
    "In this spaceballs arcade, your SSH key is your account.\n"
    "If you have no key, make one with `ssh-keygen -t ed25519`, and connect again.\n"
    "END\n\n"
    "cat >" SSHD_FILE " <<'END'\n"
    "Match User {a}\n";

static const char SSHD_KEYS_ONLY[] = "    ForceCommand {p} arcade {d}\n"
                                     "    AuthenticationMethods publickey\n"
                                     "    KbdInteractiveAuthentication no\n";

static const char SSHD_WITH_GUESTS[] = "    ForceCommand {p} arcade {d} --guests\n"
                                       "    AuthenticationMethods publickey keyboard-interactive\n"
                                       "    KbdInteractiveAuthentication yes\n";

static const char SSHD_END[] = "    Banner " BANNER_FILE "\nEND\n\n";

/* A rule that admitted the account outright would give strangers a shell until sshd was reloaded,
 * after the Match block was removed, or through a second sshd with other settings. */
static const char PAM_FOR_GUESTS[] =
    "# Guests need `UsePAM yes`. The password stays locked, and sshd's own PAM service admits the\n"
    "# account without it, but only while that sshd forces the arcade on it.\n"
    "cat >" GUEST_CHECK " <<'END'\n"
    "#!/bin/sh\n"
    "# PAM runs this. It finds how the sshd that asks was started, and reads that one's settings.\n"
    "set -efu\n"
    "PATH=/usr/sbin:/usr/bin:/sbin:/bin\n"
    "pid=$PPID\n"
    "until sshd=$(tr -d '\\0' <\"/proc/$pid/cmdline\" | grep -o '^sshd: .* \\[listener]'); do\n"
    "  pid=$(awk '/^PPid:/ { print $2 }' \"/proc/$pid/status\")\n"
    "done\n"
    "sshd=${sshd#sshd: }\n"
    "set -- $SSH_CONNECTION\n"
    "settings=$(${sshd% *} -T -C \"user={a},host=$1,addr=$1,laddr=$3,lport=$4\")\n"
    "echo \"$settings\" | grep -q '^forcecommand .* arcade .* --guests'\n"
    "# Those settings are in force only if it has started, or been reloaded, since they were "
    "written.\n"
    "pid_file=$(echo \"$settings\" | sed -n 's/^pidfile //p')\n"
    "[ \"$pid_file\" = none ] || [ -n \"$(find \"$pid_file\" -newer \"$0\")\" ]\n"
    "END\n"
    "chmod 755 " GUEST_CHECK "\n"
    "sed -i -e '1i auth [success=ignore default=1] pam_succeed_if.so quiet user = {a} " PAM_MARK
    "' \\\n"
    "  -e '1i auth sufficient pam_exec.so quiet " GUEST_CHECK " " PAM_MARK "' \\\n"
    "  " SETUP_PAM_FILE "\n\n";

static const char ENDING[] = "# Then have sshd read its lines: sshd -t && systemctl reload ssh\n"
                             "# And check it all: {p} arcade {d} doctor\n";

typedef struct {
    const char *account, *program, *folder;
} Names;

static void put_part(const char *part, const Names *names, Buffer *out)
{
    const char *const placeholders[][2] = {
        {"{a}", names->account}, {"{p}", names->program}, {"{d}", names->folder}};
    while (*part) {
        int i = 0;
        while (i < COUNT_OF(placeholders) && strncmp(part, placeholders[i][0], strlen("{a}")) != 0)
            i++;
        if (i < COUNT_OF(placeholders))
            buffer_shell(out, placeholders[i][1]);
        else
            buffer_add(out, part, 1);
        part += i < COUNT_OF(placeholders) ? strlen("{a}") : 1;
    }
}

static void write_script(const Names *names, bool guests, Buffer *out)
{
    put_part(OPENING, names, out);
    put_part(guests ? SSHD_WITH_GUESTS : SSHD_KEYS_ONLY, names, out);
    for (const SshdSetting *setting = SETUP_SSHD_SETTINGS; setting->keyword; setting++)
        buffer_printf(out, "    %s %s\n", setting->keyword, setting->value);
    put_part(SSHD_END, names, out);
    put_part(guests ? PAM_FOR_GUESTS : "", names, out);
    put_part(ENDING, names, out);
}

/* Refuses a path that cannot be quoted so that sshd, the account's shell and root's shell all
 * read it alike. */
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
    return (!name[length] && length <= MAX_ACCOUNT_LENGTH && name[0] >= 'a') ||
           error_usage(error,
                       "`%.60s` is not an account's name; expected small letters, digits, "
                       "- and _",
                       name);
}

bool arcade_print_setup(const Arguments *arguments, Error *error)
{
    const char *account = arguments->word_count > ARCADE_WORD_FIRST_OPERAND
                              ? arguments->words[ARCADE_WORD_FIRST_OPERAND]
                              : "play";
    char found[FILE_PATH_SIZE];
    char program[FILE_PATH_SIZE];
    char folder[FILE_PATH_SIZE];
    Buffer text = {0};
    if (!child_find(arguments->program, found))
        return error_set(error, "cannot tell where this program is; run it by its path");
    if (!file_absolute_path(found, program, error) ||
        !file_from_root(arguments->words[ARCADE_WORD_FOLDER], folder, error) ||
        !check_account(account, error) || !check_path(program, error) || !check_path(folder, error))
        return false;
    write_script(&(Names){account, program, folder}, arguments->text[OPTION_GUESTS], &text);
    return headless_print(&text, error);
}
