/* What a person may learn about each rung of the ladder: the one counter to its habit. */
#pragma once

#include "support/careful.h"

/* Returns the lesson for playing against the pilot, or NULL if there is none. */
Lesson lessons_find(const BuiltinPilot *opponent);
