/* Backing an arcade up, and restoring it, while people play. Call either function after
 * ENTER_AS_CALLER, so that root can keep backups where the arcade's account cannot. By the time it
 * succeeds, a process of root's has switched to the account that owns the folder. */
#pragma once

#include "arcade/folder.h"

#include <stdint.h>

/* An empty file, whose time is that of the last backup. */
#define BACKUP_MARK_FILE "last-backup"

typedef struct {
    int64_t players, entries;
    long files; /* in the players' folders */
    int64_t bytes;
} BackupContents;

/* Copies the arcade to a new folder. The database is copied as it was at one moment, and then the
 * players' folders, file by file. The new folder gets its name only when it is complete. */
bool backup_make(const char *path, BackupContents *contents, Error *error);

typedef struct {
    BackupContents contents;
    int visitors; /* who were on, and have been sent away */
    Replacement replacement;
} Restoration;

/* Copies the backup into the arcade's folder and checks the copy, before anybody is disturbed. Then
 * it replaces the arcade's data. Players who were on keep the games that they had in progress. */
bool backup_restore(const char *path, Restoration *restoration, Error *error);
