/* The duel as a time trial: one ball, and a planner that takes all the fuel.
 *
 * The daily's medals come from the planner's time, so the planner shares no code with the pilot
 * `ace`, which may change. It flies to one fuel at a time, as a very good player might, so that
 * its time can be beaten. */
#pragma once

#include "games/ghost.h"

extern const GameTimeTrial DUEL_FUEL_RUN;
