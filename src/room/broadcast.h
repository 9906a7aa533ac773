/* Shows a game that is played at one terminal to spectators, with the frames that a room would
 * send. It costs the player nothing while there are no spectators. */
#pragma once

#include "room/member.h"

/* Starts as {0}, which shows nothing. */
typedef struct {
    const LiveGame *live; /* NULL while there is no game */
    Lobby lobby;
    Members watchers;
} Broadcast;

/* Broadcasts a live game from its beginning until it is closed. Its `self` is a Broadcast. */
extern const ListenerType BROADCAST_LISTENER;

/* Takes over the client's connection, or refuses the client. */
void broadcast_admit(Broadcast *broadcast, PendingClient *client, double now);

/* Drops the spectators who have left, and sends the frames that are due. */
void broadcast_advance(Broadcast *broadcast, double now);
