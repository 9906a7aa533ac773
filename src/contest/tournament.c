#include "contest/tournament.h"

#include <assert.h>

int schedule_games_per_seed(const Schedule *schedule)
{
    return (schedule->gauntlet ? CONTEST_SEATS : schedule->count) * (schedule->count - 1);
}

long schedule_games(const Schedule *schedule)
{
    return schedule->seeds * schedule_games_per_seed(schedule);
}

/* The first pilot's pairs come first, so a gauntlet is the start of a round robin. */
Pairing schedule_pairing(const Schedule *schedule, long index)
{
    assert(index >= 0);
    const int per_seed = schedule_games_per_seed(schedule);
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

static void finish_seed(Tournament *tournament)
{
    const Tally *totals = tournament->totals;
    SeedSums *sums = &tournament->sums;
    const int count = tournament->schedule.count;
    sums->seeds++;
    for (int i = 0; i < count; i++) {
        sums->halves[i] += totals[i].seed_halves;
        for (int j = 0; j < count; j++)
            sums->products[i][j] += totals[i].seed_halves * totals[j].seed_halves;
    }
    if (count == CONTEST_SEATS)
        sums->outcomes[totals[0].seed_halves]++;
    if (tournament->sprt)
        tournament->verdict = sprt_judge(tournament->sprt, sums->outcomes).verdict;
}

void tournament_add(Tournament *tournament, Pairing pairing, const ContestResult *result)
{
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        const int pilot = pairing.pilots[seat];
        tally_add(&tournament->totals[pilot], result, seat);
        tally_add(&tournament->pairs[pilot][pairing.pilots[1 - seat]], result, seat);
        forfeits_add(&tournament->forfeits[pilot], result, seat);
        thinking_add(&tournament->thinking[pilot], result->conduct[seat].thinking);
    }
    if (tournament->seed != pairing.seed)
        tournament->seed_games = 0;
    tournament->seed = pairing.seed;
    tournament->played++;
    if (++tournament->seed_games == schedule_games_per_seed(&tournament->schedule))
        finish_seed(tournament);
}

bool tournament_is_complete(const Tournament *tournament)
{
    return tournament->verdict != SPRT_OPEN ||
           tournament->played == schedule_games(&tournament->schedule);
}

int tournament_pilot_never_started(const Tournament *tournament)
{
    for (int i = 0; i < tournament->schedule.count; i++) {
        const long games = tournament->totals[i].games;
        if (games > 0 && forfeits_with_cause(&tournament->forfeits[i], FORFEIT_START) == games)
            return i;
    }
    return -1;
}
