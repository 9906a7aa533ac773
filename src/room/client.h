/* A player's or a spectator's end of the line to a room: it sends requests, and follows the game.
 * A player keeps a replay of each round, from when they came in. room/joiner.h makes one. */
#pragma once

#include "room/frame.h"
#include "room/messages.h"
#include "store/autosave.h"

typedef struct {
    int fd;
    Farewell farewell;
    Buffer received, pending, frame;
    RoomCopy room;

    const Paths *paths; /* NULL to keep no replay */
    Autosave autosave;
    bool stalled; /* the room has been told that the terminal has stalled; for the owner to clear */
    bool asked;   /* a request has been sent since the latest frame */
    double answer_by; /* the time by which the next frame is due; 0 if none is expected */
    bool changed;     /* the copy of the room has changed; for the owner to clear */
} Client;

/* Makes the room the source of the client's live game, and has the client keep replays under
 * `paths`. The client must not be moved after this. */
void client_follow(Client *client, const Paths *paths);

/* Says goodbye, and waits a little for the answer, so that by then a room that ends has saved the
 * game and is gone. */
void client_leave(Client *client);

void client_close(Client *client);
void client_request(Client *client, Request request);

/* Whether the room stores its saves and replays where we would. */
bool client_shares_home(const Client *client);

/* Takes in what has come. Fails if the room talks nonsense, and without an error once the line has
 * closed. */
bool client_advance(Client *client, double now, Error *error);
void client_add_polls(const Client *client, PollSet *polls);
