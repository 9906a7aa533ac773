/* The pairings and standings of a round robin: every pair of pilots plays every seed from both
 * sides. */
#pragma once

#include "contest/tally.h"

enum { TOURNAMENT_MAX_PILOTS = 32 };

typedef struct {
    const Pilot *pilots;
    int count;
    uint64_t seed;
    long seeds;
    long played;
    Tally totals[TOURNAMENT_MAX_PILOTS];
    Tally pairs[TOURNAMENT_MAX_PILOTS]
               [TOURNAMENT_MAX_PILOTS]; /* the row's games against the column */
} Tournament;

typedef struct {
    int pilots[CONTEST_SEATS];
    uint64_t seed;
} Pairing;

long tournament_games(const Tournament *tournament);

/* Games go seed by seed, so that a tournament that is cut short is still fair. */
Pairing tournament_pairing(const Tournament *tournament, long index);
void tournament_add(Tournament *tournament, Pairing pairing, const Result *result);

void tournament_write(const Tournament *tournament, Buffer *out);
void tournament_write_json(const Tournament *tournament, Buffer *out);
