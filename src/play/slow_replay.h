/* The last moments of a game again, slowly, if the game says that its end is worth it. */
#pragma once

#include "play/game_clock.h"
#include "play/session.h"

/* Starts as {0}. */
typedef struct {
    char *states; /* a ring of the latest */
    int count;    /* of all that were put in it */
    int ticks;    /* recorded in this game */
    bool running;
    int tick; /* of the replay; negative while the end itself is still being seen */
    Vec at;   /* where it happened */
    GameClock clock;
    Effects effects;
} SlowReplay;

void slow_replay_close(SlowReplay *replay);

/* Call after every step. The one that ends the game may start the replay. */
void slow_replay_record(SlowReplay *replay, const Session *session);

void slow_replay_advance(SlowReplay *replay, const Game *game, double now);

/* The state to show, or NULL for the game's own. */
void *slow_replay_state(const SlowReplay *replay, const Game *game);
