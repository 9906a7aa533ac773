/* The duel's simple built-in pilots. They keep no memory. */
#pragma once

#include "games/game.h"

extern const Brain DUEL_IDLE;
extern const Brain DUEL_ROOKIE;
extern const Brain DUEL_CLASSIC;
