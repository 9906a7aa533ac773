/* Usage: bench-guard [GAMES]. Counts crashes under the guard, and how much it meddles. */
#include "os/batch.h"
#include "os/clock.h"
#include "support/daredevil.h"
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_GAMES = 100000, SEEKER_GAMES = 2000, MAX_CHANGED_PERCENT = 6, STATUS_USAGE = 2 };

typedef struct {
    long games, crashes, ticks, changed;
} Total;

/* The seekers come first; the other stunts then take turns. */
static Stunt stunt_of(long index)
{
    if (index < SEEKER_GAMES)
        return index % 2 ? STUNT_SEEK_BLIND : STUNT_SEEK_FUEL;
    return (Stunt)(index % STUNT_SEEK_FUEL);
}

static bool fly(const void *context, long index, void *result, Error *error)
{
    (void)context, (void)error;
    *(Flight *)result = daredevil_fly(stunt_of(index), (uint64_t)index, true);
    return true;
}

static bool add_up(void *context, long index, const void *result, Error *error)
{
    (void)error;
    const Flight *flight = result;
    Total *total = (Total *)context + stunt_of(index);
    total->games++;
    total->crashes += flight->crashed;
    total->ticks += flight->ticks;
    total->changed += flight->changed;
    if (flight->crashed)
        printf("crash: %s, seed %ld\n", STUNT_NAMES[stunt_of(index)], index);
    return true;
}

static double changed_percent(const Total *total)
{
    return total->ticks ? 100.0 * (double)total->changed / (double)total->ticks : 0;
}

int main(int argc, char **argv)
{
    int games = DEFAULT_GAMES;
    if (argc > 2 || (argc == 2 && (!number_parse_int(argv[1], &games) || games < 0))) {
        fprintf(stderr, "usage: %s [GAMES]\n", argv[0]);
        return STATUS_USAGE;
    }
    Total totals[STUNTS] = {0};
    Error error;
    const Batch batch = {
        (long)SEEKER_GAMES + games, batch_processors(), sizeof(Flight), totals, fly, add_up};
    if (!batch_run(&batch, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    long crashes = 0;
    for (int stunt = 0; stunt < STUNTS; stunt++) {
        const Total *total = &totals[stunt];
        printf("%-14s %6ld games %10ld ticks %5.1f%% changed %ld crashes\n", STUNT_NAMES[stunt],
               total->games, total->ticks, changed_percent(total), total->crashes);
        crashes += total->crashes;
    }
    const double changed = changed_percent(&totals[STUNT_SEEK_FUEL]);
    printf("crashes: %ld (target 0)\n", crashes);
    printf("fuel seeker's thrust changed: %.2f%% of ticks (target at most %d%%)\n", changed,
           MAX_CHANGED_PERCENT);
    return crashes == 0 && changed <= MAX_CHANGED_PERCENT ? EXIT_SUCCESS : EXIT_FAILURE;
}
