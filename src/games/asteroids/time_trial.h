/* The dailies of Asteroids: rockfall and demolition. */
#pragma once

#include "games/ghost.h"

extern const GameTimeTrial ASTEROIDS_TIME_TRIAL;
