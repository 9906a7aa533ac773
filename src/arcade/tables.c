#include "arcade/tables.h"

#include "os/clock.h"
#include "os/file.h"

#include <stdio.h>
#include <string.h>

#define NEW_FILE TABLES_FILE ".new"

/* A player's id names their folder, and the operator types an entry's id, so neither is ever
 * reused. Signups outlast their accounts, or deleting an account would get round the hourly limit.
 * An entry's `standing` is its scores_sort_key(), and `feats` holds the news. */
static const char VERSION_1[] =
    "CREATE TABLE players ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE COLLATE NOCASE,"
    "  joined INTEGER NOT NULL, seen INTEGER NOT NULL, banned INTEGER NOT NULL DEFAULT 0,"
    "  watchable INTEGER NOT NULL DEFAULT 1, challengeable INTEGER NOT NULL DEFAULT 1,"
    "  bytes INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX banned_players ON players (id) WHERE banned;"
    "CREATE TABLE keys ("
    "  key TEXT PRIMARY KEY, player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE);"
    "CREATE INDEX keys_by_player ON keys (player);"
    "CREATE TABLE links ("
    "  player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,"
    "  code TEXT NOT NULL, expires INTEGER NOT NULL);"
    "CREATE TABLE signups (at INTEGER NOT NULL);"
    "CREATE TABLE boards ("
    "  id INTEGER PRIMARY KEY, kind TEXT NOT NULL, game TEXT NOT NULL, name TEXT NOT NULL,"
    "  revision INTEGER NOT NULL, UNIQUE (kind, game, name, revision));"
    "CREATE TABLE entries ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,"
    "  standing INTEGER NOT NULL, score INTEGER NOT NULL, ticks INTEGER NOT NULL,"
    "  seat INTEGER NOT NULL, at INTEGER NOT NULL, bytes INTEGER NOT NULL, UNIQUE (player, board));"
    "CREATE INDEX entries_by_standing ON entries (board, standing, id, player);"
    "CREATE TABLE replays ("
    "  entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE, text TEXT NOT NULL);"
    "CREATE TABLE feats ("
    "  id INTEGER PRIMARY KEY, at INTEGER NOT NULL, text TEXT NOT NULL,"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,"
    "  loser INTEGER REFERENCES players ON DELETE CASCADE,"
    "  entry INTEGER REFERENCES entries ON DELETE CASCADE);";

const char *const TABLES_MIGRATIONS[] = {VERSION_1, NULL};

/* Tables that an earlier release does not mind. They raise no version, because visitors who were on
 * during the upgrade would then be refused their results. The first writer adds them. */
static const char *const ADDITIONS[] = {
    "CREATE TABLE IF NOT EXISTS banned_networks (network TEXT PRIMARY KEY, at INTEGER NOT NULL)",
    "CREATE TABLE IF NOT EXISTS signup_networks (network TEXT NOT NULL, at INTEGER NOT NULL)",
    /* `outcome` is the board that a game of the level names in its Outcome. */
    ("CREATE TABLE IF NOT EXISTS levels ("
     "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
     "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,"
     "  name TEXT NOT NULL UNIQUE COLLATE NOCASE, par INTEGER NOT NULL, at INTEGER NOT NULL,"
     "  rules_hash INTEGER NOT NULL, layout_hash INTEGER NOT NULL, outcome TEXT UNIQUE,"
     "  text TEXT NOT NULL)"),
    /* A trigger also runs when a visit of an earlier release deletes the maker's account. */
    ("CREATE TRIGGER IF NOT EXISTS level_deleted AFTER DELETE ON levels BEGIN"
     "  DELETE FROM boards WHERE kind = 'level' AND name = old.name;"
     "  DELETE FROM feats WHERE text = '" TABLES_LEVEL_NEWS "' || old.name; END"),
    "CREATE TABLE IF NOT EXISTS removed_levels (layout_hash INTEGER PRIMARY KEY)",
    ("CREATE TABLE IF NOT EXISTS publications ("
     "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE, at INTEGER NOT NULL)"),
};

static bool open_at(Database *database, const char *path, DatabaseUse use, Error *error)
{
    if (database_open(database, path, use, error))
        database_migrate(database, TABLES_MIGRATIONS);
    for (int i = 0; i < COUNT_OF(ADDITIONS) && use >= DATABASE_QUICK_WRITE; i++)
        database_run(database, (Statement){ADDITIONS[i]});
    return !database->failed;
}

/* Makes the database under a temporary name, so that a kill leaves no half-made one. */
bool tables_create(Error *error)
{
    Database database;
    open_at(&database, NEW_FILE, DATABASE_CREATE, error);
    return database_close(&database) &&
           (rename(NEW_FILE, TABLES_FILE) == 0 || error_system(error, TABLES_FILE));
}

bool tables_check(const char *path, bool *damaged, Error *error)
{
    Database database;
    database_open(&database, path, DATABASE_READ, error);
    *damaged = !tables_has(&database, "entries") && !database.failed;
    if (*damaged)
        database_fail(&database, "it is not an arcade's database");
    database_migrate(&database, TABLES_MIGRATIONS);
    Rows rows = database_select(&database, SQL("PRAGMA integrity_check(1)"));
    if (rows_next(&rows) && strcmp(rows_text(&rows, 0), "ok") != 0) {
        database_fail(&database, "the arcade's database is damaged: %s", rows_text(&rows, 0));
        *damaged = true;
    }
    *damaged = *damaged || database_is_damaged(&database);
    return database_close(&database);
}

bool tables_has(Database *database, const char *table)
{
    return database_run(database,
                        SQL("SELECT 1 FROM sqlite_master WHERE name = ?", {sql_text(table)}));
}

bool tables_open_empty(Database *database, Error *error)
{
    return open_at(database, ":memory:", DATABASE_CREATE, error);
}

bool tables_open(Database *database, DatabaseUse use, Error *error)
{
    return file_exists(TABLES_FILE) ? open_at(database, TABLES_FILE, use, error)
                                    : tables_open_empty(database, error);
}

SqlValue tables_now(void)
{
    return sql_number((int64_t)clock_date());
}
