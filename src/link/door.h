/* A host's listening socket, and the callers that have not yet said who they are. Whatever they
 * do, it takes a bounded time and memory, and only one with the right code gets any further. */
#pragma once

#include "link/code.h"
#include "os/waits.h"
#include "text/buffer.h"

enum { DOOR_CALLERS = 16 };

typedef struct {
    int fd; /* -1 for none */
    Buffer received;
    double deadline;
    bool guard, aim; /* the assists that it asks for */
} Caller;

typedef struct {
    int listener; /* -1 once closed */
    Code code;    /* empty for the arcade's door */
    Caller callers[DOOR_CALLERS];
    double rest_until; /* after a crowd, it looks away for a moment */
} Door;

/* Invents a code whose door is free. Close it even if this fails. */
bool door_open(Door *door, Error *error);

/* Fails if another visitor is waiting there already. */
bool door_open_arcade(Door *door, Error *error);

void door_close(Door *door);

/* Turns away whom it must. If `vacant`, returns true with a caller who may sit down, whose
 * descriptor and buffer are then no longer the door's. */
bool door_answer(Door *door, double now, bool vacant, Caller *admitted);

void door_waits(const Door *door, double now, Waits *waits);
