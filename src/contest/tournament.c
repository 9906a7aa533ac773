#include "contest/tournament.h"

static void close_seed(Tournament *tournament)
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

void tournament_add(Tournament *tournament, Pairing pairing, const Result *result)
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
    if (++tournament->seed_games == schedule_games_a_seed(&tournament->schedule))
        close_seed(tournament);
}

bool tournament_is_complete(const Tournament *tournament)
{
    return tournament->verdict != SPRT_OPEN ||
           tournament->played == schedule_games(&tournament->schedule);
}

int tournament_non_starter(const Tournament *tournament)
{
    for (int i = 0; i < tournament->schedule.count; i++) {
        const long games = tournament->totals[i].games;
        if (games > 0 && forfeits_with_cause(&tournament->forfeits[i], FORFEIT_START) == games)
            return i;
    }
    return -1;
}
