/* The duel's ladder of built-in pilots. Idle, rookie and classic keep no memory between ticks. */
#pragma once

#include "games/contest.h"

extern const BuiltinPilot DUEL_ROOKIE;
extern const BuiltinPilot DUEL_CLASSIC;

/* The ladder's pilots from the weakest up, then idle, then NULL. */
extern const BuiltinPilot *const DUEL_PILOTS[];

/* These pilots each fly a PilotStyle (style.h), and their memory is a StyleMemory. */
extern const BuiltinPilot DUEL_COWARD;
extern const BuiltinPilot DUEL_THIEF;
extern const BuiltinPilot DUEL_LURKER;
extern const BuiltinPilot DUEL_BULLY;
