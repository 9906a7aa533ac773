#include "play/game_clock.h"

#include "engine/body.h"

#include <assert.h>

/* After a longer hitch the game goes on from where it was, and does not race to catch up. It is
 * over a second, so that --fps 1 loses no time. */
#define LONGEST_CATCH_UP_SECONDS 1.25

/* Enough that a pilot which is quick on average keeps up, and too little to show as a jump. */
#define MAX_HELD_SECONDS 0.1

static double tick_seconds(const GameClock *clock)
{
    assert(clock->speed >= GAME_CLOCK_SLOWEST && clock->speed <= GAME_CLOCK_FASTEST);
    return ldexp(TICK_SECONDS, -clock->speed);
}

bool game_clock_due(GameClock *clock, double now)
{
    if (clock->paused)
        return clock->single_steps > 0;
    if (clock->time == 0 || now - clock->time > LONGEST_CATCH_UP_SECONDS)
        clock->time = now;
    return clock->time + tick_seconds(clock) <= now;
}

void game_clock_count(GameClock *clock)
{
    if (clock->paused)
        clock->single_steps--;
    else
        clock->time += tick_seconds(clock);
}

void game_clock_hold(GameClock *clock, double now)
{
    clock->time = greater(clock->time, now - greater(MAX_HELD_SECONDS, 2 * tick_seconds(clock)));
}

void game_clock_stop(GameClock *clock)
{
    clock->time = 0;
}

void game_clock_pause(GameClock *clock, bool paused)
{
    *clock = (GameClock){.paused = paused, .speed = clock->speed};
}
