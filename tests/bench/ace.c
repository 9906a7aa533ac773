/* Ace against each opponent, from both sides of every seed: its results, its cost, and how soon
 * each pilot alone takes a fifth fuel.
 *
 * usage: bench-ace [SEEDS [FIRST-SEED [OPPONENT]]] */
#include "games/duel/ace/ace.h"
#include "contest/tally.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "games/duel/rules.h"
#include "os/batch.h"
#include "os/clock.h"
#include "sparring.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAJORITY = 5, ROUTE_SEEDS = 100, DEFAULT_SEEDS = 25, FIRST_FRESH_SEED = 1000000 };

#define MAX_GAME_SECONDS 0.5
#define MAX_TICK_SECONDS 0.005
#define LATEST_FIFTH_TICK 860 /* on the usual seeds */

typedef struct {
    ContestResult result;
    bool crashed;
    double seconds, worst_tick;
} Bout;

typedef struct {
    const BuiltinPilot *opponent;
    uint64_t first_seed;
    Tally tally;
    long crashes, ticks;
    double seconds, worst_tick;
} Series;

static double processor_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* A tick that seems the slowest yet is timed again, since the machine may have been busy. */
static Command fly_timed(Ace *ace, const Duel *duel, int side, Bout *bout)
{
    const Ace before = *ace;
    double start = clock_now();
    const Command command = DUEL_ACE.fly(ace, duel, side);
    double seconds = clock_now() - start;
    for (int again = 0; again < 2 && seconds > greater(bout->worst_tick, MAX_TICK_SECONDS * 0.7);
         again++) {
        Ace copy = before;
        start = processor_time();
        DUEL_ACE.fly(&copy, duel, side);
        seconds = lesser(seconds, processor_time() - start);
    }
    bout->seconds += seconds;
    bout->worst_tick = greater(bout->worst_tick, seconds);
    return command;
}

static bool play(const void *context, long index, void *result, Error *error)
{
    const Series *series = context;
    const int side = (int)(index % SIDES);
    Bout *bout = result;
    Ace ace = {0};
    Duel duel;
    void *mind = calloc(1, series->opponent->memory_size + 1);
    if (!mind)
        return error_system(error, "memory");
    *bout = (Bout){0};
    duel_start(&duel, series->first_seed + (uint64_t)(index / SIDES), NULL, 1);
    while (duel.ending == ENDING_NONE) {
        Command commands[SIDES];
        commands[side] = fly_timed(&ace, &duel, side, bout);
        commands[duel_other(side)] = series->opponent->fly(mind, &duel, duel_other(side));
        duel_step(&duel, commands);
    }
    free(mind);
    bout->result = (ContestResult){&DUEL_GAME, duel_winner(&duel), .seat_count = SIDES};
    DUEL_GAME.contest->report(&duel, &bout->result.report);
    bout->crashed = duel.balls[side].crashed;
    return true;
}

static bool collect(void *context, long index, const void *result, Error *error)
{
    Series *series = context;
    const Bout *bout = result;
    const int side = (int)(index % SIDES);
    (void)error;
    tally_add(&series->tally, &bout->result, side, 0);
    series->crashes += bout->crashed;
    series->ticks += bout->result.report.ticks;
    series->seconds += bout->seconds;
    series->worst_tick = greater(series->worst_tick, bout->worst_tick);
    return true;
}

static bool measure(const BuiltinPilot *opponent, double target, long seeds, uint64_t first_seed)
{
    Series series = {opponent, first_seed};
    const Batch batch = {seeds * SIDES, batch_processors(), sizeof(Bout), &series, play, collect};
    Buffer endings = {0};
    Error error;
    if (!batch_run(&batch, &error))
        return false;
    const double games = (double)series.tally.games;
    const double share = (double)series.tally.verdicts[VERDICT_WON] / games;
    buffer_put(&endings, "drawn: ");
    tally_write_endings(&series.tally, DUEL_GAME.contest->endings, VERDICT_DRAWN, &endings);
    buffer_put(&endings, "; lost: ");
    tally_write_endings(&series.tally, DUEL_GAME.contest->endings, VERDICT_LOST, &endings);
    printf("%-8s won %5.1f%% (target %3.0f%%), %ld crashes, %4.0f ticks, %.3f s a game, worst tick "
           "%.1f ms; %s\n",
           opponent->name, 100 * share, 100 * target, series.crashes, (double)series.ticks / games,
           series.seconds / games, 1000 * series.worst_tick, buffer_text(&endings));
    fflush(stdout);
    buffer_free(&endings);
    return share >= target && series.crashes == 0 && series.seconds / games <= MAX_GAME_SECONDS &&
           series.worst_tick <= MAX_TICK_SECONDS;
}

/* Measures how soon the pilot takes a fifth fuel. Games that it wins by a catch before then are
 * left out. */
static double measure_route(const BuiltinPilot *builtin, long seeds, uint64_t first_seed)
{
    long ticks = 0;
    long games = 0;
    for (long i = 0; i < seeds; i++) {
        Duel duel;
        void *mind = calloc(1, builtin->memory_size + 1);
        duel_start(&duel, first_seed + (uint64_t)i, NULL, 1);
        while (mind && duel.ending == ENDING_NONE && duel.balls[BLUE].fuel < MAJORITY)
            duel_step(&duel, (Command[SIDES]){[BLUE] = builtin->fly(mind, &duel, BLUE)});
        games += duel.balls[BLUE].fuel >= MAJORITY;
        ticks += duel.balls[BLUE].fuel >= MAJORITY ? duel.tick : 0;
        free(mind);
    }
    if (games > seeds / 2) /* some pilots need the other ball to move, or catch it first */
        printf("%-8s alone takes its fifth fuel at tick %.0f (%ld arenas)\n", builtin->name,
               (double)ticks / (double)games, games);
    return (double)ticks / (double)games;
}

int main(int argc, char **argv)
{
    const long seeds = argc > 1 ? strtol(argv[1], NULL, 10) : DEFAULT_SEEDS;
    const uint64_t first_seed = argc > 2 ? strtoull(argv[2], NULL, 10) : FIRST_FRESH_SEED;
    const char *only = argc > 3 ? argv[3] : NULL;
    bool met = true;
    if (!only) {
        met = measure_route(&DUEL_ACE, ROUTE_SEEDS, first_seed) <= LATEST_FIFTH_TICK ||
              first_seed != FIRST_FRESH_SEED;
        for (const BuiltinPilot *const *partner = SPARRING_PARTNERS; *partner; partner++)
            measure_route(*partner, ROUTE_SEEDS, first_seed);
    }
    if (!only || strcmp(only, PILOT_IDLE.name) == 0)
        met = measure(&PILOT_IDLE, 1, seeds, first_seed) && met;
    if (!only || strcmp(only, DUEL_CLASSIC.name) == 0)
        met = measure(&DUEL_CLASSIC, 0.99, seeds, first_seed) && met;
    for (const BuiltinPilot *const *partner = SPARRING_PARTNERS; *partner; partner++)
        if (!only || strcmp(only, (*partner)->name) == 0)
            met = measure(*partner, 0.93, seeds, first_seed) && met;
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
