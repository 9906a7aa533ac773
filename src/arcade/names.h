/* The names of an arcade's players. Strangers read them, so they keep to ASCII letters, digits, `-`
 * and `_`: then case is simple, and none can pass for another by an accent or a blank. */
#pragma once

#include "room/player_name.h"

#include <stdint.h>

bool names_allow_character(uint32_t code);

/* Also refuses the names by which the game calls guests and pilots. */
bool names_check(const char *name, Error *error);

/* One that passes the check, though it may be taken. With a number in it, if `numbered`. */
void names_invent(uint64_t seed, bool numbered, char out[PLAYER_NAME_SIZE]);
