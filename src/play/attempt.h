/* One try at a mission or a daily. It watches a session, and says when the try is won or lost, and
 * for which stars. The person has the first seat. */
#pragma once

#include "games/mission.h"
#include "play/session.h"

typedef enum { ATTEMPT_RUNNING, ATTEMPT_WON, ATTEMPT_LOST } AttemptStatus;

/* A try that is only judged, and never saved, starts as {mission}. */
struct Attempt {
    const Mission *mission;
    Source file;                 /* of the mission, which a save includes; empty for a daily */
    char name[SCHEMA_TEXT_SIZE]; /* of the mission's file, without its folder */
    bool in_campaign;            /* the mission is a built-in one, whose stars are stored */
    int date;                    /* of a daily, as YYYYMMDD; 0 for a mission */
    bool on_the_day;             /* the daily was opened on its own date, so it adds to a streak */
    bool practice; /* the daily's run was resumed without its ticket, so it sets no time */

    AttemptStatus status;
    StarSet stars;
    PlayCounts counts;
    int step;                         /* the instruction that shows; past the last if none does */
    const Condition *broken;          /* the limit that lost the try; NULL if the game's end did */
    bool guard_active, target_active; /* as the seat had them one tick ago */
};

/* Each returns one block for free(), which holds the mission too; NULL on failure. The file is
 * copied. */
Attempt *attempt_of_mission(Source file, bool in_campaign, Error *error);
Attempt *attempt_of_daily(int date, Error *error);

/* Starts the mission's game, with the try set back to its beginning. The session takes over the
 * attempt, even if this fails. It fails at once if the attempt is NULL. */
bool attempt_start(Session *session, Attempt *attempt, Pilot person, Error *error);

/* Call after every step of the session. */
void attempt_observe(Attempt *attempt, const Session *session);

/* False for the keys of an assist that the mission withholds. */
bool attempt_allows(const Attempt *attempt, Input input);
