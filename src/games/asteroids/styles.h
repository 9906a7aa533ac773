/* The role and the sign of each thing, for the arena, the panels and the effects alike. No two
 * things differ by colour alone. */
#pragma once

#include "games/asteroids/state.h"
#include "games/scene.h"

typedef struct {
    Role role;
    char sign; /* in its middle; 0 for none. That of iron counts down its hits. */
    char fill; /* in ASCII; 0 lets the look choose */
} RockStyle;

typedef struct {
    Role role;
    char sign;
} EnemyStyle;

extern const Role SHIP_ROLES[MAX_SHIPS];
extern const RockStyle ROCK_STYLES[ROCK_KINDS];
extern const char PICKUP_SIGNS[PICKUP_KINDS];

EnemyStyle styles_enemy(const Enemy *enemy);

/* A time as it is shown: rounded up, so that a count reaches 0 only when the time is over. */
int styles_seconds(int ticks);
