/* An arcade's use of the disk: the quotas of each player and of the whole, and backups. */
#pragma once

#include "arcade/players.h"
#include "text/error.h"

/* Returns the bytes of the database and of the players' folders together. */
int64_t storage_total(Database *database);

/* Fails the transaction if its changes have taken the arcade over its total quota. */
void storage_require_room(Database *database, const Limits *limits);

/* Calls storage_require_room(), and also fails the transaction if the player's replays on the
 * boards take more than half of the player's quota. */
void storage_require_entry_room(Database *database, const Limits *limits, int64_t player);

typedef enum { STORAGE_KEPT, STORAGE_OVER_OWN_LIMIT, STORAGE_OVER_TOTAL } StorageVerdict;

/* Measures a player's folder and, while it is too large, removes the oldest replays and then the
 * oldest saves. While the arcade is full, no folder may grow. A deleted player's folder is removed.
 * It waits for the database, so call it in a background job. */
bool storage_enforce_quota(int64_t player, const Limits *limits, StorageVerdict *verdict,
                           Error *error);

/* Copies the arcade to a new folder while people play. The database is copied as it was at one
 * moment, and then the players' folders, file by file. The new folder gets its name only when it is
 * complete. */
bool storage_make_backup(const char *path, Error *error);
