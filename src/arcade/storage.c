#include "arcade/storage.h"

#include "arcade/tables.h"
#include "engine/rng.h"
#include "os/atomic_file.h"
#include "os/clock.h"
#include "os/folder.h"
#include "os/tree.h"
#include "store/save_folder.h"

#include <stdio.h>

/* The folders from which files are removed, in that order. Settings, stars, scores and the
 * player's own maps are small, and always stay. */
static const SaveFolder *const EXPENDABLE[] = {&FOLDER_WATCHED, &FOLDER_REPLAYS, &FOLDER_GHOSTS,
                                               &FOLDER_TICKETS, &FOLDER_SAVES,   NULL};

/* A player's folder may reach this size even in a full arcade, so that everybody can keep a save.
 */
enum { MIN_ALLOWANCE_BYTES = 100000 };

/* An entry that does not fit is refused, so a full arcade stays a little below its quota. */
enum { TYPICAL_ENTRY_BYTES = 250000 };

#define RESERVE_FILE "reserve"

/* The reserve takes at most a quarter of the free room. */
enum { RESERVE_BYTES = 4 * MEBIBYTE, RESERVE_SHARE = 4 };

/* A reserve that is still too small after this long is no longer being written. */
enum { FILLING_SECONDS = 60 };

bool storage_release_reserve(void)
{
    const bool nearly_full = folder_free_bytes(".") < RESERVE_BYTES;
    if (nearly_full)
        remove(RESERVE_FILE);
    return nearly_full;
}

static void keep_reserve(void)
{
    const int64_t share = folder_free_bytes(".") / RESERVE_SHARE;
    const int64_t wanted = share < RESERVE_BYTES ? share : RESERVE_BYTES;
    Buffer filling = {0};
    Error ignored; /* the next visit tries again */
    if (database_disk_is_full() || tree_size(RESERVE_FILE).bytes >= wanted / 2)
        return;
    /* Whoever makes the empty file fills it, or a crowd would each write a copy. */
    if (file_exists(RESERVE_FILE) && clock_date() > file_changed_at(RESERVE_FILE) + FILLING_SECONDS)
        remove(RESERVE_FILE);
    if (!file_claim(RESERVE_FILE))
        return;
    /* Random bytes, since a file system may compress any others to nothing. */
    for (Rng rng = {1}; (int64_t)filling.size < wanted && !filling.failed;) {
        const uint64_t word = rng_next(&rng);
        buffer_add(&filling, (const char *)&word, sizeof word);
    }
    atomic_file_write(RESERVE_FILE, &filling, &ignored);
    buffer_free(&filling);
}

int64_t storage_total(Database *database)
{
    const int64_t pages = database_run(database, SQL("PRAGMA page_count")) -
                          database_run(database, SQL("PRAGMA freelist_count"));
    return pages * database_run(database, SQL("PRAGMA page_size")) +
           database_run(database, SQL("SELECT sum(bytes) FROM players"));
}

static bool has_room(Database *database, const Limits *limits, int64_t bytes)
{
    return storage_total(database) + bytes <= limits_total_bytes(limits);
}

void storage_require_room(Database *database, const Limits *limits)
{
    if (!has_room(database, limits, 0))
        database_fail(database, "this arcade has used all of its %d MB", limits->total_megabytes);
}

bool storage_check_room(Database *database, const Limits *limits, Error *error)
{
    if (database_disk_is_full())
        return error_set(error,
                         DATABASE_DISK_FULL ", so nobody can come in, and nothing is stored");
    return has_room(database, limits, TYPICAL_ENTRY_BYTES) ||
           error_set(
               error,
               "the arcade has used its `total-megabytes`, %d, so it refuses new accounts and "
               "entries",
               limits->total_megabytes);
}

void storage_require_entry_room(Database *database, const Limits *limits, int64_t player)
{
    if (players_with_id(database, player).entry_bytes > limits_player_bytes(limits) / 2)
        database_fail(database,
                      "your replays on the boards would take more than half of your %d MB",
                      limits->player_megabytes);
    storage_require_room(database, limits);
}

/* Removes one folder's oldest files until `excess` bytes have gone. Returns the excess that is
 * left. */
static int64_t remove_oldest_of(const Paths *paths, const SaveFolder *folder, bool received,
                                int64_t excess)
{
    Listing listing;
    if (excess <= 0)
        return excess;
    save_folder_list(paths, folder, &listing);
    for (int i = listing.count - 1; i >= 0 && excess > 0; i--) {
        char path[FILE_PATH_SIZE];
        save_folder_item_path(&listing, i, path);
        const int64_t size = tree_size(path).bytes;
        if (save_folder_is_received(listing.items[i].name) == received && remove(path) == 0)
            excess -= size;
    }
    return excess;
}

/* Removes files until the folder's `bytes` are within the allowance. In each folder, what others
 * have sent goes before the player's own. Returns the bytes that are left. */
static int64_t remove_oldest_files(const Paths *paths, int64_t bytes, int64_t allowance)
{
    int64_t excess = bytes - allowance;
    for (int i = 0; EXPENDABLE[i]; i++) {
        excess = remove_oldest_of(paths, EXPENDABLE[i], true, excess);
        excess = remove_oldest_of(paths, EXPENDABLE[i], false, excess);
    }
    return allowance + excess;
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
    keep_reserve();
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
