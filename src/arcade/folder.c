#include "arcade/folder.h"

#include "arcade/log.h"
#include "arcade/players.h"
#include "arcade/storage.h"
#include "arcade/tables.h"
#include "arcade/visitors.h"
#include "os/account.h"
#include "os/background.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/folder.h"
#include "os/tree.h"
#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

enum { MAX_MOTD_BYTES = 2000 };

/* Renaming the staging folder to this decides the replacement. */
#define DECIDED_FOLDER "incoming"

/* The folder, within either of those two, that the old data is moved to. */
#define OUTGOING "/outgoing"

#define POLL_SECONDS 0.05
#define KILL_AFTER_SECONDS 10.0 /* a visit that takes this long to end is killed */
#define GIVE_UP_SECONDS 30.0

/* A visit of an earlier release holds no lock. Its socket shows that it lives, and its last jobs
 * end well within this time after that has gone. */
#define SETTLING_SECONDS 1.0

/* A write-ahead log that stayed behind would be played into the next database, and corrupt it. */
static const char *const OLD_DATA[] = {TABLES_FILE "-wal", TABLES_FILE "-shm", TABLES_FILE,
                                       PLAYERS_FOLDER, NULL};

/* The operator's own files are taken from the new data only if the arcade has none. */
static const char *const NEW_DATA[] = {PLAYERS_FOLDER, TABLES_FILE, LIMITS_FILE, ARCADE_MOTD_FILE,
                                       NULL};

static int folder_lock_fd = -1;

void arcade_folder_release(void)
{
    descriptor_close(&folder_lock_fd);
    background_pass_on(-1);
}

/* The caller must hold the entry lock. */
static bool take_folder_alone(Error *error)
{
    const double start = clock_now();
    arcade_folder_release();
    for (double settled_at = 0; clock_now() < start + GIVE_UP_SECONDS; clock_sleep(POLL_SECONDS)) {
        const bool overdue = clock_now() > start + KILL_AFTER_SECONDS;
        if (visitors_dismiss_all(overdue ? DISMISSAL_FORCED : DISMISSAL_RESTORE) > 0)
            settled_at = clock_now() + SETTLING_SECONDS;
        if (clock_now() >= settled_at &&
            (folder_lock_fd = folder_hold(".", HOLD_ALONE_IF_FREE)) >= 0)
            return true;
    }
    return error_set(error, "after %.0f s, some process is still using the arcade",
                     GIVE_UP_SECONDS);
}

static bool any_exists(const char *const *names)
{
    while (*names && !file_exists(*names))
        names++;
    return *names != NULL;
}

/* Skips each name that `from` lacks, or that `to` has already. */
static bool move_all(const char *const *names, const char *from, const char *to, Error *error)
{
    for (; *names; names++) {
        char source[FILE_PATH_SIZE];
        char target[FILE_PATH_SIZE];
        if (!file_path(source, error, "%s/%s", from, *names) ||
            !file_path(target, error, "%s/%s", to, *names))
            return false;
        if (file_exists(source) && !file_exists(target) && rename(source, target) != 0)
            return error_system(error, "%s", source);
    }
    return true;
}

static void name_aside_folder(const char *prefix, char out[ARCADE_FOLDER_NAME_SIZE])
{
    char when[ARCADE_FOLDER_NAME_SIZE];
    clock_format(when, sizeof when, "%Y%m%d-%H%M%S", clock_date());
    utf8_format(out, ARCADE_FOLDER_NAME_SIZE, "%s%s", prefix, when);
    for (int number = 2; file_exists(out); number++)
        utf8_format(out, ARCADE_FOLDER_NAME_SIZE, "%s%s-%d", prefix, when, number);
}

/* Each step can be repeated after a kill. The new players' folder moves in first, so for as long as
 * it has not, whatever is in the arcade is old. */
static bool finish_replacement(char replaced[ARCADE_FOLDER_NAME_SIZE], Error *error)
{
    replaced[0] = '\0';
    storage_release_reserve(); /* even a new name can take room */
    if ((file_exists(DECIDED_FOLDER "/" PLAYERS_FOLDER) &&
         !move_all(OLD_DATA, ".", DECIDED_FOLDER OUTGOING, error)) ||
        !move_all(NEW_DATA, DECIDED_FOLDER, ".", error))
        return false;
    remove(DECIDED_FOLDER OUTGOING); /* only if there was no old data, and so it is empty */
    if (file_exists(DECIDED_FOLDER OUTGOING))
        name_aside_folder(ARCADE_REPLACED_PREFIX, replaced);
    if (replaced[0] && rename(DECIDED_FOLDER OUTGOING, replaced) != 0)
        return error_system(error, DECIDED_FOLDER OUTGOING);
    return tree_remove(DECIDED_FOLDER, error);
}

bool arcade_folder_replace(Replacement *replacement, Error *error)
{
    if (!folder_make(ARCADE_STAGING_FOLDER "/" PLAYERS_FOLDER, error) ||
        !folder_make(ARCADE_STAGING_FOLDER OUTGOING, error) || !folder_make(VISITORS_FOLDER, error))
        return false;
    arcade_folder_release();
    int entry_lock = folder_hold(VISITORS_FOLDER, HOLD_ALONE);
    bool done = take_folder_alone(error) &&
                (!file_exists(DECIDED_FOLDER) || finish_replacement(replacement->replaced, error));
    if (done && replacement->prepare)
        replacement->prepare(replacement->context);
    done = done &&
           (rename(ARCADE_STAGING_FOLDER, DECIDED_FOLDER) == 0 ||
            error_system(error, DECIDED_FOLDER)) &&
           finish_replacement(replacement->replaced, error);
    arcade_folder_release();
    descriptor_close(&entry_lock);
    return done;
}

/* A new database gives out the players' numbers afresh, so the folders of a deleted one must go
 * aside with its write-ahead log. Otherwise a stranger would get somebody's saves and stars. */
static bool create_database(Error *error)
{
    char aside[ARCADE_FOLDER_NAME_SIZE];
    Limits limits;
    if (!any_exists(OLD_DATA))
        return tables_create(error);
    name_aside_folder(ARCADE_ORPHANED_PREFIX, aside);
    limits_load(&limits, error);
    log_event(&limits, "", "-", "found " TABLES_FILE " missing, and moved the rest to %s", aside);
    return take_folder_alone(error) && folder_make(aside, error) &&
           move_all(OLD_DATA, ".", aside, error) && tables_create(error);
}

bool arcade_folder_has_lost_database(void)
{
    return !file_exists(TABLES_FILE) && any_exists(OLD_DATA);
}

static bool share(bool creating, Error *error)
{
    char replaced[ARCADE_FOLDER_NAME_SIZE];
    arcade_folder_release();
    int entry_lock = folder_hold(VISITORS_FOLDER, HOLD_ALONE);
    const bool ready = (!file_exists(DECIDED_FOLDER) ||
                        (take_folder_alone(error) && finish_replacement(replaced, error))) &&
                       (!creating || file_exists(TABLES_FILE) || create_database(error));
    arcade_folder_release();
    folder_lock_fd = folder_hold(".", HOLD_SHARED);
    background_pass_on(folder_lock_fd);
    descriptor_close(&entry_lock);
    return ready;
}

bool arcade_folder_share(Error *error)
{
    return share(false, error);
}

bool arcade_folder_enter(const char *folder, FolderEntry entry, Error *error)
{
    const bool creating = entry == ENTER_TO_VISIT;
    socket_choose_folder(VISITORS_FOLDER);
    if ((creating && !folder_make(folder, error)) || !folder_enter(folder, error))
        return false;
    return entry == ENTER_AS_CALLER ||
           (account_become_owner(".", error) &&
            (!creating || folder_make(VISITORS_FOLDER, error)) && share(creating, error));
}

bool arcade_folder_read_motd(Buffer *message, Error *error)
{
    char line[MAX_MOTD_BYTES + 1];
    Buffer text = {0};
    Reader reader; /* only to skip a byte-order mark, and to refuse UTF-16 */
    const bool read =
        !file_exists(ARCADE_MOTD_FILE) ||
        (file_read_up_to(ARCADE_MOTD_FILE, 1, &text, error) &&
         (text.size <= MAX_MOTD_BYTES ||
          error_set(error, ARCADE_MOTD_FILE ": it is too long; expected at most %d bytes",
                    MAX_MOTD_BYTES)));
    reader_start(&reader, file_source(ARCADE_MOTD_FILE, &text), error);
    const char *rest = read && !reader.failed ? buffer_text(&text) + reader.end.offset : "";
    for (char *tab = text.data; tab && (tab = strchr(tab, '\t'));)
        *tab = ' ';
    while (rest[strspn(rest, " \r\n")]) {
        const size_t length = strcspn(rest, "\r\n");
        utf8_format(line, sizeof line, "%.*s", (int)length, rest);
        buffer_printf(message, "%s\n", line);
        rest += length + (rest[length] == '\r');
        rest += *rest == '\n';
    }
    buffer_free(&text);
    return read && !reader.failed;
}
