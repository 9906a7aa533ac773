/* A tournament's progress and standings, redrawn in place on standard error if that is a terminal.
 * A log gets a line of progress now and then. */
#pragma once

#include "contest/tournament.h"

typedef struct {
    bool on;          /* standard error is a terminal */
    bool can_move_up; /* false on a dumb terminal, which gets only the progress bar */
    int rows;         /* of the table that is showing below the bar */
    double draw_at;   /* the earliest time for the next drawing, or the next line of a log */
    double started_at;
    long finished_at_start; /* games that took no time, since they were stored */
} LiveStandings;

LiveStandings live_standings_start(long finished);

/* Redraws the progress and the table, at most five times a second. `finished` counts the games
 * that the table does not have yet, too. */
void live_standings_draw(LiveStandings *live, const Tournament *tournament, long finished);

/* Erases the progress and the table. Call this before printing anything else. */
void live_standings_erase(LiveStandings *live);
