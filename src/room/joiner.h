/* Asking a room to be let in. It never waits, since the room may be stopped. */
#pragma once

#include "room/client.h"
#include "room/directory.h"

typedef struct {
    Greeting greeting;
    int sockets[DIRECTORY_CAPACITY]; /* the numbers of those to try, in turn */
    int socket_count, tried;
    int fd; /* -1 while the room's backlog is full */
    Buffer received;
    double now;
    double patience; /* the seconds that a room has to answer, which allow it to probe a player */
    double deadline; /* for that room's answer; 0 until the clock is known */
    Error reason;    /* for failing, if no other room is left to ask */
} Joiner;

typedef enum { JOIN_WAITING, JOIN_ADMITTED, JOIN_FAILED } JoinStatus;

/* Each fails, and leaves nothing to close, if there is no room to ask. */

/* With no code in the greeting, each room of this account is asked, from the newest on. */
bool joiner_start(Joiner *joiner, const Greeting *greeting, Error *error);

/* At a socket of this account's, which needs no code. */
bool joiner_start_at(Joiner *joiner, const Greeting *greeting, int socket, Error *error);

/* On JOIN_ADMITTED it hands its line to a new client. After that or JOIN_FAILED, it is closed. */
JoinStatus joiner_advance(Joiner *joiner, double now, Client *admitted, Error *error);
void joiner_add_polls(const Joiner *joiner, PollSet *polls);
void joiner_close(Joiner *joiner);
