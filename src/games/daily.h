/* The daily: a run against the clock, on the arena of a date, for medals. A date is the number
 * YYYYMMDD, which is also the arena's seed. */
#pragma once

#include "games/mission.h"

typedef enum { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD, MEDAL_ACE, MEDAL_COUNT } Medal;

extern const char *const MEDAL_NAMES[MEDAL_COUNT + 1];

typedef struct {
    int date;
    Mission mission;
    int medal_ticks[MEDAL_COUNT]; /* the slowest run that earns each */
    Ghost planned;
} Daily;

/* The mission of that date's daily, which is quick to make. */
bool daily_mission(Mission *mission, int date, Error *error);

/* Also plans the run that sets the medals. For daily_free(); NULL on failure. */
Daily *daily_make(int date, Error *error);
void daily_free(Daily *daily);

Medal daily_medal(const Daily *daily, int ticks);

/* The ghost of a medal flies the planned run, this many times as slowly. */
double daily_slowness(const Daily *daily, Medal medal);
