/* Opponents of different styles, against which ace is measured. */
#pragma once

#include "games/game.h"

/* Ends with NULL. */
extern const BuiltinPilot *const SPARRING_PARTNERS[];
