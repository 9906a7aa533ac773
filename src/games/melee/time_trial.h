/* Melee's daily: the round-up. */
#pragma once

#include "games/ghost.h"

extern const GameTimeTrial MELEE_TIME_TRIAL;
