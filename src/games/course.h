/* A course is a game's part of one kind of daily: how a day's map is laid out, and a planner that
 * flies it.
 *
 * Players compare their medals, which come from the planner's run, and that run also decides
 * whether a map is kept. So a course never changes. Nor may what it flies with: steer_to(),
 * steer_lead(), the guard, `classic`, and Melee's idle balls. tests/games/daily.c pins the results.
 * A planner plays as a very good person might, so that it can be beaten. */
#pragma once

#include "engine/rng.h"
#include "engine/steer.h"
#include "games/ghost.h"
#include "games/scene.h"
#include "games/seats.h"

struct DailyCourse {
    const char *name; /* of the daily, in games/daily.c */
    /* Writes a map, and may leave notes for the planner in its memory. If this is NULL, the game is
     * played on the map that the date gives as a seed. */
    void (*lay_out)(Rng *rng, Buffer *map, void *memory);
    /* Returns the first seat's wish for one tick. The course is flown once in each style. */
    Command (*fly)(void *memory, const void *state, int style);
    int style_count;
    size_t memory_size;
    void (*draw)(const void *state, Scene *scene); /* optional: adds to the game's picture */
};

/* Appends the words and then the point to a map. */
static inline void course_write(Buffer *map, const char *words, Vec point)
{
    buffer_put(map, words);
    buffer_real(map, point.x);
    buffer_real(map, point.y);
}

/* Steers a ball as steer_to() does, but puts a drift to the side right first. A planner has no aim
 * assist, and would otherwise miss whatever it comes to at speed. */
static inline Vec course_steer(const Space *space, Body body, Vec target, Pace pace)
{
    const double extra_weight = 3;
    const Vec side = vec_left(steer_heading(space, body.pos, target));
    return vec_step(steer_to(space, body, target, pace), side,
                    -extra_weight * vec_dot(body.vel, side));
}
