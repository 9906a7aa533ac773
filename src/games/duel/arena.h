/* The duel's arena: where the fuel, the mines and the balls start, generated from a seed or read
 * from a file. */
#pragma once

#include "engine/body.h"
#include "games/maps.h"

enum { ARENA_CAPACITY = 64, ARENA_FUEL = 9, ARENA_MINES = 12, ARENA_FORMAT_VERSION = 2 };

#define BALL_RADIUS 0.01
#define FUEL_RADIUS 0.01
#define MINE_RADIUS 0.05
/* The free circle round each generated object; no two such circles touch. */
#define CLAIM_RADIUS 0.075

typedef enum { RED, BLUE, SIDES } Side;

/* Which mine vanishes, every three seconds, once the fuel is gone: the last in the list, or the
 * nearest to the hunted ball. */
typedef enum { VANISH_LAST, VANISH_NEAREST } Vanish;

/* How a ball begins a round. All zeros mean at rest in its corner, with no fuel. */
typedef struct {
    Body body;
    int fuel;
} BallStart;

typedef struct {
    Vec fuel[ARENA_CAPACITY];
    Vec mines[ARENA_CAPACITY];
    int fuel_count, mine_count;
    Vanish vanish;
    BallStart starts[SIDES];
} Arena;

#define MAX_START_SPEED 0.5 /* the limit on each component of a starting velocity */

extern const Vec ARENA_STARTS[SIDES];
extern const Field ARENA_POINT_FIELDS[];
extern const Field ARENA_VANISH_FIELDS[];

extern const MapEditing ARENA_EDITING;

Body arena_start(const Arena *arena, int side);

void arena_generate(Arena *arena, uint64_t seed);
bool arena_read(Arena *arena, Source source, Error *error);
/* Warns of what is legal but probably a mistake, such as a mine on a starting place. */
void arena_review(Source source, Warnings *warnings);

/* Writes the arena that the seed generates, as a complete arena file. */
void arena_write_generated(uint64_t seed, Buffer *out);

/* Removes one point from a list, keeping the order of the others. */
void arena_remove(Vec *points, int *count, int index);
