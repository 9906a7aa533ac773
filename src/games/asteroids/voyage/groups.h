/* What a wave of the Voyage sends: written groups of enemies, rocks, and the boss. */
#pragma once

#include "games/asteroids/state.h"

enum { MAX_ROLES = 32, NO_KIND = -1 };

static inline bool groups_is_boss_wave(const Asteroids *field)
{
    return field->wave % WAVES_PER_SECTOR == 0;
}

/* Lists the roles that have come by the end of a wave, in the order in which this voyage first
 * sends them. Returns their number. */
int groups_roles_by_wave(const Asteroids *field, int wave, int kinds[MAX_ROLES]);

/* Returns the kind of enemy that the latest group has brought in alone, as the first of its kind,
 * or NO_KIND. */
int groups_newcomer(const Asteroids *field);

/* Returns the number of groups that the present wave sends in all. */
int groups_in_wave(const Asteroids *field);

/* Sends the next group when its time has come. Returns false once the wave is beaten. */
bool groups_advance(Asteroids *field);
