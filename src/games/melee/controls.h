/* A person's controls in Melee: a Steering, whom it chases, and the boost. */
#pragma once

#include "games/melee/state.h"
#include "games/steering.h"

enum { MELEE_BOOST = STEERING_ACTION_COUNT }; /* its action */

typedef struct {
    Steering steering;
    int quarry;      /* the seat, of ORDER_CHASE */
    int boost_asked; /* ticks for which the key still counts */
} MeleeControls;

extern const Controls MELEE_CONTROLS;

Surroundings melee_surroundings(const Melee *melee, int seat, const MeleeControls *controls);
