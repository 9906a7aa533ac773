/* Elo ratings that explain all of a tournament's games at once, and how sure they are. */
#pragma once

#include "contest/tournament.h"

typedef struct {
    double elo;        /* the mean of all is 0 */
    Interval interval; /* at 95% */
} Rating;

/* False until every pair has played a seed. */
bool elo_rate(const Tournament *tournament, Rating ratings[TOURNAMENT_MAX_PILOTS]);
