/* The rungs of the ladder that are built from parts (style.h). Their memory is a StyleMemory. */
#pragma once

#include "games/pilot.h"

extern const BuiltinPilot DUEL_COWARD;
extern const BuiltinPilot DUEL_THIEF;
extern const BuiltinPilot DUEL_LURKER;
extern const BuiltinPilot DUEL_BULLY;
