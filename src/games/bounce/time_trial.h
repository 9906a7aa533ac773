/* Bounce's daily: golf. */
#pragma once

#include "games/ghost.h"

extern const GameTimeTrial BOUNCE_TIME_TRIAL;
