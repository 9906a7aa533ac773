/* A session played in real time: the countdown, the pause, the wait between rounds, and the
 * effects. Ticks follow the time that is passed in, never the frames or the keys. */
#pragma once

#include "play/game_clock.h"
#include "play/session.h"

typedef struct {
    Session session;
    GameClock clock;
    StepObserver observer;
    Effects effects;
    void *before;         /* the state as it was one step ago */
    void *opening;        /* and at the start of the round, or of what has been seen of it */
    bool hurrying;        /* to a tick */
    int countdown;        /* ticks until play */
    bool held;            /* the game stands still, though its effects go on */
    int over_ticks;       /* since the game ended */
    double waiting_since; /* for a program's answer; 0 if not waiting */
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

/* Pauses at that tick of the round, or at its end. One that has passed is reached by playing the
 * round again. */
void live_game_go_to(LiveGame *live, int tick);

/* Gives people time to find their ball before play goes on. */
void live_game_count_down(LiveGame *live);

/* Starts the game that follows one which is over. */
void live_game_next(LiveGame *live);

/* The same, if this one has been over for long enough to be seen. */
bool live_game_again(LiveGame *live);
