/* A frame: what a room tells one client, up to fifty times a second.
 *
 * The game is deterministic, so a client is sent the commands of each step, and takes the step
 * itself. That gives it exact effects and a replay of its own. A whole save comes only when the
 * client is new, has fallen behind, or a seat has changed hands. A frame has these parts:
 *
 *     do ... / tick    the steps since the last frame, as in a replay
 *     probe            a request to send `alive` once the terminal has answered
 *     lobby ... end    the lobby, if it has changed
 *     moment ...       the state that no save holds, and the hash that the steps must lead to
 *     controls ... end the controls of the client's own seat
 *     save ...         a save, which takes the rest of the frame
 *     shown            the end of the frame */
#pragma once

#include "play/live_game.h"
#include "room/lobby.h"

/* 50 frames a second. At a screen's usual 30, the two timers would drift and skip a picture. */
#define FRAME_SECONDS 0.02

extern const char FRAME_END[];

/* What a client's next frame must contain. Starts as {0}. */
typedef struct {
    Buffer steps;
    bool probe, lobby, save;
} FrameContents;

/* A client's copy of the room. It starts as {0}, with no game until the first frame, and must not
 * be moved after that. */
typedef struct {
    Session session; /* its pilots are never asked */
    LiveGame live;
    Lobby lobby;
    int seat;               /* NO_SEAT for a spectator */
    uint64_t request_count; /* the requests that the room has read from this client */
    bool begun;             /* the listeners have been told that this round began */
    bool silent;            /* a frame is overdue, so the room's process may be stopped */
    bool probed; /* the room has asked whether the terminal answers; the owner clears this */
} RoomCopy;

/* Returns the client's own seat as a set, which is empty for a spectator. */
static inline SeatSet frame_own_seats(const RoomCopy *copy)
{
    return copy->seat == NO_SEAT ? 0 : seat_bit(copy->seat);
}

/* Appends the lines of the latest step. `last` holds the commands that clients already have, which
 * are left out. */
void frame_write_step(const Session *session, Command last[MAX_SEATS], Buffer *out);

/* Appends a frame for the client in `seat`, and clears `unsent`. */
void frame_write(FrameContents *unsent, int seat, uint64_t request_count, const LiveGame *live,
                 const Lobby *lobby, Buffer *out);

/* Applies a frame, given without its FRAME_END line. After a failure the copy can only be
 * closed. */
bool frame_read(Source frame, RoomCopy *copy, Error *error);

void frame_close_copy(RoomCopy *copy);
