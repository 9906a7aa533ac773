/* The listening socket of a room or a visit, and the clients that have not yet sent their greeting.
 * Whatever those clients do, they cost bounded time and memory, and only a client with the right
 * code is admitted. */
#pragma once

#include "os/poll_set.h"
#include "os/socket.h"
#include "room/messages.h"

enum { MAX_PENDING_CLIENTS = 16 };

typedef struct {
    int fd; /* -1 if this entry is unused */
    Buffer received;
    double deadline;
    Greeting greeting; /* valid, like `account`, once the client is accepted */
    unsigned long account;
} PendingClient;

typedef struct {
    ServerSocket socket;
    JoinCode code; /* empty if only this account may connect */
    PendingClient pending[MAX_PENDING_CLIENTS];
    double accept_after;       /* limits the rate at which codes can be guessed */
    unsigned connection_count; /* all connections so far, admitted or not */
} Acceptor;

/* Listens at that socket number; with an empty code, for this account alone. Returns SOCKET_IN_USE
 * if another process has the number. */
SocketStatus acceptor_open_at(Acceptor *acceptor, int number, JoinCode code, Error *error);

/* Generates a code whose socket is free, and listens there. A failure leaves nothing to close. */
bool acceptor_open(Acceptor *acceptor, Error *error);

void acceptor_close(Acceptor *acceptor);

/* Reads greetings, and refuses the bad ones. Returns true with a client that may come in; the
 * caller then owns its descriptor and buffer. */
bool acceptor_accept(Acceptor *acceptor, double now, PendingClient *admitted);

/* Sends the reason, unless it is REFUSAL_NONE, and disconnects. */
void acceptor_refuse(PendingClient *client, Refusal reason);

void acceptor_add_polls(const Acceptor *acceptor, double now, PollSet *polls);
