/* Visual effects: trails, sparks, flashes and floating words. They are kept beside a game's state
 * and not in it, so no rule reads them, and no save or hash holds them. */
#pragma once

#include "games/scene.h"
#include "games/seats.h"

enum { EFFECTS_TRAILS = MAX_SEATS, EFFECTS_TRAIL_POINTS = 48, MAX_EFFECTS = 16 };

typedef struct {
    Role role;
    Vec points[EFFECTS_TRAIL_POINTS]; /* newest first */
    int count;
    int age; /* ticks since the newest point */
} Trail;

typedef enum {
    EFFECT_PICKUP,
    EFFECT_PULSE, /* an expanding ring that draws the eye */
    EFFECT_GRAZE, /* a few sparks, for a near miss or a bounce */
    EFFECT_DEBRIS,
    EFFECT_EXPLOSION,
    EFFECT_CATCH, /* a small explosion, for a game that goes on */
    EFFECT_FIREWORK,
    EFFECT_BUMP, /* a bumper lights up */
    EFFECT_WORD, /* only the effect's text */
    EFFECT_HARM, /* a ship is hurt, and the text, which says by what, is the scene's title too */
} EffectKind;

typedef struct {
    EffectKind kind;
    Role role;
    Vec at;
    double radius;              /* how far the sparks fly */
    Vec direction;              /* the direction of the sparks; zero for all directions */
    char text[SCENE_WORD_SIZE]; /* shown beside the effect; may be empty */
    int age;                    /* in ticks; negative while the effect waits to begin */
    bool no_flash;              /* set by effects_add() if another flash is too close in time */
} Effect;

/* All the effects on one screen. Initialise it to {0}. */
typedef struct {
    Trail trails[EFFECTS_TRAILS];
    Effect running[MAX_EFFECTS]; /* oldest first */
    int count;
} Effects;

/* Ages the effects by one tick, and removes those that have finished. */
void effects_advance(Effects *effects);

/* Whether any effect is still playing, so that the picture changes even if the game does not. */
bool effects_running(const Effects *effects);

/* Extends a trail, with a point at most every `interval` ticks. */
void effects_track(Effects *effects, int trail, Role role, Vec at, int interval);

/* Starts an effect. If the list is full, the oldest effect is dropped. */
void effects_add(Effects *effects, Effect effect);

/* Starts fireworks all over the arena. */
void effects_celebrate(Effects *effects);

void effects_draw(const Effects *effects, Scene *scene);
