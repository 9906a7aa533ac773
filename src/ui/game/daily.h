/* The listener that races the daily: its ghosts and splits, and the medal that a run earns.
 *
 * A save must not let a player take back a mistake. So a run that stops leaves a ticket, which is
 * its replay up to that tick, and the next step uses the ticket up. A save that is resumed without
 * its ticket is played on as practice. */
#pragma once

#include "games/daily.h"
#include "os/background.h"
#include "store/recorder.h"
#include "ui/game/goals.h"

typedef struct {
    Goals *goals;
    Daily *daily;
    Ghost run, best;    /* this run, and the best one before it */
    DailyResult before; /* the day's result before this run; it has no ticks if there was none */
    Medal next;         /* the medal whose ghost flies */
    bool opened_on_the_day; /* the screen was opened on the daily's own date */
    bool won;               /* this run has set a time */
    Recorder recorder;      /* of the whole run, for its ticket and its ghost */
    Background ghost_writer;
    char ticket[FILE_PATH_SIZE]; /* the path of the run's ticket; empty while it has none */
} DailyRace;

extern const ListenerType DAILY_LISTENER;

bool daily_race_open(DailyRace *race, Goals *goals, Error *error);

/* The time until the next daily, which comes at 00:00 UTC, such as "5 h" or "12 min". */
void daily_time_to_next(char out[SCENE_WORD_SIZE]);
