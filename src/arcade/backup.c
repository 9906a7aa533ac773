#include "arcade/backup.h"

#include "arcade/players.h"
#include "arcade/tables.h"
#include "os/account.h"
#include "os/folder.h"
#include "os/tree.h"

#include <stdio.h>

typedef struct {
    Database database;
    const char *folder;
} Backup;

static void copy(Backup *backup, const char *name)
{
    char to[FILE_PATH_SIZE];
    Error error;
    if (!backup->database.failed &&
        !(file_path(to, &error, "%s/%s", backup->folder, name) && tree_copy(name, to, &error)))
        database_fail(&backup->database, "%s", error.message);
}

static void copy_player(void *backup, const ArcadePlayer *player)
{
    copy(backup, players_paths(player->id, &LIMITS_DEFAULT).state);
}

static bool fill(const char *folder, Error *error)
{
    Backup backup = {.folder = folder};
    char path[FILE_PATH_SIZE];
    if (!file_path(path, error, "%s/" TABLES_FILE, folder))
        return false;
    tables_open(&backup.database, DATABASE_READ, error);
    database_copy(&backup.database, path);
    players_list(&backup.database, copy_player, &backup);
    copy(&backup, LIMITS_FILE);
    return database_close(&backup.database);
}

bool backup_make(const char *path, Error *error)
{
    char partial[FILE_PATH_SIZE];
    Error ignored;
    if (!file_path(partial, error, "%s.partial-%ld", path, account_process_number()))
        return false;
    if (folder_make(partial, error) && fill(partial, error) &&
        (rename(partial, path) == 0 || error_system(error, "%s", path)))
        return true;
    tree_remove(partial, &ignored);
    return false;
}
