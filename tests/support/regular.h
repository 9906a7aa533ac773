/* A model of a regular: a careful person who plays the daily, whatever its kind, by taps of the
 * keys.
 *
 * They fly a ball as support/careful.h does, shoot as bench/person.h does, and throw by the aiming
 * dots alone. They learn nothing from one try for the next, nor from a ghost. The daily's medals
 * are measured against this model, so it must never be tuned to meet a target. */
#pragma once

#include "bench/person.h"
#include "games/bounce/level.h"
#include "games/daily.h"
#include "play/session.h"
#include "support/careful.h"

enum { REGULAR_NO_KEY = -1, REGULAR_PICTURES = 6 };

typedef struct {
    DailyKind kind;
    Rng rng;
    CarefulPerson careful;
    double cruise, passing; /* the speeds that they dare on this try */
    double eagerness;       /* the chance that they use a boost which would help */
    int aims;               /* how many throws they look at before each one */
    Shot wanted;            /* the throw that they are setting up; its power is 0 if none */
    Person shooter;
    Picture pictures[REGULAR_PICTURES]; /* the latest, of which they have taken in the oldest */
    int glances;
    int explosive, fire_tick; /* the id of the rock that they wait to blow up, and until when */
} Regular;

/* Starts a try, or takes over one that is under way. The seed picks their speeds and rhythm. */
void regular_start(Regular *regular, DailyKind kind, const Session *session, uint64_t seed);

/* Returns the action to tap now, or REGULAR_NO_KEY, and sets `wait` to the ticks until they look
 * again. */
int regular_key(Regular *regular, const Session *session, int *wait);
