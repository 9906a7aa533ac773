#include "contest/schedule.h"

#include "engine/rng.h"

#include <assert.h>
#include <string.h>

ContestFormat schedule_format(const Schedule *schedule)
{
    const int most = schedule->game->contest->max_seats;
    if (most == 1)
        return FORMAT_SOLO;
    return most == PAIR_SEATS ? FORMAT_PAIRS : FORMAT_RING;
}

int schedule_games_per_seed(const Schedule *schedule)
{
    const ContestFormat format = schedule_format(schedule);
    if (format == FORMAT_PAIRS)
        return (schedule->gauntlet ? PAIR_SEATS : schedule->count) * (schedule->count - 1);
    return format == FORMAT_RING && schedule->gauntlet ? schedule->seats : schedule->count;
}

long schedule_games(const Schedule *schedule)
{
    return schedule->seeds * schedule_games_per_seed(schedule);
}

/* The first pilot's pairs come first, so a gauntlet is the start of a round robin. */
static void seat_pair(const Schedule *schedule, int game, Pairing *pairing)
{
    const int swapped = game % PAIR_SEATS;
    int first = 0;
    int rest = game / PAIR_SEATS;
    for (; rest >= schedule->count - 1 - first; first++)
        rest -= schedule->count - 1 - first;
    pairing->pilots[swapped] = first;
    pairing->pilots[!swapped] = first + 1 + rest;
}

static int game_of_pair(const Schedule *schedule, const int *pilots)
{
    const int first = int_min(pilots[0], pilots[1]);
    const int second = int_max(pilots[0], pilots[1]);
    const int pairs_before = first * (2 * schedule->count - first - 1) / 2 + second - first - 1;
    return PAIR_SEATS * pairs_before + (pilots[0] != first);
}

/* Returns where a pilot stands on a seed's ring, which is 2^64 long. Results files rely on this, so
 * it must never change. Two numbers never get the same position. */
static uint64_t ring_position(uint64_t seed, int number)
{
    Rng of_seed = {seed};
    Rng of_pilot = {rng_next(&of_seed) + (uint64_t)number};
    return rng_next(&of_pilot);
}

/* Returns the next pilot round the ring, or the one before. The distances wrap round. */
static int ring_neighbour(const uint64_t *positions, int count, int pilot, bool forwards)
{
    int nearest = pilot;
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < count; i++) {
        const uint64_t distance =
            forwards ? positions[i] - positions[pilot] : positions[pilot] - positions[i];
        if (i != pilot && distance <= least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* In a round robin, game N has pilot N in its first seat. In a gauntlet, it has the first pilot in
 * seat N. */
static void seat_neighbours(const Schedule *schedule, int game, Pairing *pairing)
{
    uint64_t positions[TOURNAMENT_MAX_PILOTS] = {0};
    int *pilots = pairing->pilots;
    const int known = schedule->gauntlet ? game : 0;
    for (int i = 0; i < schedule->count; i++)
        positions[i] = ring_position(pairing->seed, schedule->numbers[i]);
    pilots[known] = schedule->gauntlet ? 0 : game;
    for (int seat = known + 1; seat < schedule->seats; seat++)
        pilots[seat] = ring_neighbour(positions, schedule->count, pilots[seat - 1], true);
    for (int seat = known - 1; seat >= 0; seat--)
        pilots[seat] = ring_neighbour(positions, schedule->count, pilots[seat + 1], false);
}

Pairing schedule_pairing(const Schedule *schedule, long index)
{
    assert(index >= 0 && schedule->seats >= 1 && schedule->seats <= schedule->count);
    const ContestFormat format = schedule_format(schedule);
    const int per_seed = schedule_games_per_seed(schedule);
    const int game = (int)(index % per_seed);
    Pairing pairing = {.seed = schedule->seed + (uint64_t)(index / per_seed)};
    if (format == FORMAT_PAIRS)
        seat_pair(schedule, game, &pairing);
    else if (format == FORMAT_RING)
        seat_neighbours(schedule, game, &pairing);
    else
        pairing.pilots[0] = game;
    return pairing;
}

/* Returns the only game of a seed that could have these pilots. */
static int candidate_game(const Schedule *schedule, const int *pilots)
{
    const ContestFormat format = schedule_format(schedule);
    int seat = 0;
    if (format == FORMAT_PAIRS)
        return game_of_pair(schedule, pilots);
    if (format == FORMAT_SOLO || !schedule->gauntlet)
        return pilots[0];
    while (seat < schedule->seats && pilots[seat] != 0)
        seat++;
    return seat;
}

long schedule_index(const Schedule *schedule, Pairing pairing)
{
    const uint64_t seed = pairing.seed - schedule->seed;
    const int per_seed = schedule_games_per_seed(schedule);
    const int game = candidate_game(schedule, pairing.pilots);
    if (game < 0 || game >= per_seed || seed >= (uint64_t)schedule->seeds)
        return -1;
    const long index = (long)seed * per_seed + game;
    const Pairing found = schedule_pairing(schedule, index);
    const size_t size = (size_t)schedule->seats * sizeof *found.pilots;
    return memcmp(found.pilots, pairing.pilots, size) == 0 ? index : -1;
}
