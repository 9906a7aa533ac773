/* Where the fuel and the mines are: generated from a seed, or read from a file. */
#pragma once

#include "engine/body.h"
#include "text/error.h"
#include "text/schema.h"

enum { ARENA_CAPACITY = 64, ARENA_FUEL = 9, ARENA_MINES = 12, ARENA_FORMAT_VERSION = 2 };

#define BALL_RADIUS 0.01
#define FUEL_RADIUS 0.01
#define MINE_RADIUS 0.05
#define CLAIM_RADIUS 0.075 /* round each generated object; no two of these circles touch */

typedef enum { RED, BLUE, SIDES } Side;

/* Which mine goes, every three seconds, once the fuel is gone. */
typedef enum { VANISH_LAST, VANISH_NEAREST } Vanish;

/* How a ball begins a round. Left zero, it is at rest in its corner, with no fuel. */
typedef struct {
    Body body;
    int fuel;
} Start;

typedef struct {
    Vec fuel[ARENA_CAPACITY];
    Vec mines[ARENA_CAPACITY];
    int fuel_count, mine_count;
    Vanish vanish;
    Start starts[SIDES];
} Arena;

#define START_TOP_SPEED 0.5 /* on each axis */

extern const Vec ARENA_STARTS[SIDES];
extern const Field ARENA_POINT_FIELDS[];
extern const Field ARENA_VANISH_FIELDS[];

Body arena_start(const Arena *arena, int side);

void arena_generate(Arena *arena, uint64_t seed);
bool arena_read(Arena *arena, Source source, Error *error);
void arena_review(Source source, Warnings *warnings);

/* The whole file of the arena that the seed gives. */
void arena_write_generated(uint64_t seed, Buffer *out);

/* Removes one point from a list, keeping the order of the others. */
void arena_remove(Vec *points, int *count, int index);
