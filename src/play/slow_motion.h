/* The listener that shows the last moments of a round again, slowly, if the game says that the
 * ending is worth it. */
#pragma once

#include "play/live_game.h"

/* Starts as {0}, and must not be moved. */
typedef struct {
    char *states;    /* a ring of the latest states */
    int count;       /* of all the states that were put in the ring in this round */
    int steps;       /* seen in this round */
    bool running;    /* set it to false to skip the rest */
    int tick;        /* of the slow motion; negative while the ending itself is still being seen */
    Vec at;          /* where the ending happened */
    Session session; /* a shallow copy of the real one, whose state is one of the ring's */
    LiveGame live;   /* plays that copy */
} SlowMotion;

extern const ListenerType SLOW_MOTION_LISTENER;

/* Whether `live` of the slow motion should be drawn in the place of the real game. */
static inline bool slow_motion_shows(const SlowMotion *slow)
{
    return slow->running && slow->tick >= 0;
}
