/* Melee's GameContest: the lines that a pilot program is sent, as spaceballs-pilot(7) specifies
 * them, and the report on a round. */
#pragma once

#include "games/contest.h"

extern const GameContest MELEE_CONTEST;
