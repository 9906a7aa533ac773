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

    const Paths *paths;      /* NULL to keep no replay */
    AutosaveOptions options; /* its `warn` also hears the room's warnings */
    Autosave autosave;
    bool recording;
    bool changed; /* the copy has, since the owner last cleared this */
} Client;

/* Says goodbye, and waits a little for the answer, so that by then a room that ends has saved the
 * game and is gone. */
void client_leave(Client *client);

void client_close(Client *client);
void client_request(Client *client, Request request);

/* Whether the room stores its saves and replays where we would. */
bool client_shares_home(const Client *client);

/* Whether the picture changes with time alone. */
bool client_moving(const Client *client);

/* Takes in what has come. Fails if the room talks nonsense, and without an error once the line has
 * closed. */
bool client_advance(Client *client, double now, Error *error);
void client_add_polls(const Client *client, PollSet *polls);
