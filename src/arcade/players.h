/* An arcade's accounts, and the keys that open them. A refusal fails the database's transaction. */
#pragma once

#include "arcade/database.h"
#include "arcade/limits.h"
#include "room/join_code.h"
#include "room/player_name.h"
#include "store/paths.h"

#define PLAYERS_FOLDER "players"

enum { PLAYERS_LINK_MINUTES = 10, PLAYERS_MAX_KEYS = 16 };

typedef struct {
    int64_t id; /* 0 for nobody */
    char name[PLAYER_NAME_SIZE];
    bool banned, watchable, challengeable;
    int key_count;
    int rating;           /* 0 before the first rated duel */
    int64_t joined, seen; /* as a clock_date() */
    int64_t bytes;        /* of their folder, when it was last measured */
    int64_t entry_bytes;  /* of their replays on the boards */
} ArcadePlayer;

ArcadePlayer players_with_id(Database *database, int64_t id);
ArcadePlayer players_with_key(Database *database, const char *key);

/* In any case. Fails if there is none. */
ArcadePlayer players_with_name(Database *database, const char *name);

/* By name. */
void players_list(Database *database, void (*visit)(void *context, const ArcadePlayer *player),
                  void *context);

/* Makes it one that is free, unless it is that already. It may be empty. */
void players_suggest_name(Database *database, char name[PLAYER_NAME_SIZE]);

/* Makes an account for the key, unless another session of it has just done so. */
ArcadePlayer players_register(Database *database, const char *key, const char *name,
                              const Limits *limits);

void players_rename(Database *database, int64_t id, const char *name);
void players_set_privacy(Database *database, int64_t id, bool watchable, bool challengeable);
void players_set_banned(Database *database, int64_t id, bool banned);

/* With their keys, entries and feats. Their folder is for arcade/storage.h to remove. */
void players_remove(Database *database, int64_t id);

/* A code that lets one more key into the account, for PLAYERS_LINK_MINUTES. It ends any older. */
JoinCode players_offer_link(Database *database, int64_t id);
ArcadePlayer players_link(Database *database, const char *key, const JoinCode *code);

/* Where their own files are. */
Paths players_paths(int64_t id, const Limits *limits);
