#include "games/bounce/editing.h"

#include "engine/collide.h"
#include "games/bounce/solution.h"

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

static void review_solution(const LevelFile *file, Source source, Warnings *warnings)
{
    const int line = reader_find_line(source, BOUNCE_SOLUTIONS.keyword, 0);
    Error why;
    const int throws = BOUNCE_SOLUTIONS.play((Source){NULL, source.text, source.size}, NULL, &why);
    if (throws == 0)
        warnings_add(warnings, source.name, line, "the stored throws fail: %s", why.message);
    else if (throws > file->level.par)
        warnings_add(warnings, source.name, line,
                     "the solution takes %d throws, which is more than par; expected at most %d",
                     throws, file->level.par);
}

void level_review(Source source, Warnings *warnings)
{
    LevelFile file;
    Error ignored;
    if (!level_read_lines(&file, source, &ignored))
        return;
    const int before = warnings ? warnings->count : 0;
    level_find_faults(&file.level, source, warnings);
    for (int i = 0; i < file.level.fuel_count; i++) {
        const char *place = enclosing_obstacle(&file.level, file.level.fuel[i]);
        if (place)
            warnings_add(warnings, source.name, reader_find_line(source, "fuel", i),
                         "this fuel is inside a %s, so the level cannot be cleared", place);
    }
    if (file.solution_count > 0 && warnings && warnings->count == before)
        review_solution(&file, source, warnings);
}

static void set_defaults(void *file)
{
    *(LevelFile *)file = (LevelFile){.level = LEVEL_DEFAULTS};
}

static const MapPart PARTS[] = {
    {"fuel",
     "◆",
     "the ball must take it all",
     {SHAPE_GLYPH, ROLE_FUEL, .glyph = U'◆', .ascii_char = '*'}},
    {"mine", "×", "costs a throw", {SHAPE_SPHERE, ROLE_MINE, .radius = LEVEL_MINE_RADIUS}},
    {"platform", "/", "a floor, a wall or a ramp", {SHAPE_PLATFORM, ROLE_ROCK}},
    {"ice", "═", "a platform with no friction", {SHAPE_ICE, ROLE_BLUE}},
    {"spring", "Z", "a platform that gives speed back", {SHAPE_SPRING, ROLE_WARNING}},
    {"glue", "%", "a platform that holds the ball", {SHAPE_GLUE, ROLE_ACCENT}},
    {"bumper",
     "○",
     "kicks the ball away",
     {SHAPE_BUMPER, ROLE_WARNING, .radius = TERRAIN_BUMPER_RADIUS}},
    {"start",
     "●",
     "where the ball begins",
     {SHAPE_BALL, ROLE_RED, .radius = BALLISTIC_RADIUS, .glyph = U'●', .ascii_char = '@',
      .badge = BADGE_OWN}},
    {0},
};

static const MapSetting SETTINGS[] = {
    {"par", 0, 1, "par", "the throws that win the star; set when you finish"},
    {"gravity", 0, 0.25, "gravity", "3 is usual, and 0 is outer space"},
    {"restitution", 0, 0.05, "bounce", "the share of its speed that a bounce leaves"},
    {"friction", 0, 0.05, "friction", "how quickly a rolling ball stops"},
    {"preview", 0, 0.05, "aiming dots", "the seconds of a throw that the player is shown"},
    {0},
};

const MapEditing LEVEL_EDITING = {LEVEL_FORMAT_VERSION, LEVEL_SCHEMA, sizeof(LevelFile),
                                  set_defaults,         PARTS,        SETTINGS,
                                  ROLE_ACCENT};
