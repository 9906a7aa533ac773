/* The host's side of a game for two: its table decides, and the guest only asks and watches. */
#pragma once

#include "room/listener.h"
#include "room/messages.h"

typedef struct {
    Listener listener;
    LiveGame *live;
    int seat; /* the host's own */
    Lobby lobby;
    bool had_guest;
    bool changed; /* since the owner last cleared it */

    int fd; /* the guest's, or -1 */
    Buffer received, pending;
    bool behind; /* it has not been sent the latest state */
    double now, next_frame;
    double credit; /* lines that it may still send; one that floods runs out */
} Host;

/* The door must be open, and the table must outlive the host. Both seats must be people's. */
void host_start(Host *host, LiveGame *live, int seat);
void host_close(Host *host);

/* Whether a caller may sit down: there is no guest, or only one whose line has stalled. */
bool host_vacant(const Host *host);

/* Carries out a request of either player. */
void host_request(Host *host, int seat, Request request);

/* Plays the ticks that are due, hears the guest and the door, and sends a frame if it is time. */
void host_advance(Host *host, double now);
void host_add_polls(const Host *host, PollSet *polls);
