#include "arcade/storage.h"

#include "arcade/tables.h"
#include "os/account.h"
#include "os/folder.h"
#include "os/tree.h"
#include "store/save_folder.h"

#include <stdio.h>

/* The folders from which files are removed, in that order. Settings, stars and scores are small,
 * and always stay. */
static const SaveFolder *const EXPENDABLE[] = {&FOLDER_WATCHED, &FOLDER_REPLAYS, &FOLDER_GHOSTS,
                                               &FOLDER_TICKETS, &FOLDER_SAVES,   NULL};

/* A player's folder may reach this size even in a full arcade, so that everybody can keep a save.
 */
enum { MIN_ALLOWANCE_BYTES = 100000 };

int64_t storage_total(Database *database)
{
    const int64_t pages = database_run(database, SQL("PRAGMA page_count")) -
                          database_run(database, SQL("PRAGMA freelist_count"));
    return pages * database_run(database, SQL("PRAGMA page_size")) +
           database_run(database, SQL("SELECT sum(bytes) FROM players"));
}

static bool has_room(Database *database, const Limits *limits, int64_t bytes)
{
    return storage_total(database) + bytes <= (int64_t)limits->total_megabytes * LIMITS_MEGABYTE;
}

void storage_require_room(Database *database, const Limits *limits)
{
    if (!has_room(database, limits, 0))
        database_fail(database, "this arcade has used all of its %d MB", limits->total_megabytes);
}

void storage_require_entry_room(Database *database, const Limits *limits, int64_t player)
{
    if (players_with_id(database, player).entry_bytes > limits_player_bytes(limits) / 2)
        database_fail(database,
                      "your replays on the boards would take more than half of your %d MB",
                      limits->player_megabytes);
    storage_require_room(database, limits);
}

/* Removes files until the folder's `bytes` are within the allowance. Returns the bytes that are
 * left. */
static int64_t remove_oldest_files(const Paths *paths, int64_t bytes, int64_t allowance)
{
    for (int i = 0; EXPENDABLE[i] && bytes > allowance; i++) {
        Listing listing;
        save_folder_list(paths, EXPENDABLE[i], &listing);
        while (listing.count > 0 && bytes > allowance) {
            char path[FILE_PATH_SIZE];
            save_folder_item_path(&listing, listing.count - 1, path);
            listing.count--;
            const int64_t size = tree_size(path).bytes;
            bytes -= remove(path) == 0 ? size : 0;
        }
    }
    return bytes;
}

/* Whether the account once existed here. An id that this database has never given out belongs to a
 * database that was replaced, and its folder must stay. */
static bool was_deleted(Database *database, int64_t id)
{
    return !players_with_id(database, id).id &&
           id <= database_run(database,
                              SQL("SELECT seq FROM sqlite_sequence WHERE name = 'players'"));
}

bool storage_enforce_quota(int64_t player, const Limits *limits, StorageVerdict *verdict,
                           Error *error)
{
    const Paths paths = players_paths(player, limits);
    const int64_t found = tree_size(paths.state).bytes;
    Database database;
    *verdict = STORAGE_KEPT;
    tables_open(&database, DATABASE_READ, error);
    const ArcadePlayer before = players_with_id(&database, player);
    const bool deleted = was_deleted(&database, player);
    const bool full = !has_room(&database, limits, found - before.bytes);
    if (!database_close(&database) || !before.id)
        return !database.failed && (!deleted || tree_remove(paths.state, error));

    const int64_t own = limits_player_bytes(limits) - before.entry_bytes;
    const int64_t allowance = full && before.bytes < own ? before.bytes : own;
    const int64_t left = remove_oldest_files(
        &paths, found, allowance > MIN_ALLOWANCE_BYTES ? allowance : MIN_ALLOWANCE_BYTES);
    if (left < found)
        *verdict = allowance < own ? STORAGE_OVER_TOTAL : STORAGE_OVER_OWN_LIMIT;
    tables_open(&database, DATABASE_WRITE, error);
    database_run(&database, SQL("UPDATE players SET bytes = ?, seen = ? WHERE id = ?",
                                {sql_number(left), tables_now(), sql_number(player)}));
    return database_close(&database);
}

typedef struct {
    Database database;
    const char *folder;
} Backup;

static void copy_into_backup(Backup *backup, const char *name)
{
    char to[FILE_PATH_SIZE];
    Error error;
    if (!backup->database.failed &&
        !(file_path(to, &error, "%s/%s", backup->folder, name) && tree_copy(name, to, &error)))
        database_fail(&backup->database, "%s", error.message);
}

static void copy_player(void *backup, const ArcadePlayer *player)
{
    copy_into_backup(backup, players_paths(player->id, &LIMITS_DEFAULT).state);
}

static bool copy_arcade(const char *folder, Error *error)
{
    Backup backup = {.folder = folder};
    char path[FILE_PATH_SIZE];
    if (!file_path(path, error, "%s/" TABLES_FILE, folder))
        return false;
    tables_open(&backup.database, DATABASE_READ, error);
    database_copy(&backup.database, path);
    players_list(&backup.database, copy_player, &backup);
    copy_into_backup(&backup, LIMITS_FILE);
    return database_close(&backup.database);
}

bool storage_make_backup(const char *path, Error *error)
{
    char partial[FILE_PATH_SIZE];
    Error ignored;
    if (!file_path(partial, error, "%s.partial-%ld", path, account_process_number()))
        return false;
    if (folder_make(partial, error) && copy_arcade(partial, error) &&
        (rename(partial, path) == 0 || error_system(error, "%s", path)))
        return true;
    tree_remove(partial, &ignored);
    return false;
}
