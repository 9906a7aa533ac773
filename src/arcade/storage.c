#include "arcade/storage.h"

#include "arcade/tables.h"
#include "os/tree.h"
#include "store/save_folder.h"

#include <stdio.h>

/* The first to go first. Settings, stars and scores are small, and always stay. */
static const SaveFolder *const EXPENDABLE[] = {&FOLDER_WATCHED, &FOLDER_REPLAYS, &FOLDER_GHOSTS,
                                               &FOLDER_TICKETS, &FOLDER_SAVES,   NULL};

/* A folder may grow to this even in a full arcade, which leaves everybody a save. */
enum { MIN_ALLOWANCE = 100000 };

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

/* Returns the bytes that are left. */
static int64_t trim(const Paths *paths, int64_t bytes, int64_t allowance)
{
    for (int i = 0; EXPENDABLE[i] && bytes > allowance; i++) {
        Listing listing;
        save_folder_list(paths, EXPENDABLE[i], &listing);
        while (listing.count > 0 && bytes > allowance) {
            char path[FILE_PATH_SIZE];
            save_folder_item_path(&listing, listing.count - 1, path);
            listing.count--;
            const int64_t size = tree_bytes(path);
            bytes -= remove(path) == 0 ? size : 0;
        }
    }
    return bytes;
}

/* As opposed to one whom this database has never known, as when it has been replaced. */
static bool was_deleted(Database *database, int64_t id)
{
    return !players_with_id(database, id).id &&
           id <= database_run(database,
                              SQL("SELECT seq FROM sqlite_sequence WHERE name = 'players'"));
}

bool storage_settle(int64_t player, const Limits *limits, StorageVerdict *verdict, Error *error)
{
    const Paths paths = players_paths(player, limits);
    const int64_t found = tree_bytes(paths.state);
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
    const int64_t left = trim(&paths, found, allowance > MIN_ALLOWANCE ? allowance : MIN_ALLOWANCE);
    if (left < found)
        *verdict = allowance < own ? STORAGE_OVER_TOTAL : STORAGE_OVER_OWN_LIMIT;
    tables_open(&database, DATABASE_WRITE, error);
    database_run(&database, SQL("UPDATE players SET bytes = ?, seen = ? WHERE id = ?",
                                {sql_number(left), tables_now(), sql_number(player)}));
    return database_close(&database);
}
