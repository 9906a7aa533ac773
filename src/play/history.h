/* What is kept of a round so that a player can go back into it: a few whole moments, and the track
 * of one seat. */
#pragma once

#include "play/attempt.h"

enum { HISTORY_MOMENTS = 14 };

typedef struct {
    int tick;
    bool resting;
    Attempt attempt; /* zeroed in a plain game */
    void *copy;      /* see session_keep_moment() */
} Moment;

/* Starts as {0}. */
typedef struct {
    Moment moments[HISTORY_MOMENTS]; /* the oldest first */
    int count;
    bool resting; /* the game waited for its player when history_add() last saw it */
    Buffer track; /* a Vec for every few ticks, from the oldest moment on */
} History;

/* Forgets everything, and leaves the history empty. */
void history_clear(History *history);

/* Whether history_add() has something to keep of the session's present tick. */
bool history_is_due(const History *history, const Session *session);

/* Keeps a moment once a second, and whenever the game has just come to wait for its player. When
 * there is no more room, the moments thin out away from the present and from the tick `wanted`. The
 * round's first moment always stays. */
void history_add(History *history, const Session *session, int seat, int wanted);

/* Returns the index of the last moment at or before the tick, or else of the first moment. */
int history_find(const History *history, int tick);

/* Puts the session, which must have the same game and pilots, back to that moment. */
void history_restore(const History *history, int index, Session *session);

/* Gets the seat's position at that tick. Returns false if the track does not reach there. */
bool history_position(const History *history, int tick, Vec *at);
