/* The parts from which styles are built. Each is a Tactic, and `range` is the Style's. */
#pragma once

#include "games/duel/ladder/style.h"

/* Getting fuel (gather.c). */

/* Steers by eye to the nearest. */
bool tactic_fetch(Decision *decision);
/* Heads for the first fuel on the other ball's likely way to which its own way is shorter. */
bool tactic_steal(Decision *decision);
/* Flies a route from ace's planner, with the style's effort. */
bool tactic_race(Decision *decision);
/* One fuel short of winning the race, waits beside one until the other ball is in range of it. */
bool tactic_lurk(Decision *decision);

/* Catching (attack.c). */

/* With the race won, steers by eye at the other ball. */
bool tactic_chase(Decision *decision);
/* With the race won, goes for a ball that is near, and matches its dodges. */
bool tactic_pounce(Decision *decision);
/* With any lead, leaves the race and goes for the other ball. */
bool tactic_charge(Decision *decision);
/* With the race won and the fuel cleared, so that the mines go, plans a catch. */
bool tactic_hunt(Decision *decision);

/* Getting away (escape.c). */

/* Until the race is won, backs away from a ball in range that comes towards it, even from one that
 * it could catch. */
bool tactic_shy(Decision *decision);
/* With the race lost, or behind and too near, makes for the far edge. */
bool tactic_retreat(Decision *decision);
/* With the race lost, keeps a mine between itself and the hunter. */
bool tactic_hide(Decision *decision);
/* With the race lost, evades as ace does. */
bool tactic_dodge(Decision *decision);
