/* A round robin: every pair of pilots plays every seed from both sides. */
#pragma once

#include "play/tally.h"

enum { LEAGUE_MAX_PILOTS = 32 };

typedef struct {
    const Pilot *pilots;
    int count;
    uint64_t seed;
    long seeds;
    long played;
    Tally totals[LEAGUE_MAX_PILOTS];
    Tally pairs[LEAGUE_MAX_PILOTS][LEAGUE_MAX_PILOTS]; /* the row's games against the column */
} League;

typedef struct {
    int pilots[SIDES];
    uint64_t seed;
} Fixture;

long league_games(const League *league);

/* Games go seed by seed, so that a league that is cut short is still fair. */
Fixture league_fixture(const League *league, long index);
void league_add(League *league, Fixture fixture, const Result *result);

void league_write(const League *league, Buffer *out);
void league_write_json(const League *league, Buffer *out);
