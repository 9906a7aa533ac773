/* Flight school: the duel's controls and rules, one at a time, in about a minute.
 * It is a game like the others, but is not in the registry, because nothing of it is kept. */
#pragma once

#include "games/duel/rules.h"
#include "games/game.h"

typedef enum {
    LESSON_THRUST,
    LESSON_DRIFT,
    LESSON_BRAKE,
    LESSON_FUEL,
    LESSON_MINES,
    LESSON_CATCH,
    LESSON_DONE,
} Lesson;

typedef struct {
    Duel duel; /* first, so that the duel's controls, guard and effects take a School as it is */
    Lesson lesson;
    int drift_ticks;
    bool under_way; /* has had speed to brake, since the guard last stopped it */
} School;

extern const Game DUEL_SCHOOL;
