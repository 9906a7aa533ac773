/* Trails, and the answers to events. They are for the eye alone, so they live beside the state, not
 * in it: no rule reads them, and no save or hash holds them. */
#pragma once

#include "games/scene.h"
#include "games/seats.h"

enum { EFFECTS_TRAILS = SEATS_MAX, EFFECTS_TRAIL_POINTS = 48, EFFECTS_AT_ONCE = 16 };

typedef struct {
    Role role;
    Vec points[EFFECTS_TRAIL_POINTS]; /* newest first */
    int count;
    int age; /* ticks since the newest point */
} Trail;

typedef enum {
    EFFECT_PICKUP,
    EFFECT_PULSE, /* says "look here" */
    EFFECT_GRAZE, /* a near miss, or a bounce */
    EFFECT_DEBRIS,
    EFFECT_EXPLOSION,
    EFFECT_CATCH, /* a small explosion, for a game that goes on */
    EFFECT_FIREWORK,
    EFFECT_BUMP, /* a bumper lights up */
    EFFECT_WORD, /* its text alone */
} EffectKind;

typedef struct {
    EffectKind kind;
    Role role;
    Vec at;
    double radius;              /* that it reaches */
    Vec direction;              /* in which the sparks fly; zero for all round */
    char text[SCENE_WORD_SIZE]; /* may be empty */
    int age;                    /* in ticks; negative until it begins */
    bool dark;                  /* it has no flash; effects_add() sees to that */
} Effect;

/* Starts as {0}. */
typedef struct {
    Trail trails[EFFECTS_TRAILS];
    Effect running[EFFECTS_AT_ONCE]; /* oldest first */
    int count;
} Effects;

/* Ages them by one tick. */
void effects_advance(Effects *effects);

/* Whether they change with time alone. */
bool effects_running(const Effects *effects);

/* Extends a trail, with a point at most every `interval` ticks. */
void effects_track(Effects *effects, int trail, Role role, Vec at, int interval);

/* If there is no room, the oldest makes way. */
void effects_add(Effects *effects, Effect effect);

/* Fireworks all over the arena. */
void effects_celebrate(Effects *effects);

void effects_draw(const Effects *effects, Scene *scene);
