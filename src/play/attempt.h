/* One try at a mission or a daily. It watches a session, and says when the try is won or lost, and
 * for which stars. The person has the first seat. */
#pragma once

#include "games/daily.h"
#include "play/session.h"

/* One use of a rationed target key is one errand. */
enum {
    /* Fleeing, chasing and autofire would go on for ever, so an errand ends after this long. It is
     * enough to fetch a fuel from over half the arena away. */
    ERRAND_TICKS = 800,
    /* For this long, further presses and a drag of the mouse only choose where the errand goes. */
    ERRAND_CHOOSING_TICKS = 150,
};

typedef enum { ATTEMPT_RUNNING, ATTEMPT_WON, ATTEMPT_LOST } AttemptStatus;

/* A try that is only judged, and never saved, starts as {mission}. */
struct Attempt {
    const Mission *mission;
    Source file;                 /* of the mission, which a save includes; empty for a daily */
    char name[SCHEMA_TEXT_SIZE]; /* of the mission's file, without its folder */
    bool in_campaign;            /* the mission is a built-in one, whose stars are stored */
    int date;                    /* of a daily, as YYYYMMDD; 0 for a mission */
    DailyKind kind;              /* of a daily */
    bool on_the_day;             /* the daily was opened on its own date, so it adds to a streak */
    bool practice;    /* the daily's run was resumed without its ticket, so it sets no time */
    bool free_target; /* the player's settings lift the mission's ban or ration on the target key */

    AttemptStatus status;
    StarSet stars;
    PlayCounts counts;
    int step; /* the instruction that shows; past the last if none does */
    /* The limit that lost the try, or the part of its goal that went out of reach. It is NULL if
     * the game's end lost the try. */
    const Condition *broken;
    int last_key;     /* the action of the latest key, if any has been counted; -1 for a click */
    int errand_ticks; /* since the target key's latest use began, up to ERRAND_TICKS */
    bool guard_active, target_active; /* as the seat had them one tick ago */
};

/* Each returns one block for free(), which holds the mission too; NULL on failure. The file is
 * copied. */
Attempt *attempt_of_mission(Source file, bool in_campaign, Error *error);
Attempt *attempt_of_daily(DailyId id, Error *error);

/* Like attempt_of_mission(), for a try that is only watched. Its mission lacks what speaks to the
 * player alone: the steps, the hint and the ration of the target key. */
Attempt *attempt_to_watch(Source file, Error *error);

static inline DailyId attempt_daily(const Attempt *attempt)
{
    return (DailyId){attempt->date, attempt->kind};
}

/* Starts the mission's game, with the try set back to its beginning. The session takes over the
 * attempt, even if this fails. It fails at once if the attempt is NULL. */
bool attempt_start(Session *session, Attempt *attempt, Pilot person, Error *error);

/* Takes up a try where a save or a replay says that it stood. */
void attempt_resume(Attempt *attempt, const Attempt *saved);

/* Call after every step of the session. It also ends an errand whose time is up. */
void attempt_observe(Attempt *attempt, Session *session);

/* False for the keys of an assist that the mission withholds altogether. */
bool attempt_allows(const Attempt *attempt, Input input);

/* Call with each input, and give the session only those that are admitted. This refuses what
 * attempt_allows() does, and holds the target key and the mouse to the mission's ration. It also
 * counts the keys. */
bool attempt_admit(Attempt *attempt, Input input);

/* Whether the target key is rationed in this try, and how many uses are left if so. */
bool attempt_is_rationed(const Attempt *attempt);
int attempt_uses_left(const Attempt *attempt);

/* Whether the target key has been used more than the mission allows, by way of `free_target`. */
bool attempt_is_assisted(const Attempt *attempt);

/* Writes a sentence that names every limit of the try and each assist that it withholds, or nothing
 * if there is none. */
void attempt_describe_limits(const Attempt *attempt, const void *state, char *out, size_t size);

/* Whether no further play of this try can meet the condition. */
bool attempt_has_lost(const Attempt *attempt, const Condition *condition, const void *state);

/* Returns the stars that this try has earned, or that further play may still earn. */
StarSet attempt_open_stars(const Attempt *attempt, const void *state);
