/* A session played against the clock: the countdown, pause, speed, and the wait between rounds.
 * Ticks follow the time that is passed in, never the frames or the keys. */
#pragma once

#include "play/session.h"

enum { GAME_CLOCK_SLOWEST = -3, GAME_CLOCK_FASTEST = 4, COUNTDOWN_BEATS = 3 };

/* Hears of every step of a session, including the one from a finished game into the next. */
typedef struct {
    void (*stepped)(void *context, const Session *session);
    void *context;
} StepObserver;

typedef struct {
    Session session;
    StepObserver observer;
    Effects effects;
    void *before; /* the state as it was one step ago */
    bool paused;
    int speed;            /* the game runs at 2^speed times the clock */
    int countdown;        /* ticks until play */
    int over_ticks;       /* since the game ended */
    int single_steps;     /* asked for while paused */
    double clock;         /* the time up to which ticks are done; 0 while standing still */
    double waiting_since; /* for a program; 0 if not waiting */
} LiveGame;

/* Takes over the session, even if it fails. */
bool live_game_open(LiveGame *live, Session *session, Error *error);
void live_game_close(LiveGame *live);

/* Plays the ticks that are due. Fails if a pilot's program cannot be started. */
bool live_game_advance(LiveGame *live, double now, Error *error);

/* Whether time passing changes anything. */
bool live_game_moving(const LiveGame *live);
void live_game_add_polls(const LiveGame *live, PollSet *polls);

void live_game_pause(LiveGame *live, bool paused);

/* Gives people time to find their ball before play goes on. */
void live_game_count_down(LiveGame *live);

/* Starts the next game, if this one has been over for long enough to be seen. */
bool live_game_again(LiveGame *live);
