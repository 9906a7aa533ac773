/* An arcade's use of the disk: the quotas of each player and of the whole. */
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

/* Deleting from the database takes room too, so the arcade keeps a file of a few megabytes that
 * holds nothing. This removes it if the disk is nearly full, and returns whether it is.
 * storage_enforce_quota() makes it again once there is room. */
bool storage_release_reserve(void);

/* Fails, and says what visitors cannot do, if the disk or the arcade's total quota is used up. */
bool storage_check_room(Database *database, const Limits *limits, Error *error);
