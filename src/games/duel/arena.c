#include "games/duel/arena.h"

#include "engine/collide.h"
#include "engine/rng.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

/* Another value would give other arenas for the same seeds, so this must never change. */
enum { TRIES_PER_PAIR = 200 };

const Vec ARENA_STARTS[SIDES] = {{0.015, 0.015}, {0.985, 0.015}};

const Field ARENA_POINT_FIELDS[] = {VEC_FIELDS("coordinates", Vec, x, 0, 1), {0}};

static const char *const VANISH_NAMES[] = {"last", "nearest", NULL};
const Field ARENA_VANISH_FIELDS[] = {CHOICE_FIELD("rule", Arena, vanish, VANISH_NAMES), {0}};

static const Field PLACE_FIELDS[] = {VEC_FIELDS("coordinates", BallStart, body.pos, 0.015, 0.985),
                                     {0}};
static const Field VELOCITY_FIELDS[] = {
    VEC_FIELDS("velocities", BallStart, body.vel, -MAX_START_SPEED, MAX_START_SPEED), {0}};
static const Field CARRIED_FIELDS[] = {INT_FIELD("the fuel", BallStart, fuel, 0, ARENA_CAPACITY),
                                       {0}};

#define LAYOUT_LINES                                                       \
    SCHEMA_LIST("fuel", ARENA_POINT_FIELDS, Arena, fuel, fuel_count),      \
        SCHEMA_LIST("mine", ARENA_POINT_FIELDS, Arena, mines, mine_count), \
        SCHEMA_LINE("vanish", ARENA_VANISH_FIELDS)

static const SchemaLine SCHEMA[] = {
    LAYOUT_LINES,
    SCHEMA_LINE_AT("red", PLACE_FIELDS, Arena, starts[RED], .since = 2),
    SCHEMA_LINE_AT("red-velocity", VELOCITY_FIELDS, Arena, starts[RED], .since = 2),
    SCHEMA_LINE_AT("red-fuel", CARRIED_FIELDS, Arena, starts[RED], .since = 2),
    SCHEMA_LINE_AT("blue", PLACE_FIELDS, Arena, starts[BLUE], .since = 2),
    SCHEMA_LINE_AT("blue-velocity", VELOCITY_FIELDS, Arena, starts[BLUE], .since = 2),
    SCHEMA_LINE_AT("blue-fuel", CARRIED_FIELDS, Arena, starts[BLUE], .since = 2),
    {0},
};

Body arena_start(const Arena *arena, int side)
{
    const Body start = arena->starts[side].body;
    return (Body){vec_is_zero(start.pos) ? ARENA_STARTS[side] : start.pos, start.vel};
}

static bool can_claim_pair(const Arena *arena, Vec spot)
{
    /* The objects placed so far are symmetric, so the spot's mirror image needs no test of its
     * own. */
    return fabs(spot.x - 0.5) > CLAIM_RADIUS && !collide_wall(spot, CLAIM_RADIUS) &&
           collide_any(spot, ARENA_STARTS, SIDES, CLAIM_RADIUS + BALL_RADIUS) < 0 &&
           collide_any(spot, arena->fuel, arena->fuel_count, 2 * CLAIM_RADIUS) < 0 &&
           collide_any(spot, arena->mines, arena->mine_count, 2 * CLAIM_RADIUS) < 0;
}

static bool place_pair(Arena *arena, Rng *rng, Vec *list, int *count)
{
    for (int i = 0; i < TRIES_PER_PAIR; i++) {
        const Vec spot = rng_point(rng, CLAIM_RADIUS, 1 - CLAIM_RADIUS);
        if (can_claim_pair(arena, spot)) {
            list[(*count)++] = spot;
            list[(*count)++] = vec(1 - spot.x, spot.y);
            return true;
        }
    }
    return false;
}

static bool place_all(Arena *arena, Rng *rng)
{
    *arena = (Arena){.fuel_count = 1};
    arena->fuel[0] = vec(0.5, rng_between(rng, CLAIM_RADIUS, 1 - CLAIM_RADIUS));
    while (arena->fuel_count < ARENA_FUEL)
        if (!place_pair(arena, rng, arena->fuel, &arena->fuel_count))
            return false;
    while (arena->mine_count < ARENA_MINES)
        if (!place_pair(arena, rng, arena->mines, &arena->mine_count))
            return false;
    return true;
}

void arena_generate(Arena *arena, uint64_t seed)
{
    Rng rng = {seed};
    while (!place_all(arena, &rng)) {
        /* The arena ran out of room, so start again. */
    }
}

bool arena_read(Arena *arena, Source source, Error *error)
{
    Reader reader;
    Arena read = {0};
    reader_start_typed(&reader, source, error);
    if (!reader_header(&reader, "arena", ARENA_FORMAT_VERSION, false) ||
        !schema_read_typed(SCHEMA, &read, &reader))
        return false;
    *arena = read;
    return true;
}

void arena_review(Source source, Warnings *warnings)
{
    static const char *const sides[SIDES] = {"red", "blue"};
    Arena arena;
    Error ignored;
    if (!arena_read(&arena, source, &ignored))
        return;
    const Vec starts[SIDES] = {arena_start(&arena, RED).pos, arena_start(&arena, BLUE).pos};
    if (arena.fuel_count == 0 && arena.starts[RED].fuel == arena.starts[BLUE].fuel)
        warnings_add(warnings, source.name, 0,
                     "the arena %s, so neither ball can lead and catch the "
                     "other; expected lines such as `fuel 0.5 0.6`",
                     arena.mine_count == 0 ? "is empty" : "has no fuel");
    if (vec_distance(starts[RED], starts[BLUE]) < 2 * BALL_RADIUS)
        warnings_add(warnings, source.name,
                     reader_find_line(source, sides[vec_is_zero(arena.starts[RED].body.pos)], 0),
                     "red and blue start in the same place");
    for (int i = 0; i < arena.mine_count; i++) {
        const int side = collide_any(arena.mines[i], starts, SIDES, MINE_RADIUS + BALL_RADIUS);
        if (side >= 0)
            warnings_add(warnings, source.name, reader_find_line(source, "mine", i),
                         "this mine is on %s's starting place, so %s crashes at once", sides[side],
                         sides[side]);
    }
    for (int i = 0; i < arena.fuel_count; i++)
        if (collide_any(arena.fuel[i], arena.mines, arena.mine_count, MINE_RADIUS - FUEL_RADIUS) >=
            0)
            warnings_add(warnings, source.name, reader_find_line(source, "fuel", i),
                         "this fuel is inside a mine, so no ball can take it");
}

void arena_write_generated(uint64_t seed, Buffer *out)
{
    /* A generated arena needs nothing of version 2, so it is written as version 1, which every
     * release opens. */
    static const SchemaLine version_1[] = {LAYOUT_LINES, {0}};
    Arena arena;
    arena_generate(&arena, seed);
    buffer_printf(out, "spaceballs-arena 1\n# seed %" PRIu64 "\n", seed);
    schema_write_typed(version_1, &arena, out);
}

void arena_remove(Vec *points, int *count, int index)
{
    assert(index >= 0 && index < *count);
    (*count)--;
    memmove(points + index, points + index + 1, (size_t)(*count - index) * sizeof *points);
}

static void set_defaults(void *arena)
{
    *(Arena *)arena = (Arena){.starts = {{{ARENA_STARTS[RED]}}, {{ARENA_STARTS[BLUE]}}}};
}

static const MapPart PARTS[] = {
    {"fuel",
     "◆",
     "whoever has more is the hunter",
     {SHAPE_GLYPH, ROLE_FUEL, .glyph = U'◆', .ascii_char = '*'}},
    {"mine", "×", "a ball that touches it loses", {SHAPE_SPHERE, ROLE_MINE, .radius = MINE_RADIUS}},
    {"red",
     "●",
     "where the player starts",
     {SHAPE_BALL, ROLE_RED, .radius = BALL_RADIUS, .glyph = U'●', .ascii_char = '@'}},
    {"blue",
     "○",
     "where the opponent starts",
     {SHAPE_BALL, ROLE_BLUE, .radius = BALL_RADIUS, .glyph = U'○', .ascii_char = 'O',
      .hollow = true}},
    {0},
};

static const MapSetting SETTINGS[] = {
    {"vanish", 0, 1, "mine to vanish", "after the fuel: the last placed, or the nearest the prey"},
    {"red-fuel", 0, 1, "red's fuel", "what red carries at the start"},
    {"red-velocity", 0, 0.05, "red's speed right", "red's velocity at the start"},
    {"red-velocity", 1, 0.05, "red's speed up", "red's velocity at the start"},
    {"blue-fuel", 0, 1, "blue's fuel", "what blue carries at the start"},
    {"blue-velocity", 0, 0.05, "blue's speed right", "blue's velocity at the start"},
    {"blue-velocity", 1, 0.05, "blue's speed up", "blue's velocity at the start"},
    {0},
};

const MapEditing ARENA_EDITING = {
    ARENA_FORMAT_VERSION, SCHEMA, sizeof(Arena), set_defaults, PARTS, SETTINGS, ROLE_FAINT};
