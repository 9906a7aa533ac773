/* What a match says of a finished duel: how it ended, and its fields in `match --json`. */
#pragma once

#include "games/contest.h"

extern const GameContest DUEL_CONTEST;
