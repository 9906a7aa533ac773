/* Elo ratings fitted to all of a tournament's heats at once, with their confidence intervals. */
#pragma once

#include "contest/tournament.h"

/* Fills in each pilot's rating. Their mean is 0. They are NAN until all the games of one seed have
 * been played, and for a pilot that has met nobody. */
void elo_rate(const Tournament *tournament, Estimate ratings[TOURNAMENT_MAX_PILOTS]);
