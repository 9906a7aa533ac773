/* The listener that records a run of the daily, and stores its result and its ghost. A save that is
 * resumed without its ticket (store/ticket.h) is played on as practice. */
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

/* Returns the result that a run of this daily earns. */
DailyResult daily_race_result(const DailyRace *race, const Ghost *run);

static inline Attempt *daily_race_attempt(const DailyRace *race)
{
    return race->goals->screen->live->session->attempt;
}

static inline const PlayerProgress *daily_race_progress(const DailyRace *race)
{
    return &race->goals->screen->app->results.progress;
}
