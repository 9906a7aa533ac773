/* A room and its clients in one process, joined by real sockets, in a time that the test keeps. */
#pragma once

#include "room/client.h"
#include "room/room.h"

#define PEER_STEP_SECONDS 0.03125

extern Room peer_room;

/* Opens it with a new game, with a code or as a kiosk's. It stores in the test's folder. */
void peer_open(Setup setup);
void peer_open_kiosk(Setup setup);
void peer_open_kind(Setup setup, RoomKind kind, GameListener listener);
void peer_open_save(const char *path);

/* What the next greetings say besides the name: an identity, and the answer to which seat is
 * theirs. */
extern Greeting peer_extras;

/* The line with which the room answered the latest greeting. */
extern char peer_answer[MESSAGE_LINE_SIZE];

/* Lets time pass for the room, and for each client that is neither frozen nor closed. */
void peer_pass(double seconds);

/* Connects to the room's socket, and sends the text. */
int peer_call(const char *text);

/* The same with a proper greeting. A NULL name is the account's. */
int peer_greet(JoinCode code, const char *name, bool watch);

/* False if the text did not all fit, or the room has hung up. */
bool peer_send(int fd, const char *text);

/* Greets with the room's code, and waits for the answer. False if that is a refusal. */
bool peer_enter(Client *client, const char *name, bool watch);

/* Each makes a client that peer_pass() looks after. NULL if it is refused. */
Client *peer_join(const char *name);
Client *peer_watch(void);

/* Sends a request, and lets the room answer. */
void peer_ask(Client *client, Request request);

/* A frozen client reads nothing, as if its process were stopped. */
void peer_freeze(const Client *client, bool is_frozen);
