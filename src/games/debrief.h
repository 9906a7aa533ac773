/* What a game can tell a player about a round: where it was decided, and what their route cost. */
#pragma once

#include "games/scene.h"

#include <stddef.h>

enum {
    TURNING_POINT_LINES = 2,
    TURNING_POINT_LEAD_IN_TICKS = 250, /* about as long as it takes to change a ball's course */
};

/* The moment that did most to decide a round. Ticks are the state's own. */
typedef struct {
    int tick;
    int lead_in_ticks; /* how long before `tick` the player could have done otherwise */
    Vec at;
    bool marked;  /* the sentence speaks of `at`, as "circled" */
    bool at_fuel; /* a fuel was taken there, whose outline is drawn */
    /* The round goes on, but the player can no longer win it. */
    bool settled;
    /* One sentence, in lines of at most 36 columns. It is empty if nothing stands out. */
    char lines[TURNING_POINT_LINES][SCENE_TEXT_SIZE];
} TurningPoint;

/* The optional part of a game that follows one seat through a round. `notes` is a struct of `size`
 * bytes, which starts zeroed. The game must also have a `position`. */
typedef struct {
    size_t size;
    /* Called with the round's first state, and then after every step. */
    void (*follow)(void *notes, const void *state, int seat);
    /* Returns the turning point of the round so far. */
    TurningPoint (*turning_point)(const void *notes, const void *state, int seat);
    /* Fills the left panel with what the seat's route cost, and marks a better route in the arena.
     * Returns the tick at which the route ended, or does nothing and returns 0 if there was none.
     */
    int (*draw_route)(const void *notes, int seat, Scene *scene);
} GameDebrief;
