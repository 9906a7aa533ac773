/* A Bounce level and its file. A level with no fuel is the sandbox, which has no file. */
#pragma once

#include "engine/terrain.h"
#include "text/error.h"
#include "text/schema.h"

#define LEVEL_FOLDER "levels"

enum { LEVEL_FORMAT_VERSION = 2, LEVEL_CAPACITY = 64, LEVEL_MAX_PAR = 99 };

#define LEVEL_MAX_GRAVITY 10.0
#define LEVEL_DEFAULT_PREVIEW 0.45
#define LEVEL_MAX_PREVIEW 2.0
#define LEVEL_MINE_RADIUS 0.05

/* The distances between centres at which the ball touches a fuel and a mine. */
#define LEVEL_FUEL_REACH (BALLISTIC_RADIUS + 0.02)
#define LEVEL_MINE_REACH (BALLISTIC_RADIUS + LEVEL_MINE_RADIUS)

typedef struct {
    Physics physics;
    Vec start;
    int par;
    Vec fuel[LEVEL_CAPACITY];
    Vec mines[LEVEL_CAPACITY];
    int fuel_count, mine_count;
    Terrain terrain;
    double preview; /* the seconds of a throw that the aiming dots show */
} Level;

/* A throw, in the units that the panel shows. */
typedef struct {
    int angle; /* degrees anticlockwise from the right */
    int power; /* percent of full power */
} Shot;

enum { SHOT_ANGLE_STEP = 3, SHOT_POWER_STEP = 2, SHOT_FULL_POWER = 100 };

typedef struct {
    Level level;
    Shot solution[LEVEL_MAX_PAR]; /* the author's proof that par can be made; play ignores it */
    int solution_count;
} LevelFile;

extern const Level LEVEL_DEFAULTS;
extern const SchemaLine LEVEL_SCHEMA[]; /* of a LevelFile */

/* The keyword for each Surface, which is also its name in the legend. */
extern const char *const LEVEL_SURFACE_NAMES[];

extern const Field LEVEL_PAR_FIELDS[], LEVEL_PLACE_FIELDS[], LEVEL_POINT_FIELDS[],
    LEVEL_GRAVITY_FIELDS[], LEVEL_SHARE_FIELDS[], LEVEL_PLATFORM_FIELDS[], LEVEL_PREVIEW_FIELDS[];

/* The lines of a level, for the schema of any struct with a member `level`. `terrain_since` is the
 * version of that struct's format that added platforms. */
// clang-format off
#define LEVEL_PLATFORM_LIST(keyword, surface, Type, version) \
    SCHEMA_LIST(keyword, LEVEL_PLATFORM_FIELDS, Type, level.terrain.platforms[surface], \
                level.terrain.platform_counts[surface], .since = (version), .hashed_from = 2)
#define LEVEL_LINES(Type, terrain_since) \
    SCHEMA_LINE_AT("par", LEVEL_PAR_FIELDS, Type, level), \
    SCHEMA_LINE_AT("start", LEVEL_PLACE_FIELDS, Type, level.start), \
    SCHEMA_LINE_AT("gravity", LEVEL_GRAVITY_FIELDS, Type, level.physics), \
    SCHEMA_LINE_AT("restitution", LEVEL_SHARE_FIELDS, Type, level.physics.restitution), \
    SCHEMA_LINE_AT("friction", LEVEL_SHARE_FIELDS, Type, level.physics.friction), \
    SCHEMA_LIST("fuel", LEVEL_POINT_FIELDS, Type, level.fuel, level.fuel_count), \
    SCHEMA_LIST("mine", LEVEL_POINT_FIELDS, Type, level.mines, level.mine_count), \
    LEVEL_PLATFORM_LIST("platform", SURFACE_PLAIN, Type, terrain_since), \
    LEVEL_PLATFORM_LIST("ice", SURFACE_ICY, Type, terrain_since), \
    LEVEL_PLATFORM_LIST("spring", SURFACE_SPRINGY, Type, terrain_since), \
    LEVEL_PLATFORM_LIST("glue", SURFACE_STICKY, Type, terrain_since), \
    SCHEMA_LIST("bumper", LEVEL_POINT_FIELDS, Type, level.terrain.bumpers, \
                level.terrain.bumper_count, .since = (terrain_since), .hashed_from = 2), \
    SCHEMA_LINE_AT("preview", LEVEL_PREVIEW_FIELDS, Type, level.preview, .since = (terrain_since), \
              .hashed_from = 2)
// clang-format on

bool level_read(LevelFile *file, Source source, Error *error);

/* The two halves of level_read(). The second finds what keeps a level from being played, although
 * each of its lines reads. */
bool level_read_lines(LevelFile *file, Source source, Error *error);
void level_find_faults(const Level *level, Source source, Warnings *faults);

/* Hashes what affects play. Comments, spelling and the solution do not count. */
uint64_t level_hash(const Level *level);

/* Returns the par of a level file, or 0 if the file does not read. */
int level_par(Source source);

int level_built_in_count(void);

Vec level_shot_velocity(Shot shot);
