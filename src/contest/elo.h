/* Elo ratings fitted to all of a tournament's heats at once, with their confidence intervals. */
#pragma once

#include "contest/tournament.h"

/* Fills in each pilot's rating. In FORMAT_PAIRS their mean is 0. In the others, 0 is the middle of
 * the field: the mean, with nobody counted as more than 400 from it. Ratings are NAN until all the
 * games of one seed have been played, and for a pilot that has met nobody. */
void elo_rate(const Tournament *tournament, Estimate ratings[TOURNAMENT_MAX_PILOTS]);
