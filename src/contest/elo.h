/* Elo ratings fitted to all of a tournament's games at once, with their confidence intervals. */
#pragma once

#include "contest/tournament.h"

typedef struct {
    double elo;        /* the mean over all pilots is 0 */
    Interval interval; /* at 95% */
} Rating;

/* Fills in each pilot's rating. Returns false until all the games of one seed have been
 * played. */
bool elo_rate(const Tournament *tournament, Rating ratings[TOURNAMENT_MAX_PILOTS]);
