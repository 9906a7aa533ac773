/* Keeping each player, and the arcade as a whole, within their bytes. */
#pragma once

#include "arcade/players.h"

/* Of the database and the players' folders. */
int64_t storage_total(Database *database);

/* Fails the transaction if, with what that has added, the arcade is too large. */
void storage_require_room(Database *database, const Limits *limits);

/* The same for a player's replays on the boards, which may take half of what the player may. */
void storage_require_entry_room(Database *database, const Limits *limits, int64_t player);

typedef enum { STORAGE_KEPT, STORAGE_OVER_OWN_LIMIT, STORAGE_OVER_TOTAL } StorageVerdict;

/* Measures a player's folder and, while it is too large, removes the oldest replays and then the
 * oldest saves. While the arcade is full, no folder may grow. A deleted player's folder goes. It
 * waits for the database, so call it in os/background.h. */
bool storage_settle(int64_t player, const Limits *limits, StorageVerdict *verdict, Error *error);
