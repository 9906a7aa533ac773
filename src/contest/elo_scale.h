/* What a difference in Elo means. */
#pragma once

#include <math.h>

#define ELO_PER_LOGIT 173.7177927613 /* 400 / ln 10 */

/* The share of the points that such a lead is expected to take. */
static inline double elo_score(double lead)
{
    return 1 / (1 + exp(-lead / ELO_PER_LOGIT));
}
