/* A session played against the clock: the countdown, pause, speed, and the wait between rounds.
 * Ticks follow the time that is passed in, never the frames or the keys. */
#pragma once

#include "play/session.h"

enum { TABLE_SLOWEST = -3, TABLE_FASTEST = 4, TABLE_COUNTDOWN_BEATS = 3 };

/* Hears of every step of a session, including the one from a finished game into the next. */
typedef struct {
    void (*stepped)(void *context, const Session *session);
    void *context;
} Witness;

typedef struct {
    Session session;
    Witness witness;
    Effects effects;
    void *before; /* the state as it was one step ago */
    bool paused;
    int speed;            /* the game runs at 2^speed times the clock */
    int countdown;        /* ticks until play */
    int over_ticks;       /* since the game ended */
    int single_steps;     /* asked for while paused */
    double clock;         /* the time up to which ticks are done; 0 while standing still */
    double waiting_since; /* for a program; 0 if not waiting */
} Table;

/* Takes over the session, even if it fails. */
bool table_open(Table *table, Session *session, Error *error);
void table_close(Table *table);

/* Plays the ticks that are due. Fails if a pilot's program cannot be started. */
bool table_advance(Table *table, double now, Error *error);

/* Whether time passing changes anything. */
bool table_moving(const Table *table);
void table_waits(const Table *table, Waits *waits);

void table_pause(Table *table, bool paused);

/* Gives people time to find their ball before play goes on. */
void table_count_down(Table *table);

/* Starts the next game, if this one has been over for long enough to be seen. */
bool table_again(Table *table);
