/* Melee's one built-in pilot, which flies each ball in the manner that the state gives it. */
#pragma once

#include "games/pilot.h"

extern const BuiltinPilot MELEE_PILOT;
