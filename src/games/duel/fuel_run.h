/* The duel as a time trial: one ball, and a planner that takes all the fuel.
 *
 * The daily's medals come from that planner, so it shares nothing with ace, which is free to
 * change. It flies as a very good person might, a fuel at a time, so that its time can be beaten.
 */
#pragma once

#include "games/ghost.h"

extern const GameTimeTrial DUEL_FUEL_RUN;
