/* Where the letters of non-Latin layouts sit, for terminals that do not say. */
#pragma once

#include "store/keymap.h"

/* The key in the letter's place on a US keyboard, or KEY_NONE. */
Key key_places_find(Key letter);
