/* A player's or a spectator's connection to a room. A Joiner asks to be admitted, and then becomes
 * a Client, which sends requests and follows the game. A player's Client also keeps a replay of
 * each round, from the moment at which the player came in. */
#pragma once

#include "room/directory.h"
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
    double answer_deadline; /* when the next frame is due; 0 if none is expected */
    bool stalled;           /* the room was told of a stalled terminal; the owner clears this */
    bool asked;             /* a request has been sent since the latest frame */
    bool changed;           /* `room` has changed; the owner clears this */
} Client;

/* Makes the room the source of the client's live game, and has the client keep replays under
 * `paths`. The client must not be moved after this. */
void client_follow(Client *client, const Paths *paths);

/* Asks to leave, and waits briefly for the answer. If the room ends as a result, it has saved the
 * game and removed its socket by the time this returns. */
void client_leave(Client *client);

void client_close(Client *client);
void client_request(Client *client, Request request);

/* Whether the room stores its saves and replays in the same folder as this client. */
bool client_shares_folder(const Client *client);

/* Reads what the room has sent. Returns false with an error if that is malformed, and false with an
 * empty error once the connection has closed. */
bool client_advance(Client *client, double now, Error *error);
void client_add_polls(const Client *client, PollSet *polls);

/* A request to be admitted to a room. It never blocks, since the room's process may be stopped. */

typedef struct {
    Greeting greeting;
    int sockets[DIRECTORY_MAX_ROOMS]; /* the socket numbers to try, in order */
    int socket_count, tried;
    int fd; /* -1 while the room's backlog is full */
    Buffer received;
    double now;
    double timeout;  /* seconds to wait for a room, which may first ask a seat's terminal */
    double deadline; /* for the answer; 0 until the first joiner_advance() */
    Error reason;    /* the error to report if no room admits the client */
    SeatQuestion question;
} Joiner;

typedef enum { JOIN_WAITING, JOIN_ADMITTED, JOIN_ASKED, JOIN_FAILED } JoinStatus;

enum { NO_SOCKET = -1 };

/* Asks the room that has the greeting's code. With no code it asks at `socket`, which must be this
 * account's, or with NO_SOCKET at each of this account's rooms, newest first. Returns false, and
 * leaves nothing to close, if there is no room to ask. */
bool joiner_start(Joiner *joiner, const Greeting *greeting, int socket, Error *error);

/* On JOIN_ADMITTED, `admitted` takes over the connection. After anything but JOIN_WAITING the
 * joiner is closed. */
JoinStatus joiner_advance(Joiner *joiner, double now, Client *admitted, Error *error);

/* After JOIN_ASKED: greets the same room again, with a seat of its `question` or CLAIM_NEW_SEAT.
 * It fails as joiner_start() does. */
bool joiner_answer(Joiner *joiner, int seat, Error *error);

void joiner_add_polls(const Joiner *joiner, PollSet *polls);
void joiner_close(Joiner *joiner);
