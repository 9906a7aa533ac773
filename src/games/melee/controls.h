/* A person's controls in Melee: a Steering, whom it chases, and the boost. */
#pragma once

#include "games/melee/state.h"
#include "games/steering.h"

enum { MELEE_BOOST = STEERING_ACTION_COUNT }; /* the boost key's action */

typedef struct {
    Steering steering;
    int quarry;          /* the seat that ORDER_CHASE follows */
    int boost_key_ticks; /* ticks for which a press of the boost key still counts */
} MeleeControls;

extern const Controls MELEE_CONTROLS;

Surroundings melee_surroundings(const Melee *melee, int seat, const MeleeControls *controls);
