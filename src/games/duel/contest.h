/* The duel's GameContest: the lines that a pilot program is sent, as spaceballs-pilot(7)
 * specifies them, the kinds of ending, and the fields of `match --json`. */
#pragma once

#include "games/contest.h"

extern const GameContest DUEL_CONTEST;
