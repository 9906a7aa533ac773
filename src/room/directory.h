/* This account's open rooms. Each keeps a note beside its socket, so listing them wakes none. */
#pragma once

#include "games/game.h"
#include "os/socket.h"
#include "room/join_code.h"
#include "room/lobby.h"

enum { DIRECTORY_CAPACITY = 16 };

typedef struct {
    JoinCode code;
    double opened; /* as a clock_date() */
    RoomKind kind;
    const Game *game;
    int players; /* who are connected */
    bool playing;
    char first_name[PLAYER_NAME_SIZE]; /* of the first of them */
} RoomEntry;

typedef struct {
    RoomEntry rooms[DIRECTORY_CAPACITY]; /* the newest, and that first */
    int count;
    RoomKind kind;
} Directory;

/* Brings the entry up to date, and posts it if it has changed. */
void directory_post(const SocketListener *socket, RoomEntry *entry, const Game *game,
                    const Lobby *lobby);

/* Lists the rooms of one kind. */
void directory_list(Directory *directory, RoomKind kind);
