#include "contest/schedule.h"

#include <assert.h>

int schedule_games_a_seed(const Schedule *schedule)
{
    return (schedule->gauntlet ? CONTEST_SEATS : schedule->count) * (schedule->count - 1);
}

long schedule_games(const Schedule *schedule)
{
    return schedule->seeds * schedule_games_a_seed(schedule);
}

/* The first pilot's pairs come first, so a gauntlet is the start of a round robin. */
Pairing schedule_pairing(const Schedule *schedule, long index)
{
    assert(index >= 0);
    const int per_seed = schedule_games_a_seed(schedule);
    const int swapped = (int)(index % 2);
    int first = 0;
    int rest = (int)(index % per_seed) / 2;
    for (; rest >= schedule->count - 1 - first; first++)
        rest -= schedule->count - 1 - first;
    Pairing pairing = {.seed = schedule->seed + (uint64_t)(index / per_seed)};
    pairing.pilots[swapped] = first;
    pairing.pilots[!swapped] = first + 1 + rest;
    return pairing;
}
