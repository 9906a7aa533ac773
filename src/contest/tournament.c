#include "contest/tournament.h"

#include "text/hash.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool tournament_start(Tournament *tournament, Schedule schedule, const Pilot *pilots,
                      const Sprt *sprt, Error *error)
{
    assert(!sprt || schedule.count == SPRT_PILOTS);
    *tournament = (Tournament){
        schedule,
        pilots,
        sprt,
        .heat_size = schedule_format(&schedule) == FORMAT_SOLO ? schedule.count : schedule.seats,
        .of = calloc((size_t)schedule.count, sizeof(PilotTotals)),
    };
    return tournament->of || error_system(error, "cannot start");
}

void tournament_free(Tournament *tournament)
{
    for (long i = 0; i < tournament->seed_count; i++)
        free(tournament->seeds[i].finishes);
    buffer_free(&tournament->seed_store);
    free(tournament->of);
    repeats_free(&tournament->repeats);
    *tournament = (Tournament){0};
}

/* Leaving the repeats out instead would favour whichever outcome comes about in more ways. */
SprtState tournament_test(const Tournament *tournament)
{
    return sprt_judge(tournament->sprt, tournament->outcomes,
                      redundancy_factor(tournament->redundancy, tournament->counted));
}

static int finishes_per_seed(const Tournament *tournament)
{
    return schedule_games_per_seed(&tournament->schedule) * tournament->schedule.seats;
}

/* Returns the games of a seed, which is added if it is new, or NULL without memory. */
static SeedGames *find_seed(Tournament *tournament, uint64_t seed)
{
    long place = tournament->seed_count; /* games mostly come in order, so search from the end */
    while (place > 0 && tournament->seeds[place - 1].seed > seed)
        place--;
    if (place > 0 && tournament->seeds[place - 1].seed == seed)
        return &tournament->seeds[place - 1];
    buffer_add(&tournament->seed_store, (const char *)&(SeedGames){0}, sizeof(SeedGames));
    tournament->seeds = (void *)tournament->seed_store.data;
    Finish *finishes = tournament->seed_store.failed
                           ? NULL
                           : calloc((size_t)finishes_per_seed(tournament), sizeof *finishes);
    if (!finishes)
        return NULL;
    SeedGames *games = &tournament->seeds[place];
    memmove(games + 1, games, (size_t)(tournament->seed_count++ - place) * sizeof *games);
    *games = (SeedGames){seed, finishes};
    return games;
}

/* Counts the heat's games, and gives each finish the number of identical games before its own. */
static void count_games(Tournament *tournament, const Finish *heat, long *earlier)
{
    for (int i = 0; i < tournament->heat_size; i++) {
        if (i % tournament->schedule.seats > 0) {
            earlier[i] = earlier[i - 1];
            continue;
        }
        earlier[i] = heat[i].identity ? repeats_add(&tournament->repeats, heat[i].identity) : 0;
        redundancy_add(&tournament->redundancy, earlier[i]);
        tournament->counted++;
    }
}

static void count_heat(Tournament *tournament, uint64_t seed, const Finish *heat)
{
    long earlier[TOURNAMENT_MAX_PILOTS];
    count_games(tournament, heat, earlier);
    for (int i = 0; i < tournament->heat_size; i++) {
        PilotTotals *totals = &tournament->of[heat[i].pilot];
        Points points = {0};
        for (int j = 0; j < tournament->heat_size; j++) {
            if (i == j)
                continue;
            points_add(&points, heat[i].merit, heat[j].merit);
            points_add(&totals->against[heat[j].pilot], heat[i].merit, heat[j].merit);
            /* A comparison of two games is a repeat only if both are. */
            redundancy_add(&totals->repeats_against[heat[j].pilot],
                           earlier[i] < earlier[j] ? earlier[i] : earlier[j]);
        }
        tally_add_heat(&totals->total, seed, heat[i].merit, points, earlier[i]);
        totals->by_seat[i % tournament->schedule.seats][points_verdict(points)]++;
    }
}

static void add_to_test(Tournament *tournament)
{
    const Tally *first = &tournament->of[0].total;
    tournament->outcomes[(SPRT_OUTCOMES - 1) * first->seed_halves / (2 * first->seed_games)]++;
    tournament->verdict = tournament_test(tournament).verdict;
}

static uint64_t seated_identity(const Schedule *schedule, Pairing pairing, uint64_t identity)
{
    uint64_t hash = identity;
    for (int seat = 0; seat < schedule->seats; seat++)
        hash = hash_word(hash_word(hash, 0), (uint64_t)pairing.pilots[seat]);
    return identity ? hash : 0;
}

void tournament_add(Tournament *tournament, Pairing pairing, const ContestResult *result)
{
    const Schedule *schedule = &tournament->schedule;
    const uint64_t identity = seated_identity(schedule, pairing, result->identity);
    SeedGames *games = find_seed(tournament, pairing.seed);
    if (!games) {
        tournament->failed = true;
        return;
    }
    assert(games->count < finishes_per_seed(tournament));
    for (int seat = 0; seat < schedule->seats; seat++) {
        PilotTotals *totals = &tournament->of[pairing.pilots[seat]];
        games->finishes[games->count++] =
            (Finish){pairing.pilots[seat], match_merit(result, seat), identity};
        totals->played++;
        faults_add(&totals->faults, result, seat);
        thinking_add(&totals->thinking, result->conduct[seat].thinking);
    }
    tournament->played++;
    const bool whole = games->count == finishes_per_seed(tournament);
    if (whole || schedule_format(schedule) == FORMAT_PAIRS)
        for (; games->counted < games->count; games->counted += tournament->heat_size)
            count_heat(tournament, games->seed, &games->finishes[games->counted]);
    tournament->whole_seeds += whole;
    if (whole && tournament->sprt)
        add_to_test(tournament);
}

Sample tournament_lead(const Tournament *tournament, int pilot, int other)
{
    Sample leads = {0};
    for (long i = 0; i < tournament->seed_count; i++) {
        const SeedGames *games = &tournament->seeds[i];
        int lead = 0;
        for (const Finish *at = games->finishes; at < games->finishes + games->counted; at++)
            lead += merit_points(at->merit) * ((at->pilot == pilot) - (at->pilot == other));
        if (games->counted > 0)
            sample_add(&leads, lead);
    }
    return leads;
}

bool tournament_test_is_over(const Tournament *tournament)
{
    return tournament->verdict != SPRT_OPEN ||
           (tournament->sprt && tournament->whole_seeds == tournament->seed_count &&
            redundancy_factor(tournament->redundancy, tournament->counted) >=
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
        if (totals->played > 0 &&
            faults_with_cause(&totals->faults, FORFEIT_START) == totals->played)
            utf8_append(names, sizeof names, "%s`%.200s`", count++ ? ", " : "",
                        pilot_label(&tournament->pilots[i]));
    }
    return count == 0 || error_set(error, "pilot%s %s never started", plural(count), names);
}
