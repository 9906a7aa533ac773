/* Drawing ahead, which hides the delay of a distant terminal.
 *
 * A key that answers a picture arrives one round trip after the picture was drawn. So the picture
 * shows a copy of the state in which everything has moved on by that long, through the game's
 * `project`. The people at this screen follow their present orders, and every other seat keeps its
 * latest thrust. No pilot is asked, and nothing is written to the session. */
#pragma once

#include "play/live_game.h"

enum {
    PREDICTION_MIN_TICKS = 3,  /* nobody notices a shorter round trip */
    PREDICTION_MAX_TICKS = 50, /* further ahead, the picture would be wrong too often */
};

/* Starts as {0}. */
typedef struct {
    int round_trip_ticks; /* steadier than the estimate; 0 if too short to notice */
    int tick;             /* the session's, at the latest prediction_follow() */
    /* What prediction_make() gives. */
    void *state;
    void *controls[MAX_SEATS]; /* for the local seats */
    Effects effects;           /* the true effects, with trails that reach the moved things */
    Scene *scene;              /* scratch space for drawing `state` */
} Prediction;

/* Sets `live->ticks_ahead` from the round trip, which is in seconds. That number changes only while
 * the game moves, and so slowly that the picture never jumps or runs backwards. */
void prediction_follow(Prediction *prediction, LiveGame *live, double round_trip, bool wanted);

/* Moves a copy of the game on by `live->ticks_ahead`. Returns false if the true state is to be
 * drawn. */
bool prediction_make(Prediction *prediction, const LiveGame *live, SeatSet local);

void prediction_close(Prediction *prediction);
