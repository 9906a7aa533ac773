/* The listener that helps a lone player to learn from a round. It adds to the result where the
 * round was decided and what the route cost, and at one key opens practice from just before that
 * moment.
 *
 * Practice is a screen of its own, with a copy of the game and no listener that stores anything. So
 * it reaches no save, replay, score or board, and the real game waits beneath it as it was. */
#pragma once

#include "play/history.h"
#include "ui/game/game_screen.h"

/* Starts as {screen}, with a `judge` if the mode has one. */
typedef struct {
    GameScreen *screen;
    /* Finds the turning point of a round about which the game itself has nothing to say. */
    TurningPoint (*judge)(const void *context);
    const void *judge_context;
    void *notes; /* the game's; see GameDebrief */
    History history;
    bool looking; /* the player has hidden the result, to see the arena */
} Debrief;

/* It must come after the listeners that draw a result. */
extern const ListenerType DEBRIEF_LISTENER;

/* Handles the keys that open practice and hide the result. */
Transition debrief_event(Debrief *debrief, const Event *event);
