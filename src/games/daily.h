/* The daily: a run against the clock, on the arena of a date, for medals. A date is the number
 * YYYYMMDD, which is also the arena's seed. */
#pragma once

#include "games/mission.h"

typedef enum { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD, MEDAL_ACE, MEDAL_COUNT } Medal;

extern const char *const MEDAL_NAMES[MEDAL_COUNT + 1];

typedef struct {
    int date;
    Mission mission;
    int medal_ticks[MEDAL_COUNT]; /* the slowest time that earns each medal */
    Ghost planned;                /* the planner's run */
} Daily;

/* Makes only the mission of that date's daily, which is quick. */
bool daily_mission(Mission *mission, int date, Error *error);

/* Makes the mission, and plans the run that sets the medals' times. Returns NULL on failure. Free
 * the result with daily_free(). */
Daily *daily_make(int date, Error *error);
void daily_free(Daily *daily);

Medal daily_medal(const Daily *daily, int ticks);

/* Returns the factor by which a medal's ghost is slower than the planned run. */
double daily_slowness(const Daily *daily, Medal medal);
