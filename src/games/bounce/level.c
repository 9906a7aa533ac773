#include "games/bounce/level.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/assets.h"

#define FULL_POWER_SPEED 3.5 /* at the default gravity, twice the square's height straight up */

const Level LEVEL_DEFAULTS = {
    .physics = {.gravity = 3, .restitution = 0.8, .friction = 0.1},
    .start = {0.1, BALLISTIC_LOW},
    .par = 3,
};

const Field LEVEL_PAR_FIELDS[] = {INT_FIELD("par", Level, par, 1, LEVEL_MAX_PAR), {0}};
const Field LEVEL_PLACE_FIELDS[] = {
    VEC_FIELDS("coordinates", Vec, x, BALLISTIC_LOW, BALLISTIC_HIGH), {0}};
const Field LEVEL_POINT_FIELDS[] = {VEC_FIELDS("coordinates", Vec, x, 0, 1), {0}};
const Field LEVEL_GRAVITY_FIELDS[] = {REAL_FIELD("gravity", Physics, gravity, 0, LEVEL_MAX_GRAVITY),
                                      {0}};
const Field LEVEL_SHARE_FIELDS[] = {{"coefficient", FIELD_REAL, 0, 0, 1, NULL}, {0}};
const Field LEVEL_SHOT_FIELDS[] = {
    INT_FIELD("angle", Shot, angle, 0, 359),
    INT_FIELD("power", Shot, power, SHOT_POWER_STEP, SHOT_FULL_POWER),
    {0},
};

static const Record SCHEMA[] = {
    LEVEL_RECORDS(LevelFile),
    RECORD_LIST("solution", LEVEL_SHOT_FIELDS, LevelFile, solution, solution_count),
    {0},
};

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
        return reader_fail(&reader, "the ball starts on mine %d; expected it more than %g away",
                           mine + 1, LEVEL_MINE_REACH);
    return true;
}

void level_review(Source source, Warnings *warnings)
{
    LevelFile file;
    const Level *level = &file.level;
    Error ignored;
    if (!level_read(&file, source, &ignored))
        return;
    for (int i = 0; i < level->fuel_count; i++)
        if (collide_any(level->fuel[i], level->mines, level->mine_count,
                        LEVEL_MINE_REACH - LEVEL_FUEL_REACH) >= 0)
            warnings_add(warnings, source.name, reader_find_line(source, "fuel", i),
                         "this fuel is inside a mine, so the level cannot be cleared");
}

uint64_t level_hash(const Level *level, int revision)
{
    return schema_hash(SCHEMA, &(LevelFile){.level = *level}, revision);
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
