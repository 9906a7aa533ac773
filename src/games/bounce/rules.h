/* The state of Bounce, and its tick. */
#pragma once

#include "games/bounce/level.h"
#include "games/seats.h"

#define BOUNCE_SANDBOX_NAME "sandbox"

enum {
    BOUNCE_THROW = BUTTON_FIRST_FREE,     /* the thrust is the ball's new velocity */
    BOUNCE_HOLD = BUTTON_FIRST_FREE << 1, /* sandbox only: the thrust is its new place */
    BOUNCE_RESTART = BUTTON_FIRST_FREE << 2,
    BOUNCE_PREVIOUS = BUTTON_FIRST_FREE << 3,
    BOUNCE_NEXT = BUTTON_FIRST_FREE << 4,
    BOUNCE_LESS_GRAVITY = BUTTON_FIRST_FREE << 5, /* from here on, sandbox only */
    BOUNCE_MORE_GRAVITY = BUTTON_FIRST_FREE << 6,
    BOUNCE_LESS_RESTITUTION = BUTTON_FIRST_FREE << 7,
    BOUNCE_MORE_RESTITUTION = BUTTON_FIRST_FREE << 8,
    BOUNCE_LESS_FRICTION = BUTTON_FIRST_FREE << 9,
    BOUNCE_MORE_FRICTION = BUTTON_FIRST_FREE << 10,
};

enum {
    BOUNCE_THROW_TICKS = 1200, /* in a level, a ball that has not settled by then is put back */
    BOUNCE_MAX_THROWS = 9999,
    BOUNCE_MAX_TALLY = 999999,
    BOUNCE_SAME_LEVEL = -1,
};

#define BOUNCE_THROW_SPEED 6.0 /* at most */
#define BOUNCE_TOP_SPEED 20.0  /* on each axis; only playing with gravity can pump it up so far */

/* Why the ball was put back. */
typedef enum { MISHAP_NONE, MISHAP_MINE, MISHAP_TIMEOUT } Mishap;

/* What has happened since the level began, for missions and effects. No rule reads it. */
typedef struct {
    int impacts[SURFACE_BUMPER + 1]; /* on each Surface, of those that are hard enough to see */
    int mines;
    int haul, best_haul; /* the fuel taken by the last throw, and the most by any one */
} BounceTally;

typedef struct {
    Level level;
    char name[SCHEMA_TEXT_SIZE];
    int number; /* of a built-in level, from 1; else 0 */
    Body ball;
    bool flying;     /* otherwise it stays where it is, even in the air */
    Vec throw_start; /* where the last throw began */
    int throw_ticks;
    int throws;
    uint64_t taken; /* a bit for each fuel */
    Mishap mishap;
    BounceTally tally;
} Bounce;

extern const Record BOUNCE_SCHEMA[];

/* `number` counts the built-in levels from 1, and is 0 for any other. */
void bounce_open(Bounce *bounce, const Level *level, const char *name, int number);
void bounce_open_sandbox(Bounce *bounce);

/* The tick within one level. It ignores the buttons that leave for another. */
void bounce_step(Bounce *bounce, Command command);

/* The number of the level that the command leaves for, 0 for the sandbox, or BOUNCE_SAME_LEVEL.
 * The sandbox and the `count` built-in levels form a ring; a player's own level is not in it. */
int bounce_level_wanted(const Bounce *bounce, Command command, int count);

bool bounce_is_sandbox(const Bounce *bounce);
bool bounce_is_own_level(const Bounce *bounce);
bool bounce_has_taken(const Bounce *bounce, int fuel);
int bounce_fuel_left(const Bounce *bounce);
bool bounce_cleared(const Bounce *bounce);
