/* The tactics from which a PilotStyle is built. Each function is a Tactic. */
#pragma once

#include "games/duel/ladder/style.h"

/* Tactics for taking fuel. */

/* Steers to the nearest fuel, without a plan. */
bool tactic_fetch(Decision *decision);
/* Heads for the first fuel on the other ball's likely way that this ball can reach by a shorter
 * way. */
bool tactic_steal(Decision *decision);
/* Heads for a fuel that the other ball has left behind, within the style's range of where that ball
 * started, and passes every other fuel by. */
bool tactic_loot(Decision *decision);
/* Flies a route from ace's planner, with the style's effort. */
bool tactic_race(Decision *decision);
/* When one fuel short of winning the race, dozes beside a fuel until the other ball comes within
 * the style's range. A ball that creeps does not wake it. */
bool tactic_lurk(Decision *decision);

/* Tactics for catching the other ball. */

/* With the race won, steers at the other ball, without a plan. */
bool tactic_chase(Decision *decision);
/* With the race won, goes for a ball that is near, and matches its dodges. */
bool tactic_pounce(Decision *decision);
/* With any lead, leaves the race and goes for the other ball. It also goes for a ball that sits
 * still, even one that leads. */
bool tactic_charge(Decision *decision);
/* With the race won and the fuel cleared, so that the mines vanish, plans a catch. */
bool tactic_hunt(Decision *decision);

/* Tactics for getting away. */

/* Until the race is won, backs away from a ball that approaches, even from one that could be
 * caught. The faster the ball comes, the sooner. */
bool tactic_back_away(Decision *decision);
/* With the race lost, or when behind and too near the other ball, heads for the far edge. */
bool tactic_retreat(Decision *decision);
/* With the race lost, keeps a mine between this ball and the hunter. */
bool tactic_hide(Decision *decision);
/* With the race lost, evades as ace does. */
bool tactic_dodge(Decision *decision);
