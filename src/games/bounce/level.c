#include "games/bounce/level.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/assets.h"

#define FULL_POWER_SPEED                                                    \
    3.5 /* at the default gravity, enough to rise twice the square's height \
         */

const Level LEVEL_DEFAULTS = {
    .physics = {.gravity = 3, .restitution = 0.8, .friction = 0.1},
    .start = {0.1, BALLISTIC_LOW},
    .par = 3,
    .preview = LEVEL_DEFAULT_PREVIEW,
};

const char *const LEVEL_SURFACE_NAMES[] = {"platform", "ice", "spring", "glue", "bumper"};

const Field LEVEL_PAR_FIELDS[] = {INT_FIELD("par", Level, par, 1, LEVEL_MAX_PAR), {0}};
const Field LEVEL_PLACE_FIELDS[] = {
    VEC_FIELDS("coordinates", Vec, x, BALLISTIC_LOW, BALLISTIC_HIGH), {0}};
const Field LEVEL_POINT_FIELDS[] = {VEC_FIELDS("coordinates", Vec, x, 0, 1), {0}};
const Field LEVEL_GRAVITY_FIELDS[] = {REAL_FIELD("gravity", Physics, gravity, 0, LEVEL_MAX_GRAVITY),
                                      {0}};
const Field LEVEL_SHARE_FIELDS[] = {{"coefficient", FIELD_REAL, 0, 0, 1, NULL}, {0}};
const Field LEVEL_PLATFORM_FIELDS[] = {
    VEC_FIELDS("coordinates", Platform, from, 0, 1),
    VEC_FIELDS("coordinates", Platform, to, 0, 1),
    {0},
};
const Field LEVEL_PREVIEW_FIELDS[] = {
    {"seconds", FIELD_REAL, 0, 0, LEVEL_MAX_PREVIEW, .older = LEVEL_DEFAULT_PREVIEW}, {0}};

static const Field SHOT_FIELDS[] = {
    INT_FIELD("angle", Shot, angle, 0, 359),
    INT_FIELD("power", Shot, power, SHOT_POWER_STEP, SHOT_FULL_POWER),
    {0},
};

static const SchemaLine SCHEMA[] = {
    LEVEL_LINES(LevelFile, 2),
    SCHEMA_LIST("solution", SHOT_FIELDS, LevelFile, solution, solution_count),
    {0},
};

/* Reports a fault in the `index`th line with that keyword, after the whole file is read. Returns
 * false. */
static bool refuse(Source source, const char *keyword, int index, const char *cause, Error *error)
{
    return error_set(error, "%s:%d: this `%s` %s", source.name,
                     reader_find_line(source, keyword, index), keyword, cause);
}

static bool check_terrain(const Level *level, Source source, Error *error)
{
    const Terrain *terrain = &level->terrain;
    for (Surface surface = SURFACE_PLAIN; surface <= SURFACE_BUMPER; surface++) {
        const char *keyword = LEVEL_SURFACE_NAMES[surface];
        for (int i = 0; surface != SURFACE_BUMPER && i < terrain_count(terrain, surface); i++) {
            const Platform platform = terrain->platforms[surface][i];
            if (vec_distance(platform.from, platform.to) < TERRAIN_MIN_LENGTH)
                return refuse(source, keyword, i,
                              "has no length; expected two different ends, as X1 Y1 X2 Y2", error);
        }
        const int in_the_way = terrain_overlap(terrain, surface, level->start);
        if (in_the_way >= 0)
            return refuse(source, keyword, in_the_way,
                          "cuts through the ball at its start; expected its edge 0.02 from the "
                          "ball's centre",
                          error);
    }
    return true;
}

bool level_read(LevelFile *file, Source source, Error *error)
{
    const Level *level = &file->level;
    Reader reader;
    *file = (LevelFile){.level = LEVEL_DEFAULTS};
    reader_start_typed(&reader, source, error);
    if (!reader_header(&reader, "level", LEVEL_FORMAT_VERSION, false) ||
        !schema_read_typed(SCHEMA, file, &reader))
        return false;
    if (level->fuel_count == 0)
        return reader_fail(&reader, "the level has no fuel; expected a line `fuel X Y`");
    const int mine = collide_any(level->start, level->mines, level->mine_count, LEVEL_MINE_REACH);
    if (mine >= 0)
        return error_set(error, "%s:%d: the ball starts on mine %d; expected it more than %g away",
                         source.name, reader_find_line(source, "mine", mine), mine + 1,
                         LEVEL_MINE_REACH);
    return check_terrain(level, source, error);
}

/* Returns "mine" or "bumper" if the fuel is out of reach inside one, and otherwise NULL. */
static const char *enclosing_obstacle(const Level *level, Vec fuel)
{
    const Terrain *terrain = &level->terrain;
    if (collide_any(fuel, level->mines, level->mine_count, LEVEL_MINE_REACH - LEVEL_FUEL_REACH) >=
        0)
        return "mine";
    if (collide_any(fuel, terrain->bumpers, terrain->bumper_count,
                    TERRAIN_BUMPER_REACH - LEVEL_FUEL_REACH) >= 0)
        return "bumper";
    return NULL;
}

void level_review(Source source, Warnings *warnings)
{
    LevelFile file;
    Error ignored;
    if (!level_read(&file, source, &ignored))
        return;
    for (int i = 0; i < file.level.fuel_count; i++) {
        const char *place = enclosing_obstacle(&file.level, file.level.fuel[i]);
        if (place)
            warnings_add(warnings, source.name, reader_find_line(source, "fuel", i),
                         "this fuel is inside a %s, so the level cannot be cleared", place);
    }
}

uint64_t level_hash(const Level *level)
{
    /* Scores are stored under this hash, so a level that format 1 could hold must keep revision 1's
     * hash. */
    const bool old = terrain_is_empty(&level->terrain) && level->preview == LEVEL_DEFAULT_PREVIEW;
    return schema_hash(SCHEMA, &(LevelFile){.level = *level}, old ? 1 : 2);
}

int level_par(Source source)
{
    LevelFile file;
    Error ignored;
    return level_read(&file, source, &ignored) ? file.level.par : 0;
}

int level_built_in_count(void)
{
    int count = 0;
    while (assets_at(LEVEL_FOLDER, count))
        count++;
    return count;
}

Vec level_shot_velocity(Shot shot)
{
    return vec_scale(angle_direction(shot.angle), FULL_POWER_SPEED * shot.power / SHOT_FULL_POWER);
}
