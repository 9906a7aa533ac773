/* The numbers that differ between the rule sets of Asteroids, and between their revisions.
 *
 * Replays depend on every rulebook, so none ever changes: new rules get a new one. A rulebook also
 * fixes each count that a random number is drawn below, so that a table can grow. */
#pragma once

#include <stdbool.h>

enum { ASTEROIDS_REVISION = 3 };

typedef enum { RULES_ARCADE, RULES_CLASSIC, RULES_TIMED, RULES_VOYAGE, RULES_COUNT } Rules;

/* The most enemies at once, under all rules but the Voyage's. */
enum { MAX_SAUCERS = 4 };

#define ARCADE_MAX_SPEED 0.4 /* below a bullet's, so that a ship never overtakes its own shot */
/* Half the field in a tick. On a field that wraps, a higher speed would look like going
 * backwards. */
#define ASTEROIDS_MAX_SPEED 50.0
#define BULLET_SPEED 0.6

typedef struct {
    double turn_rate; /* degrees a second */
    double ship_radius, max_speed, bullet_speed;
    double drag;           /* the share of its speed that a ship loses in a second */
    int lives;             /* 0 for endless ships */
    int extra_life_points; /* the score that earns the first extra life; 0 for no extra lives */
    int max_shots;         /* the most bullets that a ship may have in flight */
    int max_enemies;
    int dropped_kinds; /* how many kinds of pick-up, from the first, a gold rock may drop */
    int first_wave;
    int ticks;  /* the game's time limit; 0 for none */
    bool waves; /* rocks split, enemies die, and one wave follows another */
    /* The game has quick turns, the sight, the multiplier, special rocks and pick-ups. Except in a
     * voyage, it also has hyperspace, saucers and motherships, and shots can be shot down. */
    bool extras;
    bool piercing; /* a shot goes on through the rock that it hits */
} Rulebook;

extern const char *const ASTEROIDS_RULES_NAMES[RULES_COUNT + 1];

/* The revision in which each rule set last changed. New games and their boards have that one. */
extern const int ASTEROIDS_RULES_REVISIONS[RULES_COUNT];

/* Indexed by the rule set, and by the revision less one, up to the rule set's own revision. */
extern const Rulebook *const RULEBOOKS[RULES_COUNT][ASTEROIDS_REVISION];
