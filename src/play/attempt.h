/* One try at a mission: it watches a session, and says when that is won or lost, and for which
 * stars. The person has the first seat. */
#pragma once

#include "games/mission.h"
#include "play/session.h"

typedef enum { ATTEMPT_RUNNING, ATTEMPT_WON, ATTEMPT_LOST } AttemptStatus;

/* Starts as {mission}. */
typedef struct {
    const Mission *mission;
    AttemptStatus status;
    StarSet stars;
    PlayCounts counts;
    int step;                     /* the one that shows; past the last if none does */
    const Condition *broken;      /* the limit that has lost it; NULL if the game's end has */
    bool guard_active, automatic; /* as they were a tick ago */
} Attempt;

/* Call after every step of the session. */
void attempt_observe(Attempt *attempt, const Session *session);

/* False for the keys of an assist that the mission withholds. */
bool attempt_allows(const Attempt *attempt, Input input);
