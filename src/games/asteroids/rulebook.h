/* All that differs between the rule sets of Asteroids, and between their revisions, and what that
 * means for a crew. */
#pragma once

#include "games/asteroids/state.h"

typedef struct {
    double turn_rate; /* degrees a second */
    double ship_radius, speed_limit, bullet_speed;
    double drag;           /* the share of its speed that a ship loses in a second */
    int lives;             /* 0 for endless ships */
    int extra_life_points; /* for the first; 0 for no extra lives */
    int most_shots;        /* that a ship may have in flight */
    int first_wave;
    int ticks;  /* that the game lasts; 0 for no limit */
    bool waves; /* rocks split, enemies die, and one wave follows another */
    /* The multiplier, hyperspace, the kinds of rock, pick-ups, saucers and motherships,
     * and shooting their shots down. */
    bool extras;
} Rulebook;

const Rulebook *asteroids_rulebook(const Asteroids *field);

/* The time that a crew has to rescue a wreck. */
int asteroids_wreck_ticks(const Asteroids *field);

/* Whether a crew flies on with no lives left. */
bool asteroids_is_last_stand(const Asteroids *field);
