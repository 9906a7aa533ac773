/* The listener that races the daily: its ghosts and splits, and the medal that a run earns. A save
 * that is resumed without its ticket (store/ticket.h) is played on as practice. */
#pragma once

#include "games/daily.h"
#include "os/background.h"
#include "store/ticket.h"
#include "ui/game/goals.h"

typedef struct {
    Goals *goals;
    Daily *daily;
    Ghost run, best;        /* this run, and the best one before it */
    DailyResult before;     /* the day's result before this run; it has no ticks if none */
    Medal next;             /* the medal whose ghost flies */
    bool opened_on_the_day; /* the screen was opened on the daily's own date */
    bool won;               /* this run has set a result */
    Recorder recorder;      /* of the whole run, for its ticket and its ghost */
    Background ghost_writer;
    char name[SCHEMA_TEXT_SIZE]; /* see daily_name() */
    Ticket ticket;
} DailyRace;

extern const ListenerType DAILY_LISTENER;

bool daily_race_open(DailyRace *race, Goals *goals, Error *error);

/* The `judge` of a Debrief, whose context is the DailyRace. */
TurningPoint daily_turning_point(const void *self);

/* The time until the next daily, which comes at 00:00 UTC, such as "5 h" or "12 min". */
void daily_time_to_next(char out[SCENE_WORD_SIZE]);

/* The title of the daily that comes then. */
const char *daily_next_title(void);
