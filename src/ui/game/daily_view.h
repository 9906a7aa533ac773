/* What a player sees of the daily: its ghosts, splits and medals, where a run was decided, and when
 * the next daily comes. */
#pragma once

#include "games/debrief.h"
#include "play/live_game.h"

/* Draws a DailyRace (daily.h), and changes nothing in it. */
extern const ListenerType DAILY_VIEW_LISTENER;

/* The `judge` of a Debrief, whose context is the DailyRace. */
TurningPoint daily_turning_point(const void *self);

/* The time until the next daily, which comes at 00:00 UTC, such as "5 h" or "12 min". */
void daily_time_to_next(char out[SCENE_WORD_SIZE]);

/* The title of the daily that comes then. */
const char *daily_next_title(void);
