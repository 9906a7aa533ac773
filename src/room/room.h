/* A room: one shared game, and the connections to those who play or watch it. All of them are
 * clients, even the host. Each room runs in a process of its own, which belongs to no terminal and
 * ends when nobody is left. */
#pragma once

#include "room/directory.h"
#include "room/member.h"
#include "room/shared_game.h"

typedef struct {
    Acceptor acceptor;
    SharedGame shared;
    Members members;
    PendingClient held[MAX_SEATS]; /* newcomers who wait for a probe of seats that may be theirs */
    int held_count;
    Buffer scratch;
    Buffer lobby_text; /* the lobby as it was last queued for the members */
    RoomEntry entry;   /* the contents of the room's status file */
    bool visited;      /* at least one client has been admitted */
    bool over;         /* the room has ended, and must be closed */
    double now, opened_at;
} Room;

/* Takes over the session, even if it fails. `room->acceptor` must be open. Close the room either
 * way, and do not move it. */
bool room_open(Room *room, Session *session, SharedOptions options, Error *error);

/* Removes the socket, saves the game, and only then disconnects the remaining clients. */
void room_close(Room *room);

/* Plays the ticks that are due, handles the clients' requests, and sends the frames that are
 * due. */
void room_advance(Room *room, double now);
void room_add_polls(const Room *room, PollSet *polls);

/* Starts a room's process with a copy of the session or, if that is NULL, with a new game from the
 * setup in the options. Returns once the room listens. `socket` is then the number at which this
 * account is admitted without the code. */
bool room_start(Session *session, SharedOptions options, int *socket, Error *error);

typedef enum { MATCHMAKER_FOUND, MATCHMAKER_BUSY, MATCHMAKER_FAILED } MatchmakerStatus;

/* The matchmaker: finds the fullest room of the options' kind that has a free seat, or else starts
 * one. It returns MATCHMAKER_BUSY while another process is matching, so that two who come at once
 * share a room. Somebody else may still take the seat first; the caller should then try again. */
MatchmakerStatus room_match(SharedOptions options, int *socket, Error *error);
