#include "games/asteroids/rulebook.h"

#include "engine/body.h"

#include <stddef.h>

const char *const ASTEROIDS_RULES_NAMES[] = {"arcade", "classic", "timed", "voyage", NULL};

const int ASTEROIDS_RULES_REVISIONS[] = {
    [RULES_ARCADE] = 2, [RULES_CLASSIC] = 3, [RULES_TIMED] = 2, [RULES_VOYAGE] = 3};

enum { ANY_NUMBER_OF_SHOTS = 64 }; /* more than a gun ever has in flight */

#define ARCADE_SHIP_RADIUS 0.028 /* smaller than the classic ship, to fit between split rocks */

#define CLASSIC_RULES                                                           \
    .turn_rate = 120, .ship_radius = 0.05, .max_speed = ASTEROIDS_MAX_SPEED,    \
    .bullet_speed = BULLET_SPEED, .lives = 1, .max_shots = ANY_NUMBER_OF_SHOTS, \
    .max_enemies = MAX_SAUCERS, .dropped_kinds = 3, .first_wave = 1

static const Rulebook CLASSIC_REVISION_1 = {CLASSIC_RULES};
static const Rulebook CLASSIC = {CLASSIC_RULES, .piercing = true};

static const Rulebook ARCADE_REVISION_1 = {
    .turn_rate = 120,
    .ship_radius = ARCADE_SHIP_RADIUS,
    .max_speed = ARCADE_MAX_SPEED,
    .bullet_speed = BULLET_SPEED,
    .lives = 3,
    .extra_life_points = 10000,
    .max_shots = ANY_NUMBER_OF_SHOTS,
    .max_enemies = MAX_SAUCERS,
    .dropped_kinds = 3,
    .first_wave = 1,
    .waves = true,
};

/* The numbers that revision 2's arcade and timed rules share. The turn rate keeps up with four
 * quick taps. A fast bullet needs less lead, which is hard to judge in cells. With drag, a tap of
 * thrust moves the ship a fixed distance and needs no opposite tap. A miss flies longer than a hit,
 * so the limit on shots slows spraying but not aiming. */
#define REVISION_2_RULES                                                                \
    .turn_rate = 450, .ship_radius = ARCADE_SHIP_RADIUS, .max_speed = ARCADE_MAX_SPEED, \
    .bullet_speed = 0.9, .drag = 0.6, .max_shots = 2, .max_enemies = MAX_SAUCERS,       \
    .dropped_kinds = 3, .waves = true, .extras = true

static const Rulebook ARCADE = {REVISION_2_RULES, .lives = 3, .extra_life_points = 20000,
                                .first_wave = 1};

/* A timed game starts at wave 3, so that three minutes are enough to meet a mothership. */
static const Rulebook TIMED = {REVISION_2_RULES, .first_wave = 3, .ticks = 180 * TICKS_PER_SECOND};

/* A ship has a hull in the place of lives. Its type and its upgrades give the gun's numbers. */
static const Rulebook VOYAGE = {
    .turn_rate = 450,
    .ship_radius = ARCADE_SHIP_RADIUS,
    .max_speed = 0.45,
    .drag = 0.6,
    .lives = 1,
    .max_shots = ANY_NUMBER_OF_SHOTS,
    .max_enemies = 16,
    .dropped_kinds = 3,
    .first_wave = 1,
    .waves = true,
    .extras = true,
};

const Rulebook *const RULEBOOKS[RULES_COUNT][ASTEROIDS_REVISION] = {
    [RULES_ARCADE] = {&ARCADE_REVISION_1, &ARCADE},
    [RULES_CLASSIC] = {&CLASSIC_REVISION_1, &CLASSIC_REVISION_1, &CLASSIC},
    [RULES_TIMED] = {&TIMED, &TIMED},
    [RULES_VOYAGE] = {&VOYAGE, &VOYAGE, &VOYAGE},
};
