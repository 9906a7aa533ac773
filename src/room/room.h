/* A room: one shared game, and the lines to those who play or watch it. All of them are clients,
 * the host too. room/room_process.h runs it. */
#pragma once

#include "room/directory.h"
#include "room/member.h"
#include "room/shared_game.h"

enum { ROOM_MEMBERS = MAX_SEATS + ROOM_MAX_WATCHERS };

typedef struct {
    Listener listener;
    SharedGame shared;
    Member members[ROOM_MEMBERS];
    PendingClient held[MAX_SEATS]; /* while a probe shows whether they are coming back */
    Command sent[MAX_SEATS];       /* the commands that the members have */
    Buffer scratch;
    Buffer lobby_text; /* as the members were last owed it */
    RoomEntry entry;   /* as it was last posted */
    bool visited;      /* somebody has been in */
    bool over;         /* it is to be closed */
    double now, opened_at, next_frame;
} Room;

/* Takes over the session, even if it fails. The listener must be open. Close the room either way,
 * and do not move it. */
bool room_open(Room *room, Session *session, SharedOptions options, Error *error);

/* Removes the socket, saves the game, and only then hangs up on whoever is left. */
void room_close(Room *room);

/* Plays the ticks that are due, hears the clients, and sends the frames that are due. */
void room_advance(Room *room, double now);
void room_add_polls(const Room *room, PollSet *polls);
