/* Each rung of the ladder against the one below, from both sides of every seed. Then each against a
 * model of a person, with the habits by which its style shows.
 *
 * usage: bench-ladder [SEEDS [FIRST-SEED [PILOT]]] */
#include "contest/tally.h"
#include "engine/collide.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "games/duel/rules.h"
#include "os/batch.h"
#include "sparring.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_SEEDS = 200, FIRST_FRESH_SEED = 9000000 }; /* tune on seeds below 1,000,000 */

#define MIN_SCORE 0.6
#define MAX_SCORE 0.9

#define NEAR_BALL 0.45
#define NEAR_FUEL 0.07
#define RESTING_SPEED 0.025
#define STRAIGHT_COSINE 0.95 /* within 18 degrees */

/* What a pilot does while the race is open. All are in seconds but the thefts. */
typedef enum { HABIT_SHYING, HABIT_THEFTS, HABIT_WAITING, HABIT_CHARGING, HABITS } Habit;

typedef struct {
    ContestResult result;
    bool crashed;
    double habits[HABITS];
} Round;

typedef struct {
    const BuiltinPilot *pilot, *opponent;
    long seeds;
    uint64_t first_seed;
    Tally tally;
    long crashes, ticks;
    double habits[HABITS];
} Series;

static bool in_own_half(Vec point, int side)
{
    const double middle = 2 * (BALL_RADIUS + FUEL_RADIUS); /* the shared fuel is in neither half */
    return side == RED ? point.x < 0.5 - middle : point.x > 0.5 + middle;
}

static bool own_half_has_fuel(const Arena *arena, int side)
{
    for (int i = 0; i < arena->fuel_count; i++)
        if (in_own_half(arena->fuel[i], side))
            return true;
    return false;
}

static void observe(const Duel *duel, int side, bool took_fuel, double habits[HABITS])
{
    const Arena *arena = &duel->arena;
    const Ball *own = &duel->balls[side];
    const Vec pos = own->body.pos;
    const Vec offset = vec_sub(duel->balls[duel_other(side)].body.pos, pos);
    const double towards = vec_dot(vec_unit(own->acceleration), vec_unit(offset));
    const bool near = vec_length(offset) < NEAR_BALL;
    const int lead = duel_lead(duel, side);
    if (near && lead >= 0 && towards < -STRAIGHT_COSINE)
        habits[HABIT_SHYING] += TICK_SECONDS;
    if (took_fuel && !in_own_half(pos, side) && own_half_has_fuel(arena, side))
        habits[HABIT_THEFTS]++;
    if (vec_length(own->body.vel) < RESTING_SPEED &&
        collide_any(pos, arena->fuel, arena->fuel_count, NEAR_FUEL) >= 0)
        habits[HABIT_WAITING] += TICK_SECONDS;
    if (lead > 0 && towards > STRAIGHT_COSINE)
        habits[HABIT_CHARGING] += TICK_SECONDS;
}

static void fly_round(const Series *series, long index, void *memories[SIDES], Round *round)
{
    const int side = (int)(index % SIDES);
    const int other = duel_other(side);
    Duel duel;
    duel_start(&duel, series->first_seed + (uint64_t)(index / SIDES), NULL, 1);
    *round = (Round){0};
    while (duel.ending == ENDING_NONE) {
        const bool racing = !duel_race_decided(&duel);
        const int fuel = duel.balls[side].fuel;
        Command commands[SIDES];
        commands[side] = series->pilot->fly(memories[0], &duel, side);
        commands[other] = series->opponent->fly(memories[1], &duel, other);
        duel_step(&duel, commands);
        if (racing)
            observe(&duel, side, duel.balls[side].fuel > fuel, round->habits);
    }
    round->result = (ContestResult){&DUEL_GAME, duel_winner(&duel)};
    DUEL_GAME.contest->report(&duel, &round->result.report);
    round->crashed = duel.balls[side].crashed;
}

static bool play(const void *context, long index, void *result, Error *error)
{
    const Series *series = context;
    void *memories[SIDES] = {calloc(1, series->pilot->memory_size + 1),
                             calloc(1, series->opponent->memory_size + 1)};
    const bool ready = memories[0] && memories[1];
    if (ready)
        fly_round(series, index, memories, result);
    free(memories[0]);
    free(memories[1]);
    return ready || error_system(error, "memory");
}

static bool collect(void *context, long index, const void *result, Error *error)
{
    Series *series = context;
    const Round *round = result;
    (void)error;
    tally_add(&series->tally, &round->result, (int)(index % SIDES), 0);
    series->crashes += round->crashed;
    series->ticks += round->result.report.ticks;
    for (int i = 0; i < HABITS; i++)
        series->habits[i] += round->habits[i];
    return true;
}

/* Plays the series, and prints the start of its row. */
static bool measure(Series *series)
{
    const Batch batch = {
        series->seeds * SIDES, batch_processors(), sizeof(Round), series, play, collect};
    const Tally *tally = &series->tally;
    Error error;
    fflush(stdout);
    if (!batch_run(&batch, &error)) {
        fprintf(stderr, "bench-ladder: %s\n", error.message);
        return false;
    }
    printf("%-8s %-8s %5.1f%% %5ld %5ld %5ld %7ld %7.0f", series->pilot->name,
           series->opponent->name, 100 * tally_score(tally), tally->verdicts[VERDICT_WON],
           tally->verdicts[VERDICT_DRAWN], tally->verdicts[VERDICT_LOST], series->crashes,
           (double)series->ticks * TICK_SECONDS / (double)tally->games);
    return true;
}

static bool measure_step(Series series)
{
    if (!measure(&series))
        return false;
    const double score = tally_score(&series.tally);
    const bool met = score >= MIN_SCORE && score <= MAX_SCORE;
    if (!met)
        printf("  missed: the target is %.0f to %.0f%%", 100 * MIN_SCORE, 100 * MAX_SCORE);
    putchar('\n');
    return met;
}

static bool measure_habits(Series series)
{
    if (!measure(&series))
        return false;
    for (int i = 0; i < HABITS; i++)
        printf(" %7.2f", series.habits[i] / (double)series.tally.games);
    putchar('\n');
    return true;
}

int main(int argc, char **argv)
{
    static const char heading[] = "pilot    against   score   won drawn  lost crashes seconds";
    const long seeds = argc > 1 ? strtol(argv[1], NULL, 10) : DEFAULT_SEEDS;
    const uint64_t first_seed = argc > 2 ? strtoull(argv[2], NULL, 10) : FIRST_FRESH_SEED;
    const BuiltinPilot *only = argc > 3 ? game_find_pilot(&DUEL_GAME, argv[3]) : NULL;
    if (seeds < 1 || (argc > 3 && !only)) {
        fputs("usage: bench-ladder [SEEDS [FIRST-SEED [PILOT]]]\n", stderr);
        return EXIT_FAILURE;
    }
    bool met = true;
    puts(heading);
    for (const BuiltinPilot *const *rung = DUEL_PILOTS + 1; *rung != &DUEL_IDLE; rung++)
        if (!only || *rung == only)
            met = measure_step((Series){rung[0], rung[-1], seeds, first_seed}) && met;
    printf("\n%s   shies  thefts   waits charges\n", heading);
    for (const BuiltinPilot *const *rung = DUEL_PILOTS; *rung != &DUEL_IDLE; rung++)
        if (!only || *rung == only)
            met = measure_habits((Series){*rung, &SPARRING_HAND, seeds, first_seed}) && met;
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
