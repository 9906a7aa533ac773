/* A tournament's progress and standings, redrawn in place on standard error if that is a terminal.
 */
#pragma once

#include "contest/tournament.h"

typedef struct {
    bool on;
    bool can_go_up; /* if not, there is only the bar */
    int rows;       /* below the first, that are showing */
    double drawn_at;
} LiveStandings;

LiveStandings live_standings_start(void);

/* Does nothing if it has been drawn a moment ago. */
void live_standings_draw(LiveStandings *live, const Tournament *tournament);

/* Call before anything else is printed. */
void live_standings_erase(LiveStandings *live);
