/* Tells by counting alone that a mission's goal, limit, star or step can never hold. It proves only
 * that: whether anybody can fly a mission is beyond counting. */
#pragma once

#include "games/counting.h"
#include "games/mission.h"

/* Gathers what holds for every try at the mission, which starts in that state. */
void feasibility_bound_counters(Counting *counting, const Mission *mission, const void *state);

/* Adds a problem for each goal, limit, star and step that can never hold. `name` is the file's. */
void feasibility_review(const Mission *mission, const void *state, const char *name,
                        Warnings *problems);
