/* The optional part of a game that lets a room share it between terminals. */
#pragma once

#include "games/pilot.h"
#include "games/scene.h"
#include "games/seats.h"

typedef struct {
    int seats;         /* that a room begins with; at least 2 */
    const Role *roles; /* each seat's colour */
    /* Flies the empty seats, and for whoever is away, under the guard if the game has one. With
     * none, the game waits for them. */
    const BuiltinPilot *substitute;
    int (*points)(const void *state, int seat); /* in this game, for the standings */
    /* Optional: adds a seat after the last, to a game that is under way and has room for one. */
    void (*add_seat)(void *state);
} GameSharing;
