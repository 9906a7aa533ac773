/* A frame: what a room tells one client, up to fifty times a second.
 *
 * The game is deterministic, so a client is sent the commands of each step, and takes the step
 * itself. That gives it exact effects and a replay of its own. A whole save comes only when the
 * client is new, has fallen behind, or a seat has changed hands. These parts, each optional:
 *
 *     do ... / tick    the steps since the last frame, as in a replay
 *     probe            answer `alive` once the terminal has
 *     lobby ... end    if it has changed
 *     moment ...       what is in no save, and the hash that the steps must have led to
 *     controls ... end those of the client's own seat
 *     save ...         the rest of the frame
 *     shown            closes it */
#pragma once

#include "play/live_game.h"
#include "room/lobby.h"

/* Above the usual 30 a second of a screen, or the two beats would now and then leave a picture out.
 */
#define FRAME_SECONDS 0.02

extern const char FRAME_END[];

/* What one client is owed. Starts as {0}. */
typedef struct {
    Buffer steps;
    bool probe, lobby, save;
    int seat;       /* its own, or NO_SEAT */
    uint64_t heard; /* the requests that the room has had from it */
} FrameContents;

/* A client's copy of the room. It starts as {0}, with no game until the first frame, and must not
 * be moved after that. */
typedef struct {
    Session session; /* its pilots are never asked */
    LiveGame live;
    Lobby lobby;
    int seat;
    uint64_t heard;
    bool begun;  /* the listeners have been told of the present round */
    bool silent; /* a frame is overdue, so the room's process may be stopped */
    bool probed; /* for the owner to clear */
} RoomCopy;

/* The copy's own seat; empty for a spectator. */
static inline SeatSet frame_own_seats(const RoomCopy *copy)
{
    return copy->seat == NO_SEAT ? 0 : seat_bit(copy->seat);
}

/* The lines of the latest step. `last` holds the commands that its readers have. */
void frame_write_step(const Session *session, Command last[MAX_SEATS], Buffer *out);

/* Has the next step state every command, for a reader that is sent a save and so has none. */
void frame_forget_commands(Command last[MAX_SEATS]);

/* Writes what is owed, and marks it as owed no longer. */
void frame_write(FrameContents *owed, const LiveGame *live, const Lobby *lobby, Buffer *out);

/* The text stops before FRAME_END. After a failure the copy is fit only to be closed. */
bool frame_read(Source frame, RoomCopy *copy, Error *error);

void frame_close_copy(RoomCopy *copy);
