/* The duel's state and its tick: the rules of J. J. Buchholz's Spaceballs contest.
 *
 * With one seat it is a fuel run: red flies solo, and wins by taking the last fuel. */
#pragma once

#include "engine/body.h"
#include "engine/steer.h"
#include "games/duel/arena.h"
#include "games/seats.h"

enum { DUEL_TICKS = 6000, DUEL_SOLO_TICKS = 30000, DUEL_VANISH_TICKS = 300 };

#define DUEL_THRUST 0.1 /* the acceleration, in units a second squared */

typedef enum {
    ENDING_NONE,
    ENDING_CATCH,
    ENDING_WALL,
    ENDING_MINE,
    ENDING_BOTH,
    ENDING_TIME,
    ENDING_FORFEIT,
    ENDING_CLEARED, /* only in a fuel run */
} Ending;

extern const char *const DUEL_ENDING_NAMES[];
extern const char *const DUEL_SIDE_NAMES[];

typedef struct {
    Body body;
    Vec acceleration; /* as applied in the previous tick */
    int fuel;
    int points;
    bool crashed;
    int rounds_won;
} Ball;

typedef struct {
    int tick; /* the number of ticks completed */
    Ending ending;
    Ball balls[SIDES];
    Arena arena;

    uint64_t seed;
    int round;       /* counted from 1 */
    int round_limit; /* the most rounds in the series; 0 for no limit */
    int first_to;    /* the rounds that win the series; 0 if wins do not end it */
    bool solo;
    bool generated; /* each round gets the next seed's arena, and not `layout` again */
    Arena layout;
} Duel;

extern const SchemaLine DUEL_SCHEMA[];

/* Starts a series. With a NULL `layout`, each round's arena is generated from the seed. */
void duel_start(Duel *duel, uint64_t seed, const Arena *layout, int round_limit);
void duel_step(Duel *duel, const Command commands[SIDES]);

/* The duel's `project`. */
void duel_project(void *state, const Command *commands);

/* The duel's `guard`. If the command's thrust would lead to a crash, bends the thrust. */
Command duel_guard(const void *state, int side, Command wish);

/* Returns RED, BLUE, or NO_SEAT for a draw. */
int duel_winner(const Duel *duel);
bool duel_series_complete(const Duel *duel);

/* Whether a side has won as many rounds as `first_to` asks. */
bool duel_series_won(const Duel *duel);

/* Returns the index of the mine that would vanish now, or -1. */
int duel_next_to_vanish(const Duel *duel);

static inline int duel_other(int side)
{
    return side == RED ? BLUE : RED;
}

static inline int duel_sides(const Duel *duel)
{
    return duel->solo ? 1 : SIDES;
}

static inline int duel_last_tick(const Duel *duel)
{
    return duel->solo ? DUEL_SOLO_TICKS : DUEL_TICKS;
}

/* Returns how much more fuel the side has than the other side; 0 in a fuel run. */
static inline int duel_lead(const Duel *duel, int side)
{
    return duel->solo ? 0 : duel->balls[side].fuel - duel->balls[duel_other(side)].fuel;
}

/* Returns the side with more fuel, or NO_SEAT. */
static inline int duel_hunter(const Duel *duel)
{
    if (duel_lead(duel, RED) == 0)
        return NO_SEAT;
    return duel_lead(duel, RED) > 0 ? RED : BLUE;
}

/* Whether the fuel that is left can no longer change who hunts. */
static inline bool duel_race_decided(const Duel *duel)
{
    const int left = duel->arena.fuel_count;
    return left == 0 || duel_lead(duel, RED) > left || duel_lead(duel, BLUE) > left;
}

static inline bool duel_mines_vanish(const Duel *duel)
{
    return !duel->solo && duel->arena.fuel_count == 0 && duel->arena.mine_count > 0;
}

static inline Space duel_space(const Duel *duel)
{
    return (Space){duel->arena.mines, duel->arena.mine_count, MINE_RADIUS, BALL_RADIUS,
                   DUEL_THRUST};
}

static inline Vec duel_evade(const Duel *duel, int side, Evasion style)
{
    const Space space = duel_space(duel);
    return evade_wish(&space, duel->balls[side].body, duel->balls[duel_other(side)].body, style);
}
