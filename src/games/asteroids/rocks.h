/* Rocks: where they come from, and what a hit does to each kind. */
#pragma once

#include "games/asteroids/state.h"

/* Nothing appears nearer to a ship than this. */
#define SPAWN_DISTANCE 0.3

/* An explosive rock destroys whatever has its centre this near to its own. */
#define BLAST_RADIUS 0.19

/* If the table is full, a stone of that size waits for room instead. */
void rocks_add(Asteroids *field, Body body, RockKind kind, RockSize size);

/* At a random place away from the ships, with the speed that the rules and the wave give it. */
void rocks_add_far(Asteroids *field, RockKind kind, RockSize size);

/* Its place, and the velocity that it has at present: none while rocks are frozen. */
Body rocks_body(const Asteroids *field, const Rock *rock);

/* Moves them, sets off those whose fuse has run out, and brings in those that wait for room. */
void rocks_advance(Asteroids *field);

/* Dents it, lights its fuse, or scores it for the seat and leaves its halves. */
void rocks_hit(Asteroids *field, int index, int seat);

/* On the field or waiting for room, up to ASTEROIDS_COUNTER_LIMIT. */
int rocks_remaining(const Asteroids *field);
