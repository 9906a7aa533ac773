/* A game that is played at one terminal, shown to spectators as a room would show it. They are
 * clients like a room's, and cost the player nothing while there are none. */
#pragma once

#include "room/member.h"

/* Starts as {0}, which shows nothing. */
typedef struct {
    const LiveGame *live; /* NULL while there is no game */
    Lobby lobby;
    Member watchers[ROOM_MAX_WATCHERS]; /* the first lobby.watchers of them */
    Command sent[MAX_SEATS];
    Buffer scratch;
    double next_frame;
} Broadcast;

/* Shows the game that it listens to, from when that begins until it is closed. */
extern const ListenerType BROADCAST_LISTENER;

/* Hangs up on every spectator. */
void broadcast_dismiss(Broadcast *broadcast);

/* Takes over the client's line, or refuses it. */
void broadcast_admit(Broadcast *broadcast, PendingClient *client, double now);

void broadcast_advance(Broadcast *broadcast, double now);
void broadcast_add_polls(const Broadcast *broadcast, PollSet *polls);
