/* A save must not let a player take back a mistake in a game that is ranked. So a game that stops
 * leaves a ticket, which is its replay up to that tick, and its next step uses the ticket up. Only
 * a save that is resumed with its ticket can still be ranked. */
#pragma once

#include "store/recorder.h"
#include "store/replay.h"

/* Starts as {0}. */
typedef struct {
    char path[FILE_PATH_SIZE]; /* empty while the game has no ticket */
} Ticket;

/* Copies the recorder's replay to a ticket, unless the game has one or is not being recorded.
 * `stem` begins the file's name. It does not wait for the disk: a ticket that a power cut has
 * emptied only costs the game its rank. */
bool ticket_leave(Ticket *ticket, const Paths *paths, const char *stem, Recorder *recorder,
                  const Session *session, Error *error);

/* Call after every step. Returns false if another terminal has gone on with the game first. */
bool ticket_use(Ticket *ticket);

/* Opens the replay of the ticket that was left at the session's present state. Returns false if
 * there is none. Close the replay either way. */
bool ticket_open(Ticket *ticket, const Paths *paths, const char *stem, const Session *session,
                 Replay *replay);
