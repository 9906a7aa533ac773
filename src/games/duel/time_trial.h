/* The duel's dailies: nine fuel, hairpins and the showdown. */
#pragma once

#include "games/ghost.h"

extern const GameTimeTrial DUEL_TIME_TRIAL;
