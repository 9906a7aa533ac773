/* Models of people who play the Voyage through its controls, by taps alone, with the aim assist. */
#pragma once

#include "support/tactics.h"

typedef enum {
    VOYAGER_PLANNER, /* flies with care, and builds up one family of upgrades and then others */
    VOYAGER_GAMBLER, /* flies with as much care, and takes upgrades at random */
    /* The rest are blind. They take cards at random, and make the special move now and then. */
    VOYAGER_SPINNER, /* holds a turning key and the trigger */
    VOYAGER_SWEEPER, /* turns in single taps, with the automatic gun */
    VOYAGER_ROAMER,  /* spins and fires, and thrusts now and then */
    VOYAGER_KINDS,
} VoyagerKind;

typedef struct {
    VoyagerKind kind;
    int seat;
    int opening; /* the card of the first draft that a planner takes */
    Family plan; /* that card's family */
    Rng rng;
    AsteroidsControls controls;
    Tactics tactics;
    int key;  /* the key that has been decided on, or NO_KEY */
    int wait; /* the ticks until it is pressed */
    int card; /* the card that has been decided on, or -1 */
} Voyager;

extern const char *const VOYAGER_NAMES[VOYAGER_KINDS];

Voyager voyager_new(VoyagerKind kind, int seat, int opening, uint64_t seed);

/* Returns the seat's command for the next tick. */
Command voyager_command(Voyager *voyager, const Asteroids *field);
