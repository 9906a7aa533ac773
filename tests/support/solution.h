/* A mission played without a screen, with the default assists, and the keys that solve one.
 *
 * A solution's lines are `WAIT ACTION [TIMES]`: let so many hundredths of a second pass, then tap
 * the action's key, and tap it again every SOLUTION_KEY_TICKS. Each round of a series follows the
 * last at once. */
#pragma once

#include "play/attempt.h"

enum { SOLUTION_KEY_TICKS = 25 }; /* the least between two keys: four a second */

typedef struct {
    Session session;
    Attempt attempt;
} MissionPlay;

bool mission_play_start(MissionPlay *play, const Mission *mission, Error *error);
void mission_play_close(MissionPlay *play);

/* Between two that were started on the same mission. */
void mission_play_copy(MissionPlay *to, const MissionPlay *from);

/* Both do nothing if the mission refuses the input. */
void mission_play_input(MissionPlay *play, Input input);
void mission_play_tap(MissionPlay *play, int action);

/* Stops early once the attempt is won or lost. */
void mission_play_wait(MissionPlay *play, int ticks);

/* Taps the keys, and waits for the end. Fails at a key that comes sooner than a person's could. */
bool solution_play(MissionPlay *play, Source solution, Error *error);
