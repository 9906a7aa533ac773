/* Rocks: where they come from, and what a hit does to each kind. */
#pragma once

#include "games/asteroids/state.h"

/* No rock appears nearer to a ship than this. */
#define SPAWN_DISTANCE 0.3

/* An explosive rock destroys everything whose centre is within this distance of the rock's. */
#define BLAST_RADIUS 0.19

/* Adds a rock. If there are MAX_ROCKS already, a stone of that size waits for room instead. */
void rocks_add(Asteroids *field, Body body, RockKind kind, RockSize size);

/* Adds a rock at a random place away from the ships, with the speed that the rules and the wave
 * give. */
void rocks_add_far(Asteroids *field, RockKind kind, RockSize size);

/* Returns the rock's position and current velocity, which is zero while the rocks are frozen. */
static inline Body rocks_body(const Asteroids *field, const Rock *rock)
{
    return field->freeze_ticks > 0 || rock->arriving_ticks > 0 ? (Body){rock->body.pos}
                                                               : rock->body;
}

double rocks_radius(RockSize size);

/* Returns the most points that the rock and its pieces can give, before the multiplier. */
int rocks_most_points(const Rock *rock);

/* Moves the rocks, explodes one whose fuse has run out, and brings in those that wait for room. */
void rocks_advance(Asteroids *field);

/* Applies a hit by the seat, which damages iron, lights an explosive's fuse, or splits the rock and
 * scores. */
void rocks_hit(Asteroids *field, int index, int seat);

/* Counts the rocks that are on the field or waiting for room, up to ASTEROIDS_MAX_COUNT. */
int rocks_remaining(const Asteroids *field);
