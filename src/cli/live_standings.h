/* A tournament's progress and standings, redrawn in place on standard error if that is a terminal.
 */
#pragma once

#include "contest/tournament.h"

typedef struct {
    bool on;          /* standard error is a terminal */
    bool can_move_up; /* false on a dumb terminal, which gets only the progress bar */
    int rows;         /* of the table that is showing below the bar */
    double drawn_at;
} LiveStandings;

LiveStandings live_standings_start(void);

/* Redraws the progress and the table, at most five times a second. */
void live_standings_draw(LiveStandings *live, const Tournament *tournament);

/* Erases the progress and the table. Call this before printing anything else. */
void live_standings_erase(LiveStandings *live);
