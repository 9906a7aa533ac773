#include "contest/tournament.h"

#include "text/hash.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>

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

long schedule_index(const Schedule *schedule, Pairing pairing)
{
    const int first = int_min(pairing.pilots[0], pairing.pilots[1]);
    const int second = int_max(pairing.pilots[0], pairing.pilots[1]);
    const uint64_t seed = pairing.seed - schedule->seed;
    if (first < 0 || first == second || (schedule->gauntlet && first > 0) ||
        seed >= (uint64_t)schedule->seeds)
        return -1;
    const int pairs_before = first * (2 * schedule->count - first - 1) / 2 + second - first - 1;
    return (long)seed * schedule_games_per_seed(schedule) + 2 * pairs_before +
           (pairing.pilots[0] != first);
}

bool tournament_start(Tournament *tournament, Schedule schedule, const Pilot *pilots,
                      const Sprt *sprt, Error *error)
{
    *tournament = (Tournament){schedule, pilots, sprt,
                               .of = calloc((size_t)schedule.count, sizeof(PilotTotals))};
    return tournament->of || error_system(error, "cannot start");
}

void tournament_free(Tournament *tournament)
{
    free(tournament->of);
    repeats_free(&tournament->repeats);
    tournament->of = NULL;
}

/* Leaving the repeats out instead would favour whichever outcome comes about in more ways. */
SprtState tournament_test(const Tournament *tournament)
{
    return sprt_judge(tournament->sprt, tournament->outcomes,
                      redundancy_factor(tournament->redundancy, tournament->played));
}

static void finish_seed(Tournament *tournament)
{
    PilotTotals *of = tournament->of;
    const int count = tournament->schedule.count;
    tournament->whole_seeds++;
    for (int i = 0; i < count; i++) {
        of[i].halves += of[i].total.seed_halves;
        for (int j = 0; j < count; j++)
            of[i].products[j] += of[i].total.seed_halves * of[j].total.seed_halves;
    }
    if (!tournament->sprt)
        return;
    assert(count == CONTEST_SEATS);
    tournament->outcomes[of[0].total.seed_halves]++;
    tournament->verdict = tournament_test(tournament).verdict;
}

/* Returns how many identical games the two pilots have played before, on the same sides. */
static long count_repeat(Tournament *tournament, Pairing pairing, uint64_t identity)
{
    const int pair = pairing.pilots[0] * TOURNAMENT_MAX_PILOTS + pairing.pilots[1];
    return identity ? repeats_add(&tournament->repeats, hash_word(identity, (uint64_t)pair)) : 0;
}

void tournament_add(Tournament *tournament, Pairing pairing, const ContestResult *result)
{
    const long earlier = count_repeat(tournament, pairing, result->identity);
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        PilotTotals *totals = &tournament->of[pairing.pilots[seat]];
        tally_add(&totals->total, result, seat, earlier);
        points_add(&totals->sides[seat], result, seat);
        points_add(&totals->against[pairing.pilots[1 - seat]], result, seat);
        redundancy_add(&totals->repeats_against[pairing.pilots[1 - seat]], earlier);
        faults_add(&totals->faults, result, seat);
        thinking_add(&totals->thinking, result->conduct[seat].thinking);
    }
    if (tournament->seed != pairing.seed)
        tournament->seed_games = 0;
    tournament->seed = pairing.seed;
    tournament->played++;
    redundancy_add(&tournament->redundancy, earlier);
    if (++tournament->seed_games == schedule_games_per_seed(&tournament->schedule))
        finish_seed(tournament);
}

bool tournament_test_is_over(const Tournament *tournament)
{
    return tournament->verdict != SPRT_OPEN ||
           (tournament->sprt && tournament->seed_games == CONTEST_SEATS &&
            redundancy_factor(tournament->redundancy, tournament->played) >=
                TOURNAMENT_MAX_REPEATS);
}

bool tournament_is_complete(const Tournament *tournament)
{
    return tournament_test_is_over(tournament) ||
           tournament->played == schedule_games(&tournament->schedule);
}

bool tournament_check_starts(const Tournament *tournament, Error *error)
{
    char names[ERROR_SIZE / 2] = "";
    int count = 0;
    for (int i = 0; i < tournament->schedule.count; i++) {
        const PilotTotals *totals = &tournament->of[i];
        if (totals->total.games > 0 &&
            faults_with_cause(&totals->faults, FORFEIT_START) == totals->total.games)
            utf8_append(names, sizeof names, "%s`%.200s`", count++ ? ", " : "",
                        pilot_label(&tournament->pilots[i]));
    }
    return count == 0 || error_set(error, "pilot%s %s never started", plural(count), names);
}
