#include "cli/arcade_doctor.h"

#include "arcade/backup.h"
#include "arcade/levels.h"
#include "arcade/storage.h"
#include "arcade/tables.h"
#include "cli/arcade_setup.h"
#include "cli/headless.h"
#include "os/account.h"
#include "os/child.h"
#include "os/clock.h"
#include "os/folder.h"
#include "text/choice.h"
#include "text/json.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 64, SECONDS_PER_DAY = 86400 };
enum { MIN_SSH_MAJOR = 8, MIN_SSH_MINOR = 7 };

/* These thresholds leave the operator time to act before visitors notice. */
enum { MIN_FREE_MEGABYTES = 50, MAX_QUOTA_PERCENT = 90 };

typedef enum { STATUS_OK, STATUS_NOTE, STATUS_PROBLEM } Status;
static const char *const STATUS_NAMES[] = {"ok", "note", "problem"};

typedef struct {
    bool json;
    Buffer report;
    int problems;
    const char *check;       /* the name of the check that is running */
    bool check_has_reported; /* it has reported a note or a problem */
    char folder[FILE_PATH_SIZE];
    char account[NAME_SIZE];
    Buffer command;  /* `spaceballs arcade DIR`, as a shell reads it */
    Buffer quoted;   /* the folder, as a shell reads it */
    Buffer output;   /* of the latest shell command */
    Buffer settings; /* what `sshd -T` prints for the account */
    Limits limits;
    char cure[ERROR_SIZE];
} Doctor;

/* Sets the cure for the next report(). */
static void PRINTF_LIKE(2, 3) set_cure(Doctor *doctor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(doctor->cure, sizeof doctor->cure, format, arguments);
    va_end(arguments);
}

/* STATUS_OK is dropped if the check has already reported something else. */
static void PRINTF_LIKE(3, 4) report(Doctor *doctor, Status status, const char *format, ...)
{
    Buffer *out = &doctor->report;
    char finding[ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(finding, sizeof finding, format, arguments);
    va_end(arguments);
    if (status == STATUS_OK && doctor->check_has_reported)
        return;
    doctor->check_has_reported = true;
    doctor->problems += status == STATUS_PROBLEM;
    if (!doctor->json) {
        buffer_printf(out, "%-8s %-9s %s\n",
                      status == STATUS_PROBLEM ? "PROBLEM" : STATUS_NAMES[status], doctor->check,
                      finding);
        if (status != STATUS_OK)
            buffer_printf(out, "%-8s %-9s %s\n", "", "cure:", doctor->cure);
        return;
    }
    json_begin_object(out, NULL);
    json_string(out, "name", doctor->check);
    json_string(out, "status", STATUS_NAMES[status]);
    json_string(out, "finding", finding);
    if (status == STATUS_OK)
        json_null(out, "cure");
    else
        json_string(out, "cure", doctor->cure);
    json_end_object(out);
}

/* Runs a shell script in the arcade's folder, with the account as $1 and `word` as $2. What it
 * prints is left in doctor->output. */
static bool ask_system(Doctor *doctor, const char *script, const char *word)
{
    Buffer command = {0};
    buffer_put(&command, "exec 2>&1; export LC_ALL=C PATH=$PATH:/usr/sbin:/sbin; set -- ");
    buffer_shell(&command, doctor->account);
    buffer_put(&command, " ");
    buffer_shell(&command, word);
    buffer_printf(&command, "; %s", script);
    buffer_clear(&doctor->output);
    const bool succeeded = child_read_output(buffer_text(&command), &doctor->output);
    buffer_free(&command);
    return succeeded;
}

/* Runs the script, and returns the first line that it prints. */
static const char *ask_line(Doctor *doctor, const char *script, const char *word)
{
    ask_system(doctor, script, word);
    if (doctor->output.data)
        doctor->output.data[strcspn(doctor->output.data, "\r\n")] = '\0';
    return buffer_text(&doctor->output);
}

/* Copies the rest of the first line that begins with the keyword; nothing if no line does. */
static const char *find_value(const Buffer *lines, const char *keyword, char out[FILE_PATH_SIZE])
{
    const size_t length = strlen(keyword);
    out[0] = '\0';
    for (const char *line = buffer_text(lines); *line && !out[0]; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\n");
        if (choice_same_start(line, keyword, length) && line[length] == ' ')
            utf8_format(out, FILE_PATH_SIZE, "%.*s", (int)strcspn(line + length + 1, "\n"),
                        line + length + 1);
    }
    return out;
}

static bool setting_is(const Doctor *doctor, const char *keyword, const char *value)
{
    char found[FILE_PATH_SIZE];
    return strcmp(find_value(&doctor->settings, keyword, found), value) == 0;
}

/* Whether the lines force a command that runs this arcade. If so, `program` gets its path. */
static bool forces_this_arcade(const Doctor *doctor, const Buffer *lines,
                               char program[FILE_PATH_SIZE])
{
    char command[FILE_PATH_SIZE];
    char folder[FILE_PATH_SIZE];
    char real[FILE_PATH_SIZE];
    Error ignored;
    const char *verb = strstr(find_value(lines, "ForceCommand", command), " arcade ");
    if (!verb || verb == command)
        return false;
    const char *word = verb + strlen(" arcade ");
    word += *word == '\'';
    utf8_format(folder, sizeof folder, "%.*s", (int)strcspn(word, word[-1] == '\'' ? "'" : " "),
                word);
    const char *end = verb - (verb[-1] == '\'');
    const char *start = end;
    while (start > command && start[-1] != *end)
        start--;
    utf8_format(program, FILE_PATH_SIZE, "%.*s", (int)(end - start), start);
    return file_absolute_path(folder, real, &ignored) && strcmp(real, doctor->folder) == 0;
}

/* The folder's owner may be the very fault, so the file that `setup` wrote is asked first. */
static void find_account(Doctor *doctor)
{
    char text[FILE_PATH_SIZE];
    Buffer names = {0};
    Error ignored;
    utf8_format(doctor->account, sizeof doctor->account, "%s",
                ask_line(doctor, "stat -c %U .", ""));
    folder_names(SETUP_SSHD_FOLDER, &names, &ignored);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        Buffer lines = {0};
        if (strcmp(file_extension_of(name), ".conf") == 0 &&
            file_path(text, &ignored, SETUP_SSHD_FOLDER "/%s", name) &&
            file_read(text, &lines, &ignored) && forces_this_arcade(doctor, &lines, text) &&
            find_value(&lines, "Match User", text)[0])
            utf8_format(doctor->account, sizeof doctor->account, "%s", text);
        buffer_free(&lines);
    }
    buffer_free(&names);
}

/* The operator's own files may belong to root, if the account can read them. */
#define FIND_FILES                                                                 \
    "find . \\( -path './replaced-*' -o -path './incoming*' -o -path ./lost+found" \
    " -o -name '" FILE_TEMPORARY_PREFIX "*' \\) -prune -o ! -type l"               \
    " ! \\( \\( -path './" LIMITS_FILE "*' -o -path './" ARCADE_MOTD_FILE "*' \\) -perm -o=r \\) "
#define PRINT_FIRST " -print -quit 2>/dev/null"

static void check_files(Doctor *doctor)
{
    const char *folder = buffer_text(&doctor->quoted);
    const char *found = ask_line(doctor, FIND_FILES "! -user \"$1\"" PRINT_FIRST, "");
    set_cure(doctor, "chown -R %s: %s", doctor->account, folder);
    if (found[0])
        report(doctor, STATUS_PROBLEM, "%s%s does not belong to %s.", doctor->folder, found + 1,
               doctor->account);
    found = ask_line(doctor, FIND_FILES "\\( ! -perm -u=rw -o -type d ! -perm -u=x \\)" PRINT_FIRST,
                     "");
    set_cure(doctor, "chmod -R u+rwX %s", folder);
    if (found[0])
        report(doctor, STATUS_PROBLEM, "%s%s cannot be changed by its owner.", doctor->folder,
               found + 1);
    set_cure(doctor, "chmod 700 %s", folder);
    if (ask_line(doctor, "find . -maxdepth 0 -perm /go=rwx", "")[0])
        report(doctor, STATUS_PROBLEM, "Other accounts can get into %s.", doctor->folder);
    report(doctor, STATUS_OK, "%s is %s's alone.", doctor->folder, doctor->account);
}

static void set_cure_to_setup(Doctor *doctor, bool guests)
{
    set_cure(doctor, "run the script that `%s setup %s%s` prints, and reload sshd",
             buffer_text(&doctor->command), doctor->account, guests ? " --guests" : "");
}

static void check_account(Doctor *doctor)
{
    const char *account = doctor->account;
    if (strcmp(account, "root") == 0) {
        set_cure(doctor, "give the folder to an account of its own; see `setup`");
        report(doctor, STATUS_PROBLEM, "The arcade belongs to root.");
        return;
    }
    set_cure(doctor, "usermod --shell /bin/sh %s", account);
    if (ask_system(doctor, "getent passwd \"$1\" | grep -E '(nologin|false)$'", ""))
        report(doctor, STATUS_PROBLEM, "%s has no shell, so sshd cannot start the game.", account);
    const char *hash =
        strchr(ask_line(doctor, "getent shadow \"$1\" || getent passwd \"$1\"", ""), ':');
    set_cure(doctor, "usermod --password '*' %s; guests then need `setup --guests` again", account);
    if (hash && hash[1] == ':')
        report(doctor, STATUS_PROBLEM,
               "%s has an empty password, so any local user can become it, and run the arcade.",
               account);
    else if (hash && hash[1] != '*' && hash[1] != '!')
        report(doctor, STATUS_PROBLEM, "%s has a password, which gives a shell.", account);
    set_cure_to_setup(doctor, false);
    if (!hash)
        report(doctor, STATUS_PROBLEM, "There is no account called %s.", account);
    set_cure(doctor, "usermod --expiredate '' %s", account);
    if (ask_system(doctor,
                   "[ \"$(getent shadow \"$1\" | cut -d : -f 8)\" -le $(($(date +%s) / 86400)) ]",
                   ""))
        report(doctor, STATUS_PROBLEM, "The account %s has expired.", account);
    report(doctor, STATUS_OK, "The password of %s is locked.", account);
}

static void check_version(Doctor *doctor)
{
    ask_system(doctor, "sshd -V", ""); /* an older one refuses the option, but prints its version */
    const char *name = strstr(buffer_text(&doctor->output), "OpenSSH_");
    char *rest = NULL;
    const long major = name ? strtol(name + strlen("OpenSSH_"), &rest, 10) : 0;
    const long minor = name && *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    set_cure(doctor, "install OpenSSH's server, version %d.%d or later", MIN_SSH_MAJOR,
             MIN_SSH_MINOR);
    if (!name)
        report(doctor, STATUS_PROBLEM, "There is no sshd of OpenSSH.");
    else if (major < MIN_SSH_MAJOR || (major == MIN_SSH_MAJOR && minor < MIN_SSH_MINOR))
        report(doctor, STATUS_PROBLEM, "OpenSSH %ld.%ld is too old.", major, minor);
    report(doctor, STATUS_OK, "OpenSSH is version %ld.%ld.", major, minor);
}

/* For a stranger, whose address is one that is kept for examples. sshd may refuse to answer unless
 * it is told of the whole connection. */
#define SSHD_SETTINGS_OF(user) \
    "sshd -T -C user=" user ",host=stranger,addr=203.0.113.1,laddr=203.0.113.2,lport=22"

static void check_each_setting(Doctor *doctor)
{
    char found[FILE_PATH_SIZE];
    const bool no_keys = (setting_is(doctor, "AuthorizedKeysFile", "none") &&
                          setting_is(doctor, "AuthorizedKeysCommand", "none")) ||
                         !ask_system(doctor, "echo \"$2\" | grep -E '(^| )(any|publickey)( |$)'",
                                     find_value(&doctor->settings, "AuthenticationMethods", found));
    for (const SshdSetting *setting = SETUP_SSHD_SETTINGS; setting->keyword; setting++)
        if (!setting_is(doctor, setting->keyword, setting->value))
            report(doctor, setting->vital ? STATUS_PROBLEM : STATUS_NOTE,
                   "%s is `%s`; expected `%s`.", setting->keyword,
                   find_value(&doctor->settings, setting->keyword, found), setting->value);
    if (no_keys)
        report(doctor, STATUS_PROBLEM, "sshd accepts no key for %s.", doctor->account);
    if (!file_exists(find_value(&doctor->settings, "Banner", found)))
        report(doctor, STATUS_NOTE, "No banner tells a visitor who has no key how to make one.");
}

static void check_guests(Doctor *doctor)
{
    set_cure(doctor, "set `UsePAM yes` in sshd_config, and reload sshd");
    if (!setting_is(doctor, "UsePAM", "yes"))
        report(doctor, STATUS_PROBLEM, "Guests cannot get in, because sshd does not use PAM.");
    set_cure_to_setup(doctor, true);
    if (!ask_system(doctor,
                    "check=$(grep -o \"/etc/ssh/" SETUP_FILE_PREFIX "$1.guests\" " SETUP_PAM_FILE
                    ") && [ -x \"$check\" ]",
                    ""))
        report(doctor, STATUS_PROBLEM, "PAM has no rule that admits guests without a password.");
}

/* Succeeds if one of the lists of sshd's settings, which are in $2, shuts the account out. */
static const char SHUT_OUT[] =
    "account=$1 settings=$2\n"
    "listed() { for pattern in $(echo \"$settings\" | sed -n \"s/^$1 //p\"); do\n"
    "  for name in $2; do case $name in ${pattern%@*}) return 0 ;; esac; done; done; false; }\n"
    "shuts() { listed \"deny$1\" \"$2\" ||\n"
    "  { echo \"$settings\" | grep -q \"^allow$1 \" && ! listed \"allow$1\" \"$2\"; }; }\n"
    "set -f; shuts users \"$account\" || shuts groups \"$(id -Gn \"$account\")\"";

static void check_access(Doctor *doctor, const char *program)
{
    set_cure(doctor, "add %s to AllowUsers or AllowGroups, and take it out of any Deny line",
             doctor->account);
    if (ask_system(doctor, SHUT_OUT, buffer_text(&doctor->settings)))
        report(doctor, STATUS_PROBLEM, "sshd does not let %s log in.", doctor->account);
    set_cure(doctor, "usermod --password '*' %s", doctor->account);
    if (!setting_is(doctor, "UsePAM", "yes") &&
        ask_system(doctor, "getent shadow \"$1\" | grep '^[^:]*:!'", ""))
        report(doctor, STATUS_PROBLEM,
               "Without PAM, sshd refuses an account that is locked with `!`.");
    set_cure(doctor, "install the game where every account can run it, and run `setup` again");
    if (!ask_system(doctor, "runuser -u \"$1\" -- \"$2\" --version", program))
        report(doctor, STATUS_PROBLEM, "%s cannot run %s.", doctor->account, program);
    set_cure(doctor, "chmod o+x each folder above %s", buffer_text(&doctor->quoted));
    if (!ask_system(doctor, "runuser -u \"$1\" -- test -x \"${2%/*}/\"", doctor->folder))
        report(doctor, STATUS_PROBLEM, "%s cannot reach its folder.", doctor->account);
}

static void check_sshd(Doctor *doctor)
{
    char program[FILE_PATH_SIZE];
    set_cure(doctor, "mend what `sshd -t` reports");
    if (!ask_system(doctor, SSHD_SETTINGS_OF("\"$1\""), "")) {
        report(doctor, STATUS_PROBLEM, "sshd cannot read its settings: %s",
               ask_line(doctor, "sshd -t", ""));
        return;
    }
    buffer_put(&doctor->settings, buffer_text(&doctor->output));
    set_cure(doctor, "keep every line of the arcade's inside its Match block, and reload sshd");
    if (ask_system(doctor, SSHD_SETTINGS_OF("root") " | grep '^authorizedkeyscommand /bin/echo'",
                   ""))
        report(doctor, STATUS_PROBLEM, "Any key gets in to every account, root's too.");
    if (!forces_this_arcade(doctor, &doctor->settings, program)) {
        set_cure(
            doctor,
            "run the script that `%s setup` prints; sshd_config needs `Include " SETUP_SSHD_FOLDER
            "/*.conf`",
            buffer_text(&doctor->command));
        report(doctor, STATUS_PROBLEM, "sshd does not force this arcade on %s.", doctor->account);
        return;
    }
    const bool guests = setting_is(doctor, "KbdInteractiveAuthentication", "yes");
    set_cure_to_setup(doctor, guests);
    check_each_setting(doctor);
    if (guests)
        check_guests(doctor);
    check_access(doctor, program);
    set_cure(doctor, "sshd -t && systemctl reload ssh");
    if (ask_system(doctor,
                   "[ -e \"$2\" ] && [ " SETUP_SSHD_FOLDER "/" SETUP_FILE_PREFIX
                   "\"$1\".conf -nt \"$2\" ]",
                   find_value(&doctor->settings, "PidFile", program)))
        report(doctor, STATUS_NOTE, "sshd has not been reloaded since the arcade's lines changed.");
    report(doctor, STATUS_OK, "Its settings are right, and %s.",
           guests ? "it admits guests" : "a visitor needs a key");
}

static void check_database(Doctor *doctor)
{
    Error error;
    bool lost = true;
    const char *orphans = ask_line(doctor, "ls -d " ARCADE_ORPHANED_PREFIX "* 2>/dev/null", "");
    set_cure(doctor, "`restore` a backup, or keep the new arcade; then delete %s", orphans);
    if (orphans[0])
        report(doctor, STATUS_PROBLEM,
               TABLES_FILE " was lost, and a visit has started an empty one.");
    const bool unusable = file_exists(TABLES_FILE) && !tables_check(TABLES_FILE, &lost, &error);
    if (lost)
        set_cure(doctor, "%s restore BACKUP", buffer_text(&doctor->command));
    else
        set_cure(doctor, "mend the other problems first, and run the newest spaceballs");
    if (unusable)
        report(doctor, STATUS_PROBLEM, TABLES_FILE " cannot be used: %s.", error.message);
    else if (file_exists(TABLES_FILE))
        report(doctor, STATUS_OK, "It is sound.");
    else if (arcade_folder_has_lost_database())
        report(doctor, STATUS_PROBLEM,
               TABLES_FILE " is missing, so the next visit starts an empty one.");
    report(doctor, STATUS_OK, "The first visit will make it.");
}

static void check_limits(Doctor *doctor)
{
    Buffer motd = {0};
    Error error;
    set_cure(doctor, "mend that line; until then, `limits` prints what is in force");
    if (!limits_load(&doctor->limits, &error))
        report(doctor, STATUS_PROBLEM, "%s.", error.message);
    set_cure(doctor, "mend the file; until then, visitors get no message of the day");
    if (!arcade_folder_read_motd(&motd, &error))
        report(doctor, STATUS_PROBLEM, "%s.", error.message);
    set_cure(doctor, "raise `visitors` in %s/" LIMITS_FILE, doctor->folder);
    if (doctor->limits.visitors == 0)
        report(doctor, STATUS_NOTE, "The arcade is closed.");
    report(doctor, STATUS_OK, "They have no mistake.");
    buffer_free(&motd);
}

static void check_space(Doctor *doctor)
{
    const double free_megabytes = (double)folder_free_bytes(".") / LIMITS_MEGABYTE;
    const int quota = doctor->limits.total_megabytes;
    Database database;
    Error error; /* the database has a check of its own */
    tables_open(&database, DATABASE_READ, &error);
    const double used = (double)storage_total(&database) / LIMITS_MEGABYTE;
    const bool has_room = storage_check_room(&database, &doctor->limits, &error);
    const int level_count = levels_count(&database);
    database_close(&database);
    set_cure(doctor,
             "make room on the disk; `remove` and `remove-entry` work even when it is full");
    if (database_disk_is_full())
        report(doctor, STATUS_PROBLEM, "The disk is full.");
    else if (free_megabytes < MIN_FREE_MEGABYTES)
        report(doctor, STATUS_PROBLEM, "The disk has only %.0f MB free.", free_megabytes);
    set_cure(doctor, "raise `total-megabytes` in %s/" LIMITS_FILE ", or `remove` players",
             doctor->folder);
    if (used * 100 >= (double)quota * MAX_QUOTA_PERCENT || (!has_room && !database_disk_is_full()))
        report(doctor, STATUS_PROBLEM,
               "The arcade has used %.1f of its %d MB, at which accounts and entries are refused.",
               used, quota);
    report(doctor, STATUS_OK,
           "The arcade has used %.1f of its %d MB, and the disk has %.0f MB free.", used, quota,
           free_megabytes);
    set_cure(doctor, "raise `levels` in %s/" LIMITS_FILE ", or `remove-level` some",
             doctor->folder);
    if (limits_allow_publishing(&doctor->limits) && level_count >= doctor->limits.levels)
        report(doctor, STATUS_NOTE, "There is no room for another published level.");
    set_cure(doctor, "delete each %s/replaced-* folder that you are sure not to need",
             doctor->folder);
    if (ask_system(doctor, "ls -d replaced-*", ""))
        report(doctor, STATUS_NOTE, "Data that was replaced still takes %s MB.",
               ask_line(doctor, "du -smc replaced-* | tail -n 1 | cut -f 1", ""));
}

static void check_backup(Doctor *doctor)
{
    const int max_days = doctor->limits.backup_days;
    const double days = (clock_date() - file_changed_at(BACKUP_MARK_FILE)) / SECONDS_PER_DAY;
    Database database;
    Error ignored;
    tables_open(&database, DATABASE_READ, &ignored);
    const bool wanted = max_days > 0 && database_run(&database, SQL("SELECT max(id) FROM players"));
    database_close(&database);
    set_cure(doctor, "%s backup NEW-FOLDER", buffer_text(&doctor->command));
    if (!file_exists(BACKUP_MARK_FILE))
        report(doctor, wanted ? STATUS_PROBLEM : STATUS_OK, "None has been made.");
    else
        report(doctor, wanted && days > max_days ? STATUS_PROBLEM : STATUS_OK,
               "The last one is %.1f days old.", days);
}

static const struct {
    const char *name;
    void (*run)(Doctor *doctor);
    bool needs_root;
} CHECKS[] = {
    {"files", check_files},     {"account", check_account, true}, {"openssh", check_version},
    {"sshd", check_sshd, true}, {"database", check_database},     {"limits", check_limits},
    {"space", check_space},     {"backup", check_backup},
};

static void run_checks(Doctor *doctor)
{
    const bool root = account_number() == 0;
    Error ignored; /* root can still read the arcade */
    int turn = -1;
    find_account(doctor);
    for (int i = 0; i < COUNT_OF(CHECKS); i++) {
        doctor->check = CHECKS[i].name;
        doctor->check_has_reported = false;
        /* From here on the checks read the arcade as a visit does. That can take long, so they take
         * turns with a restore, as a backup does. */
        if (CHECKS[i].run == check_database && account_become_owner(".", &ignored)) {
            turn = folder_lock(".", &ignored);
            arcade_folder_share(&ignored);
        }
        set_cure(doctor, "run `doctor` as root");
        if (CHECKS[i].needs_root && !root)
            report(doctor, STATUS_PROBLEM, "Only root can check this.");
        else
            CHECKS[i].run(doctor);
    }
    arcade_folder_release();
    folder_unlock(".", &turn);
}

static bool print_verdict(const Doctor *doctor, Error *error)
{
    Buffer out = {0};
    if (doctor->json) {
        json_begin_object(&out, NULL);
        json_bool(&out, "ok", doctor->problems == 0);
        json_array_from(&out, "checks", &doctor->report);
        json_end_object(&out);
        json_end_document(&out);
    } else if (doctor->problems > 0) {
        buffer_printf(&out, "%s\nFound %d problem%s.\n", buffer_text(&doctor->report),
                      doctor->problems, plural(doctor->problems));
    } else {
        buffer_printf(&out, "%s\nNothing needs you.\n", buffer_text(&doctor->report));
    }
    return headless_print(&out, error);
}

bool arcade_doctor(const Arguments *arguments, Error *error)
{
    Doctor doctor = {arguments->text[OPTION_JSON] != NULL, .check = "files"};
    Error fault;
    if (arcade_folder_enter(arguments->words[ARCADE_WORD_FOLDER], ENTER_AS_CALLER, &fault) &&
        file_absolute_path(".", doctor.folder, &fault)) {
        buffer_shell(&doctor.quoted, doctor.folder);
        buffer_printf(&doctor.command, "spaceballs arcade %s", buffer_text(&doctor.quoted));
        run_checks(&doctor);
    } else {
        set_cure(&doctor, "name the arcade's folder, as root; `setup` makes a new one");
        report(&doctor, STATUS_PROBLEM, "%s.", fault.message);
    }
    const bool printed = print_verdict(&doctor, error);
    buffer_free(&doctor.report);
    buffer_free(&doctor.command);
    buffer_free(&doctor.quoted);
    buffer_free(&doctor.output);
    buffer_free(&doctor.settings);
    return printed && doctor.problems == 0;
}
