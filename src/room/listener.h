/* A room's listening socket, and the clients that have not yet sent their code. Whatever they
 * do, it takes a bounded time and memory, and only one with the right code gets any further. */
#pragma once

#include "os/poll_set.h"
#include "os/socket.h"
#include "room/messages.h"

enum { LISTENER_PENDING = 16 };

typedef struct {
    int fd; /* -1 for none */
    Buffer received;
    double deadline;
    Greeting greeting; /* these two are known once it is accepted */
    unsigned long account;
} PendingClient;

typedef struct {
    SocketListener socket;
    JoinCode code; /* empty if it is for this account alone */
    PendingClient pending[LISTENER_PENDING];
    double accept_after; /* accept nobody before this time; limits guessing of the code */
    unsigned calls;      /* so far, whatever became of them */
} Listener;

/* Generates a code whose socket name is free, and listens there. Close it even if this fails. */
bool listener_open(Listener *listener, Error *error);

/* With no code, for this account alone. SOCKET_IN_USE if another listens at that number. */
SocketStatus listener_open_at(Listener *listener, int number, Error *error);

void listener_close(Listener *listener);

/* Refuses whom it must. Returns true with a client who has the right to come in, whose descriptor
 * and buffer are then no longer the listener's. */
bool listener_accept(Listener *listener, double now, PendingClient *admitted);

/* Tells the client why, unless the reason is REFUSAL_NONE, and hangs up. */
void listener_refuse(PendingClient *client, Refusal reason);

void listener_add_polls(const Listener *listener, double now, PollSet *polls);
