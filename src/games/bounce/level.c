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

const SchemaLine LEVEL_SCHEMA[] = {
    LEVEL_LINES(LevelFile, 2),
    SCHEMA_LIST("solution", SHOT_FIELDS, LevelFile, solution, solution_count),
    {0},
};

static void find_terrain_faults(const Level *level, Source source, Warnings *faults)
{
    const Terrain *terrain = &level->terrain;
    for (Surface surface = SURFACE_PLAIN; surface <= SURFACE_BUMPER; surface++) {
        const char *keyword = LEVEL_SURFACE_NAMES[surface];
        for (int i = 0; surface != SURFACE_BUMPER && i < terrain_count(terrain, surface); i++) {
            const Platform platform = terrain->platforms[surface][i];
            if (vec_distance(platform.from, platform.to) < TERRAIN_MIN_LENGTH)
                warnings_add(faults, source.name, reader_find_line(source, keyword, i),
                             "this `%s` has no length; expected two different ends, as X1 Y1 X2 Y2",
                             keyword);
        }
        const int in_the_way = terrain_overlap(terrain, surface, level->start);
        if (in_the_way >= 0)
            warnings_add(faults, source.name, reader_find_line(source, keyword, in_the_way),
                         "this `%s` cuts through the ball at its start; expected its edge 0.02 "
                         "from the ball's centre",
                         keyword);
    }
}

void level_find_faults(const Level *level, Source source, Warnings *faults)
{
    const int mine = collide_any(level->start, level->mines, level->mine_count, LEVEL_MINE_REACH);
    if (level->fuel_count == 0) /* the search for a fuel's line stops at the last line */
        warnings_add(faults, source.name,
                     source.name ? int_max(1, reader_find_line(source, "fuel", 0)) : 0,
                     "the level has no fuel; expected a line `fuel X Y`");
    if (mine >= 0)
        warnings_add(faults, source.name, reader_find_line(source, "mine", mine),
                     "the ball starts on mine %d; expected it more than %g away", mine + 1,
                     LEVEL_MINE_REACH);
    find_terrain_faults(level, source, faults);
}

bool level_read_lines(LevelFile *file, Source source, Error *error)
{
    Reader reader;
    *file = (LevelFile){.level = LEVEL_DEFAULTS};
    reader_start_typed(&reader, source, error);
    return reader_header(&reader, "level", LEVEL_FORMAT_VERSION, false) &&
           schema_read_typed(LEVEL_SCHEMA, file, &reader);
}

bool level_read(LevelFile *file, Source source, Error *error)
{
    Warnings faults;
    faults.count = 0; /* the rest is large, and is written before it is read */
    if (!level_read_lines(file, source, error))
        return false;
    level_find_faults(&file->level, source, &faults);
    return faults.count == 0 || error_set(error, "%s", faults.first[0].message);
}

uint64_t level_hash(const Level *level)
{
    /* Scores are stored under this hash, so a level that format 1 could hold must keep revision 1's
     * hash. */
    const bool old = terrain_is_empty(&level->terrain) && level->preview == LEVEL_DEFAULT_PREVIEW;
    return schema_hash(LEVEL_SCHEMA, &(LevelFile){.level = *level}, old ? 1 : 2);
}

int level_par(Source source)
{
    LevelFile file;
    Error ignored;
    return level_read(&file, source, &ignored) ? file.level.par : 0;
}

int level_built_in_count(void)
{
    return assets_count(LEVEL_FOLDER);
}

Vec level_shot_velocity(Shot shot)
{
    return vec_scale(angle_direction(shot.angle), FULL_POWER_SPEED * shot.power / SHOT_FULL_POWER);
}
