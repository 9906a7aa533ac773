/* Turns the time that passes into ticks, with pause, single steps and speed. Nothing else does, so
 * play, replays and a guest's effects all keep the same pace. Its user loops:
 *
 *     while (there is something to do && game_clock_due(&clock, now)) {
 *         play a tick;
 *         game_clock_count(&clock);
 *     } */
#pragma once

#include <stdbool.h>

enum { GAME_CLOCK_SLOWEST = -3, GAME_CLOCK_FASTEST = 4 };

/* Starts as {0}. Times are in seconds. */
typedef struct {
    bool paused;
    int speed;        /* ticks come at 2^speed times the usual rate */
    int single_steps; /* ticks that are due though it is paused */
    double time;      /* up to which ticks are done; 0 while it stands still */
} GameClock;

/* Whether a tick is due. A clock that stood still starts from `now`. */
bool game_clock_due(GameClock *clock, double now);

/* The tick that was due has been played. */
void game_clock_count(GameClock *clock);

/* The tick that is due cannot be played yet. The game slows down, and does not make up the time. */
void game_clock_hold(GameClock *clock, double now);

/* The time from here to the next game_clock_due() does not count. */
void game_clock_stop(GameClock *clock);

void game_clock_pause(GameClock *clock, bool paused);
