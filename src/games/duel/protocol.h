/* The duel as a pilot program hears it; spaceballs-pilot(7) is the specification. */
#pragma once

#include "games/contest.h"

extern const PilotProtocol DUEL_PROTOCOL;
