/* A host's listening socket, and the callers that have not yet said who they are. Whatever they
 * do, it takes a bounded time and memory, and only one with the right code gets any further. */
#pragma once

#include "os/poll_set.h"
#include "room/join_code.h"
#include "text/buffer.h"

enum { LISTENER_PENDING = 16 };

typedef struct {
    int fd; /* -1 for none */
    Buffer received;
    double deadline;
    bool guard, aim; /* the assists that it asks for */
} PendingClient;

typedef struct {
    int fd;        /* -1 once closed */
    JoinCode code; /* empty for the arcade's door */
    PendingClient pending[LISTENER_PENDING];
    double accept_after; /* after a crowd, it looks away for a moment */
} Listener;

/* Invents a code whose door is free. Close it even if this fails. */
bool listener_open(Listener *listener, Error *error);

/* Fails if another visitor is waiting there already. */
bool listener_open_kiosk(Listener *listener, Error *error);

void listener_close(Listener *listener);

/* Turns away whom it must. If `vacant`, returns true with a caller who may sit down, whose
 * descriptor and buffer are then no longer the door's. */
bool listener_accept(Listener *listener, double now, bool vacant, PendingClient *admitted);

void listener_add_polls(const Listener *listener, double now, PollSet *polls);
