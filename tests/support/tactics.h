/* How a careful person flies a voyage: picks a target and a place to fight it from, thinks through
 * a few short runs of keys, and presses the first key of the best. */
#pragma once

#include "support/outlook.h"

enum { NO_KEY = -1 };

/* What the person keeps in mind between looks. */
typedef struct {
    int target;      /* an id */
    int shots_fired; /* by the ship, at the last look */
    int idle_beats;  /* since the gun last fired, while there were enemies */
    Vec detour;      /* where to try from instead, when nothing has come into the sight for long */
} Tactics;

/* Looks at the field, and returns the AsteroidsAction to tap one beat from now, or NO_KEY. */
int tactics_next_key(Tactics *tactics, const Asteroids *field, int seat,
                     const AsteroidsControls *controls, Rng *rng);
