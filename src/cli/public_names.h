/* The names under which entrants appear in public. A pilot that was given no name is known by its
 * command or its folder, and those must not be shown. */
#pragma once

#include "contest/tournament.h"

typedef struct {
    char of[TOURNAMENT_MAX_PILOTS][SEAT_NAME_SIZE];
} PublicNames;

/* A pilot keeps the name that it was given. Any other is called after its program's file or its
 * folder, with no path and no arguments. If that name is taken, it gets a number. */
void public_names_make(PublicNames *names, const Pilot *pilots, int count);
