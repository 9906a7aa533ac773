/* Which fuel the opponent is making for, and when it will be there, judged from what it is doing:
 * where it is, how it moves, and which way it thrusts. */
#pragma once

#include "games/duel/ace/fuel_map.h"

/* Of one fuel, if that is the opponent's next. */
typedef struct {
    double soonest; /* in seconds; nothing can be quicker than one burn */
    double seconds; /* that it is likely to take */
    Arrival arrival;
    double appeal; /* the odds of its going there, against those of another fuel */
    double lunge;  /* the chance that it is on that one burn, and keeps to it whatever follows */
    double ours;   /* the seconds that we would take, going there first */
} Intent;

Intent intent_judge(const FuelMap *map, const Ball *opponent, Body own, int target);

/* Odds that fall with a cost, at first as e^-cost and then more slowly, since pilots do odd things.
 * Plain arithmetic keeps it the same on every machine. */
static inline double intent_odds(double cost)
{
    const double root = 1 / (1 + cost / 8);
    const double fourth = root * root * (root * root);
    return fourth * fourth;
}
