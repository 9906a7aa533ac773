/* The parts from which styles are built. Each is a Tactic (style.h). */
#pragma once

#include "games/duel/ladder/style.h"

bool tactic_fetch(Decision *decision);
bool tactic_steal(Decision *decision);
bool tactic_race(Decision *decision);
bool tactic_chase(Decision *decision);
bool tactic_hunt(Decision *decision);
bool tactic_strike(Decision *decision);
bool tactic_charge(Decision *decision);
bool tactic_lurk(Decision *decision);
bool tactic_shy(Decision *decision);
bool tactic_retreat(Decision *decision);
bool tactic_hide(Decision *decision);
bool tactic_dodge(Decision *decision);
