/* Rocks: where they come from, and what a hit does to them. */
#pragma once

#include "games/asteroids/state.h"

enum { CLASSIC_ROCKS = 8 };

/* Nothing appears nearer to the ship than this. */
#define SPAWN_DISTANCE 0.3

void rocks_add_wave(Asteroids *field);

/* Moves them, and brings in those that wait for room. */
void rocks_advance(Asteroids *field);

int rocks_points(RockSize size);

/* Scores the rock and removes it, leaving its halves if it splits. */
void rocks_break(Asteroids *field, int index);

/* Whether none is left, on the field or waiting for room. */
bool rocks_cleared(const Asteroids *field);
