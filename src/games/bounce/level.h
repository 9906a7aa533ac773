/* A Bounce level and its file. A level with no fuel is the sandbox, which has no file. */
#pragma once

#include "engine/ballistics.h"
#include "text/schema.h"
#include "text/warnings.h"

#define LEVEL_FOLDER "levels"

enum { LEVEL_FORMAT_VERSION = 1, LEVEL_CAPACITY = 64, LEVEL_MAX_PAR = 99 };

#define LEVEL_MAX_GRAVITY 10.0
#define LEVEL_MINE_RADIUS 0.05

/* The distances between centres at which the ball touches. */
#define LEVEL_FUEL_REACH (BALLISTIC_RADIUS + 0.02)
#define LEVEL_MINE_REACH (BALLISTIC_RADIUS + LEVEL_MINE_RADIUS)

typedef struct {
    Physics physics;
    Vec start;
    int par;
    Vec fuel[LEVEL_CAPACITY];
    Vec mines[LEVEL_CAPACITY];
    int fuel_count, mine_count;
} Level;

/* A throw as the panel shows it, and the steps in which the keys change it. */
typedef struct {
    int angle; /* degrees anticlockwise from the right */
    int power; /* percent */
} Shot;

enum { SHOT_ANGLE_STEP = 3, SHOT_POWER_STEP = 2, SHOT_FULL_POWER = 100 };

typedef struct {
    Level level;
    Shot solution[LEVEL_MAX_PAR]; /* the author's proof that par can be made; play ignores it */
    int solution_count;
} LevelFile;

extern const Level LEVEL_DEFAULTS;

extern const Field LEVEL_PAR_FIELDS[], LEVEL_PLACE_FIELDS[], LEVEL_POINT_FIELDS[],
    LEVEL_GRAVITY_FIELDS[], LEVEL_SHARE_FIELDS[], LEVEL_SHOT_FIELDS[];

/* The lines of a level, for the schema of any struct with a member `level`. */
// clang-format off
#define LEVEL_RECORDS(Type) \
    RECORD_AT("par", LEVEL_PAR_FIELDS, Type, level), \
    RECORD_AT("start", LEVEL_PLACE_FIELDS, Type, level.start), \
    RECORD_AT("gravity", LEVEL_GRAVITY_FIELDS, Type, level.physics), \
    RECORD_AT("restitution", LEVEL_SHARE_FIELDS, Type, level.physics.restitution), \
    RECORD_AT("friction", LEVEL_SHARE_FIELDS, Type, level.physics.friction), \
    RECORD_LIST("fuel", LEVEL_POINT_FIELDS, Type, level.fuel, level.fuel_count), \
    RECORD_LIST("mine", LEVEL_POINT_FIELDS, Type, level.mines, level.mine_count)
// clang-format on

bool level_read(LevelFile *file, Source source, Error *error);
void level_review(Source source, Warnings *warnings);

/* Of what is played: comments, spelling and the solution do not count. */
uint64_t level_hash(const Level *level, int revision);

int level_built_in_count(void);

Vec level_shot_velocity(Shot shot);
