/* The list of this account's open rooms. Each room keeps a status file beside its socket, so
 * listing the rooms wakes none of them. */
#pragma once

#include "games/game.h"
#include "os/socket.h"
#include "room/join_code.h"
#include "room/lobby.h"

enum { DIRECTORY_MAX_ROOMS = 16 };

typedef struct {
    JoinCode code;
    double opened; /* as a clock_date() */
    RoomKind kind;
    const Game *game;
    int players; /* the number who are connected */
    bool playing;
    char first_name[PLAYER_NAME_SIZE]; /* the name of the first connected player */
    uint64_t holders[MAX_SEATS];       /* the identities of the players who can come back; or 0 */
} RoomEntry;

typedef struct {
    RoomEntry rooms[DIRECTORY_MAX_ROOMS]; /* the newest rooms, newest first */
    int count;
    RoomKind kind;
} Directory;

/* Updates the entry and, if it has changed, rewrites the room's status file. */
void directory_post(const ServerSocket *socket, RoomEntry *entry, const Game *game,
                    const Lobby *lobby, const uint64_t holders[MAX_SEATS]);

/* Lists the rooms of one kind. */
void directory_list(Directory *directory, RoomKind kind);

/* Finds the newest room that holds a seat for the identity, which must not be 0. */
bool directory_find_holder(uint64_t identity, RoomEntry *found);
