/* The Voyage as the rest of the program sees it: its help, and a catalogue made from its tables. */
#pragma once

#include "games/voyage.h"

extern const GameVoyage ASTEROIDS_VOYAGE;
