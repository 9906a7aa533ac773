/* The duel's GameContest: its pilot protocol, its kinds of ending, and its fields in
 * `match --json`. */
#pragma once

#include "games/contest.h"

extern const GameContest DUEL_CONTEST;
