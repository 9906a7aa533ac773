/* A model of a careful person, on a fuel run or in a duel. They take the shortest way as the eye
 * judges it, without the planner, and steer with eight directions at under four keys a second.
 *
 * The daily's medals and the ladder are measured against this model, so it must never be tuned to
 * meet a target. */
#pragma once

#include "engine/rng.h"
#include "games/duel/controls.h"

typedef struct CarefulPerson CarefulPerson;

/* Something that a person has learnt about one opponent. It may change their route, or set the
 * thrust that they want and return true. */
typedef bool (*Lesson)(CarefulPerson *person, const Duel *duel, int side, Vec *wish);

struct CarefulPerson {
    Vec route[ARENA_CAPACITY];
    int route_count;
    int fuel_seen;          /* in a duel, the fuel that was left when they chose the route */
    double cruise, passing; /* the speeds that they dare on this try */
    Rng rng;
    Lesson lesson; /* NULL in the model itself */
};

/* Starts a try. The seed picks the person's speeds and rhythm. */
CarefulPerson careful_start(const Duel *duel, uint64_t seed);

/* Returns the key to tap now on a fuel run, and sets `wait` to the ticks until the person looks
 * again. */
SteeringAction careful_key(CarefulPerson *person, const Duel *duel, int *wait);

/* Does for a duel what careful_key() does for a fuel run. The person takes the shortest way through
 * as many fuel as win the race, gives up a fuel that the opponent plainly reaches first, and
 * chooses again whenever a fuel goes. With the race won they aim ahead of the other ball. They
 * sidestep a hunter that comes at them, and keep away from it once the race is lost. */
SteeringAction careful_duel_key(CarefulPerson *person, const Duel *duel, int side, int *wait);

/* The functions below are the person's skills, for lessons to use. */

/* Chooses the shortest way through enough of the fuel of `open` to win the race. */
void careful_choose_route(CarefulPerson *person, const Duel *duel, int side, Arena open);

/* Returns the thrust towards the route's next fuel. The sharper the turn there, the slower the
 * person arrives. */
Vec careful_follow_route(const CarefulPerson *person, const Duel *duel, int side);

/* Returns the thrust towards a point, by way of the gap in any wall of mines. */
Vec careful_head_for(const CarefulPerson *person, const Duel *duel, int side, Vec target,
                     double arrival);
