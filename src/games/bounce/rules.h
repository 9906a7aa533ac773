/* The state of Bounce, and its tick. */
#pragma once

#include "games/bounce/level.h"
#include "games/seats.h"

#define BOUNCE_SANDBOX_NAME "sandbox"

enum {
    BOUNCE_THROW = BUTTON_FIRST_FREE, /* the command's thrust is the ball's new velocity */
    /* Sandbox only: the command's thrust is the ball's new position. */
    BOUNCE_HOLD = BUTTON_FIRST_FREE << 1,
    BOUNCE_RESTART = BUTTON_FIRST_FREE << 2,
    BOUNCE_PREVIOUS = BUTTON_FIRST_FREE << 3,
    BOUNCE_NEXT = BUTTON_FIRST_FREE << 4,
    /* This button and the rest work only in the sandbox. */
    BOUNCE_LESS_GRAVITY = BUTTON_FIRST_FREE << 5,
    BOUNCE_MORE_GRAVITY = BUTTON_FIRST_FREE << 6,
    BOUNCE_LESS_RESTITUTION = BUTTON_FIRST_FREE << 7,
    BOUNCE_MORE_RESTITUTION = BUTTON_FIRST_FREE << 8,
    BOUNCE_LESS_FRICTION = BUTTON_FIRST_FREE << 9,
    BOUNCE_MORE_FRICTION = BUTTON_FIRST_FREE << 10,
};

enum {
    /* In a level, a ball that still moves after this long is put back. */
    BOUNCE_MAX_THROW_TICKS = 1200,
    BOUNCE_MAX_THROWS = 9999,
    BOUNCE_MAX_TALLY = 999999,
    BOUNCE_SAME_LEVEL = -1,
};

#define BOUNCE_MAX_THROW_SPEED 6.0 /* the greatest speed of a throw */
/* The limit on each axis, which only changing the gravity in flight can reach. */
#define BOUNCE_MAX_SPEED 20.0

/* Why the ball was put back. */
typedef enum { PUT_BACK_NONE, PUT_BACK_MINE, PUT_BACK_TIMEOUT } PutBackCause;

/* Totals since the level began, for missions and effects. No rule reads them. */
typedef struct {
    int impacts[SURFACE_BUMPER + 1]; /* the impacts on each Surface that were hard enough to see */
    int mines;
    /* The fuel taken by the last throw, and the most taken by any throw. */
    int throw_fuel, best_throw_fuel;
} BounceTally;

typedef struct {
    Level level;
    char name[SCHEMA_TEXT_SIZE];
    int number; /* a built-in level's number, from 1; 0 for any other level */
    Body ball;
    bool flying;     /* if false, the ball stays where it is, even in the air */
    Vec throw_start; /* where the last throw began */
    int throw_ticks;
    int throws;
    uint64_t taken; /* a bit for each fuel that has been taken */
    PutBackCause put_back_cause;
    BounceTally tally;
} Bounce;

extern const SchemaLine BOUNCE_SCHEMA[];

/* Starts a level. `number` counts the built-in levels from 1, and is 0 for any other. */
void bounce_open(Bounce *bounce, const Level *level, const char *name, int number);
void bounce_open_sandbox(Bounce *bounce);

/* Plays one tick within a level. It ignores the buttons that change to another level. Returns
 * the number of arcs that the ball has flown, which is a measure of the work done. */
int bounce_step(Bounce *bounce, Command command);

/* Returns the number of the level that the command changes to, 0 for the sandbox, or
 * BOUNCE_SAME_LEVEL. The sandbox and the `count` built-in levels form a ring, which excludes a
 * player's own level. */
int bounce_level_wanted(const Bounce *bounce, Command command, int count);

bool bounce_is_sandbox(const Bounce *bounce);
bool bounce_is_own_level(const Bounce *bounce);
bool bounce_has_taken(const Bounce *bounce, int fuel);
int bounce_fuel_left(const Bounce *bounce);
bool bounce_cleared(const Bounce *bounce);

/* The step of rules revision 1, which old replays need. Its commands for the next and the previous
 * level choose from a fixed list of twelve levels.
 *
 * Replays of format 1 hold those commands but not the levels that they led to, so the list must
 * never change. Live play does not use the list: the game's `next_setup` handles such a command
 * first, and opens a level of data/levels/, which the replay records. */
void bounce_step_revision_1(Bounce *bounce, Command command);
