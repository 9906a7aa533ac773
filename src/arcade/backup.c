#include "arcade/backup.h"

#include "arcade/players.h"
#include "arcade/tables.h"
#include "arcade/visitors.h"
#include "os/account.h"
#include "os/atomic_file.h"
#include "os/folder.h"
#include "os/tree.h"
#include "store/save_folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STAGED_TABLES ARCADE_STAGING_FOLDER "/" TABLES_FILE

/* Within the arcade's folder, root writes as the folder's owner, who could otherwise lead it
 * anywhere with a symbolic link. */
static bool copy_named(const char *name, const char *from, const char *to, Error *error)
{
    const bool into_arcade = strcmp(to, ARCADE_STAGING_FOLDER) == 0;
    char source[FILE_PATH_SIZE];
    char target[FILE_PATH_SIZE];
    return file_path(source, error, "%s/%s", from, name) &&
           file_path(target, error, "%s/%s", to, name) &&
           tree_copy(source, target, into_arcade ? "." : NULL, error);
}

static bool copy_operators_files(const char *from, const char *to, Error *error)
{
    return copy_named(LIMITS_FILE, from, to, error) &&
           copy_named(ARCADE_MOTD_FILE, from, to, error);
}

/* A symbolic link is not copied. If the limits file is one, the backup gets the limits in force. */
static bool copy_linked_limits(const char *folder, Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer text = {0};
    Limits limits;
    limits_load(&limits, error);
    limits_write(&limits, &text);
    const bool copied =
        file_path(path, error, "%s/" LIMITS_FILE, folder) &&
        (!file_exists(LIMITS_FILE) || file_exists(path) || atomic_file_write(path, &text, error));
    buffer_free(&text);
    return copied;
}

static BackupContents measure(Database *database, const char *folder)
{
    char players[FILE_PATH_SIZE];
    Error ignored; /* files have been copied to longer paths than this */
    file_path(players, &ignored, "%s/" PLAYERS_FOLDER, folder);
    return (BackupContents){database_run(database, SQL("SELECT count(*) FROM players")),
                            database_run(database, SQL("SELECT count(*) FROM entries")),
                            tree_size(players).files, tree_size(folder).bytes};
}

/* The players are read from the copy, so that the arcade's own database is soon free again. */
static bool copy_arcade(const char *folder, BackupContents *contents, Error *error)
{
    char path[FILE_PATH_SIZE];
    Database database;
    Error fault;
    if (!file_path(path, error, "%s/" TABLES_FILE, folder))
        return false;
    tables_open(&database, DATABASE_READ, error);
    database_copy(&database, path);
    if (!database_close(&database) || !copy_operators_files(".", folder, error) ||
        !copy_linked_limits(folder, error))
        return false;
    database_open(&database, path, DATABASE_READ, error);
    for (Rows rows = database_select(&database, SQL("SELECT id FROM players")); rows_next(&rows);)
        if (!copy_named(players_paths(rows_number(&rows, 0), &LIMITS_DEFAULT).state, ".", folder,
                        &fault))
            database_fail(&database, "%s", fault.message);
    *contents = measure(&database, folder);
    return database_close(&database);
}

/* Backups and restores take turns under folder_lock(), so that a restore never sends everybody away
 * and then waits for a backup. A backup does without if a full disk has no room for the lock. */
bool backup_make(const char *path, BackupContents *contents, Error *error)
{
    char partial[FILE_PATH_SIZE];
    Error ignored;
    if (!file_path(partial, error, "%s.partial-%ld", path, account_process_number()))
        return false;
    int turn = folder_lock(".", &ignored);
    const bool made = arcade_folder_share(error) &&
                      (file_exists(TABLES_FILE) ||
                       error_set(error, "no arcade is there; expected " TABLES_FILE)) &&
                      folder_make(partial, error) && copy_arcade(partial, contents, error) &&
                      (rename(partial, path) == 0 || error_system(error, "%s", path));
    if (!made)
        tree_remove(partial, &ignored);
    folder_unlock(".", &turn);
    if (!made || !account_become_owner(".", error))
        return false;
    remove(BACKUP_MARK_FILE);
    file_claim(BACKUP_MARK_FILE);
    return true;
}

/* A folder of replaced data may still have its write-ahead log, which holds its latest changes. */
static bool stage(const char *path, Error *error)
{
    static const char *const names[] = {TABLES_FILE, TABLES_FILE "-wal", PLAYERS_FOLDER};
    bool staged =
        tree_remove(ARCADE_STAGING_FOLDER, error) && folder_make(ARCADE_STAGING_FOLDER, error);
    for (int i = 0; i < COUNT_OF(names); i++)
        staged = staged && copy_named(names[i], path, ARCADE_STAGING_FOLDER, error);
    return staged && copy_operators_files(path, ARCADE_STAGING_FOLDER, error);
}

static bool check_staged(const char *path, BackupContents *contents, Error *error)
{
    Database database;
    if (!file_exists(STAGED_TABLES))
        return error_set(error, "%s: no backup is there; expected " TABLES_FILE, path);
    if (!tables_check(STAGED_TABLES, &(bool){0}, error))
        return error_prefix(error, "%s/" TABLES_FILE, path);
    database_open(&database, STAGED_TABLES, DATABASE_READ, error);
    *contents = measure(&database, ARCADE_STAGING_FOLDER);
    if (!file_exists(ARCADE_STAGING_FOLDER "/" PLAYERS_FOLDER) &&
        database_run(&database, SQL("SELECT 1 FROM players WHERE bytes > 0 LIMIT 1")))
        database_fail(&database,
                      "%s/" PLAYERS_FOLDER
                      " is missing; to do without everybody's stars and saves, "
                      "make it an empty folder",
                      path);
    return database_close(&database) &&
           (!file_exists(STAGED_TABLES "-wal") || error_set(error, DATABASE_DISK_FULL));
}

/* Whether the visitor's number is the same person's in the backup. It need not be, if the backup is
 * of another arcade. Either sign will do: the player may have been renamed, and the arcade's own
 * database may be what is damaged. */
static bool is_same_player(const Visitor *visitor, Database *present, Database *staged)
{
    const ArcadePlayer restored = players_with_id(staged, (int64_t)visitor->player);
    return restored.id && (strcmp(restored.name, visitor->name) == 0 ||
                           restored.joined == players_with_id(present, restored.id).joined);
}

/* What cannot be carried over is still among the replaced data, so no failure here matters. */
static void carry_saves_over(void *context)
{
    static const SaveFolder *const carried[] = {&FOLDER_SAVES, &FOLDER_TICKETS, NULL};
    const Visitors *visitors = context;
    char folder[FILE_PATH_SIZE];
    Database present;
    Database staged;
    Error ignored;
    tables_open(&present, DATABASE_READ, &ignored);
    database_open(&staged, STAGED_TABLES, DATABASE_READ, &ignored);
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++) {
        const Paths paths = players_paths((int64_t)each->player, &LIMITS_DEFAULT);
        for (int i = 0; carried[i]; i++)
            if (is_same_player(each, &present, &staged) &&
                paths_state(&paths, carried[i]->folder, folder, &ignored))
                copy_named(folder, ".", ARCADE_STAGING_FOLDER, &ignored);
    }
    database_close(&present);
    database_close(&staged);
}

bool backup_restore(const char *path, Restoration *restoration, Error *error)
{
    Error ignored;
    Visitors *visitors = calloc(1, sizeof *visitors);
    if (!visitors)
        return error_system(error, "%s", path);
    int turn = folder_lock(".", error);
    bool done = turn >= 0 && stage(path, error) && account_become_owner(".", error) &&
                check_staged(path, &restoration->contents, error);
    if (done) {
        visitors_list(visitors);
        restoration->visitors = visitors->count;
        restoration->replacement = (Replacement){carry_saves_over, visitors};
        done = arcade_folder_replace(&restoration->replacement, error);
    }
    if (turn >= 0)
        tree_remove(ARCADE_STAGING_FOLDER, &ignored);
    folder_unlock(".", &turn);
    free(visitors);
    return done;
}
