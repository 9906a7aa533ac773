/* The last stretch of a hunt, against a ball with the same engine. The hunter copies the quarry's
 * every thrust, so that no dodge gains anything, and closes in whenever the quarry eases off or
 * meets a wall. */
#pragma once

#include "games/duel/rules.h"

/* The thrust that finishes a catch, if the balls would pass within `miss` very soon were both to
 * coast, and the guard allows it. */
bool pursuit_strike(const Duel *duel, int side, double miss, Vec *thrust);

/* The thrust that holds the quarry's bearing and creeps up, if it is near and in plain sight. */
bool pursuit_follow(const Duel *duel, int side, Vec *thrust);
