/* The enemies of the arcade, classic and timed rules. Replays depend on all of this, so it is held
 * still.
 *
 * The sentry is the classic rules' enemy. It drifts, follows and fires at the nearest ship in its
 * range, and flees when hit.
 *
 * A saucer circles the nearest ship and fires at it. The mothership holds its course and fires fans
 * of shots. Both are in the mode ENEMY_FOLLOWING only while they are about to fire, as a
 * warning. */
#pragma once

#include "games/asteroids/state.h"

#define ENEMY_RADIUS 0.0375
#define ENEMY_SPEED 0.15
#define SENTRY_RANGE 0.25 /* the radius within which a sentry follows and fires */
#define MOTHERSHIP_RADIUS 0.095

enum {
    ENEMY_RELOAD_TICKS = 130,
    SAUCER_FIRST_RELOAD_TICKS = 300,
    SAUCER_STAGGER_TICKS = 65, /* between the first shots of saucers that arrive together */
    ENEMY_MAX_RELOAD_TICKS = SAUCER_FIRST_RELOAD_TICKS + MAX_SAUCERS * SAUCER_STAGGER_TICKS,
    ENEMY_FLEE_TICKS = 300,
    ENEMY_ARMOUR = 2, /* the hits that destroy a sentry, under arcade rules */
    MOTHERSHIP_MAX_ARMOUR = 32,
    WAVES_PER_MOTHERSHIP = 5,
};

/* The numbers of a sentry. The Voyage's follower is a sentry with other numbers. */
typedef struct {
    double speed, shot_speed;
    int warning_ticks, reload_ticks;
    Bullet shot; /* all but its body */
} SentryHabit;

/* Returns a sentry at a random place from which it senses no ship. */
Enemy sentry_new(Asteroids *field);

/* Returns a saucer or a mothership that waits before its first shot, to give the player time to
 * react. */
Enemy saucer_new(const Asteroids *field, int kind, Body body);

/* Returns a saucer or a mothership that comes in from an edge, far from the ships. */
Enemy saucer_arriving(Asteroids *field, int kind);

/* Returns the number of hits that destroy an undamaged enemy of these rules in this wave. */
int saucer_armour(const Asteroids *field, const Enemy *enemy);

void sentry_follow(Asteroids *field, Enemy *sentry, const SentryHabit *habit);

/* Makes a sentry flee from the seat's ship. */
void sentry_flee(Asteroids *field, Enemy *sentry, int seat);

/* These are the `act` and the `struck` of each kind's row in ENEMY_TYPES. */
void sentry_act(Asteroids *field, Enemy *sentry);
void saucer_act(Asteroids *field, Enemy *saucer);
void mothership_act(Asteroids *field, Enemy *mothership);
void sentry_struck(Asteroids *field, Enemy *sentry, int seat);
void saucer_struck(Asteroids *field, Enemy *saucer, int seat);
void mothership_struck(Asteroids *field, Enemy *mothership, int seat);
