/* What Asteroids looks like: the field and the panels (draw.c), and the effects (events.c). */
#pragma once

#include "games/asteroids/state.h"
#include "games/game.h"
#include "games/scene.h"

/* Each thing has a sign as well as a role, so that no two things differ by colour alone. */
typedef struct {
    Role role;
    char sign; /* drawn in the rock's middle; 0 for none. Iron's digit counts down with each hit. */
    char fill; /* the character that fills the rock in ASCII; 0 lets the look choose */
} RockStyle;

typedef struct {
    Role role;
    char sign;
} EnemyStyle;

extern const Role SHIP_ROLES[MAX_SHIPS];
extern const RockStyle ROCK_STYLES[ROCK_KINDS];
extern const char PICKUP_SIGNS[PICKUP_KINDS];

EnemyStyle asteroids_enemy_style(const Enemy *enemy);

/* Converts ticks to seconds, rounding up, so that a countdown reaches 0 only when the time is
 * over. */
int asteroids_whole_seconds(int ticks);

void asteroids_draw(const void *state, const View *view, Scene *scene);

/* Compares two successive states, and adds an effect for each thing that happened between them. */
void asteroids_add_effects(const void *before, const void *after, Effects *effects);
