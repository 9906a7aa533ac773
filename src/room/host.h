/* The host's side of a room: it runs the game, and the guest only asks and watches. */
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

/* The listener must be open, and the game must outlive the host. Both seats must be people's. */
void host_start(Host *host, LiveGame *live, int seat);
void host_close(Host *host);

/* Whether a client may take the guest's seat: there is no guest, or only one whose link has
 * stalled. */
bool host_vacant(const Host *host);

/* Carries out a request of either player. */
void host_request(Host *host, int seat, Request request);

/* Plays the ticks that are due, reads the guest and the listener, and sends any frame due. */
void host_advance(Host *host, double now);
void host_add_polls(const Host *host, PollSet *polls);
