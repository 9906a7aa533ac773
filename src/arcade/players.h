/* An arcade's accounts, with their names and the SSH keys that open them. A function that refuses a
 * request fails the database's transaction. */
#pragma once

#include "arcade/database.h"
#include "arcade/limits.h"
#include "room/join_code.h"
#include "room/player_name.h"
#include "store/paths.h"

#include <stdint.h>

/* Strangers read names, so a name has only ASCII letters, digits, `-` and `_`. Then letter case is
 * simple, and no name can pass for another by an accent or a blank. */
bool players_allow_in_name(uint32_t code);

/* Checks a name's length and characters, and refuses the names of guests and pilots. */
bool players_check_name(const char *name, Error *error);

/* Refuses a name that looks like `admin` and its kind, or like one that the limits reserve. Only
 * the operator may give such a name. */
void players_require_unreserved(Database *database, const char *name, const Limits *limits);

/* Invents a valid name, which may be taken. It ends with a number if `numbered`. */
void players_invent_name(uint64_t seed, bool numbered, char out[PLAYER_NAME_SIZE]);

#define PLAYERS_FOLDER "players"

enum { PLAYERS_LINK_MINUTES = 10, PLAYERS_INVITATION_DAYS = 14, PLAYERS_MAX_KEYS = 16 };

typedef struct {
    int64_t id; /* 0 for nobody */
    char name[PLAYER_NAME_SIZE];
    bool banned, watchable, challengeable;
    int key_count;
    int rating;                     /* 0 before the first rated duel */
    int64_t joined, seen, rated_at; /* seconds since 1970 */
    int64_t bytes;                  /* the size of the player's folder when it was last measured */
    int64_t entry_bytes;            /* the size of the player's replays on the boards */
} ArcadePlayer;

ArcadePlayer players_with_id(Database *database, int64_t id);

/* Like players_with_id(), but fails the transaction if the account is banned or deleted. */
ArcadePlayer players_require_open(Database *database, int64_t id);

/* A certificate opens the account of the key inside it. */
ArcadePlayer players_with_key(Database *database, const char *key);

/* Ignores letter case. Fails the transaction if no player has the name. */
ArcadePlayer players_with_name(Database *database, const char *name);

/* Calls `visit` for each player, in the order of their names. */
void players_list(Database *database, void (*visit)(void *context, const ArcadePlayer *player),
                  void *context);

/* Replaces `name` with an invented free name if it is empty or taken. */
void players_suggest_name(Database *database, char name[PLAYER_NAME_SIZE]);

/* Makes an account for the key, unless another visit with that key has just made one. */
ArcadePlayer players_register(Database *database, const char *key, const char *name);

void players_rename(Database *database, int64_t id, const char *name);
void players_set_privacy(Database *database, int64_t id, bool watchable, bool challengeable);
void players_set_banned(Database *database, int64_t id, bool banned);

/* Deletes the account with its keys, entries, levels and news. arcade/storage.h removes its folder.
 */
void players_remove(Database *database, int64_t id);

/* Makes a code that lets one more key into the account for PLAYERS_LINK_MINUTES. The account's
 * previous code stops working. */
JoinCode players_offer_link(Database *database, int64_t id);

/* Makes an account with no key, and a code that lets one key into it for PLAYERS_INVITATION_DAYS.
 * Inviting the name again replaces the code, until one has been used. */
JoinCode players_invite(Database *database, const char *name);

/* Takes a code of either kind. */
ArcadePlayer players_link(Database *database, const char *key, const JoinCode *code);

/* Returns the paths of the player's settings and state folder. */
Paths players_paths(int64_t id, const Limits *limits);
