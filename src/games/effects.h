/* Trails and explosions. They are for the eye alone, so they live beside the state, not in it:
 * no rule reads them, and no save or hash holds them. */
#pragma once

#include "games/scene.h"
#include "games/seats.h"

enum { EFFECTS_TRAILS = SEATS_MAX, EFFECTS_TRAIL_POINTS = 64, EFFECTS_BURSTS = 12 };

typedef struct {
    Vec points[EFFECTS_TRAIL_POINTS]; /* newest first */
    int count;
    int age; /* ticks since the newest point */
} Trail;

typedef struct {
    Vec at;
    Role role;
    double radius;
    int ticks_left, ticks;
} Burst;

typedef struct {
    Trail trails[EFFECTS_TRAILS];
    Burst bursts[EFFECTS_BURSTS];
} Effects;

/* Ages them by one tick. */
void effects_advance(Effects *effects);
bool effects_bursting(const Effects *effects);

/* Extends a trail, with a point at most every `interval` ticks. */
void effects_track(Effects *effects, int trail, Vec at, int interval);

/* Sparks that fly out to `radius` over `ticks`. */
void effects_burst(Effects *effects, Role role, Vec at, double radius, int ticks);

/* The newest `points` of a trail. */
void effects_draw_trail(const Effects *effects, int trail, int points, Role role, Scene *scene);
void effects_draw_bursts(const Effects *effects, Scene *scene);
