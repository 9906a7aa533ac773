/* Asteroids' GameContest: what a pilot program is told and may answer under every rule set, as
 * spaceballs-pilot(7) specifies it, and the report on a game. */
#pragma once

#include "games/contest.h"

#define ASTEROIDS_SEAT_NAMES                \
    {                                       \
        "ship", "second", "third", "fourth" \
    }

extern const GameContest ASTEROIDS_CONTEST;
