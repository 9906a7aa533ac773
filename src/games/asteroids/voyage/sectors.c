#include "games/asteroids/voyage/sectors.h"

#include "engine/angle.h"

enum { PLACING_TRIES = 200, BAR_SAMPLES = 16 };

#define START_SPACING 0.09
#define START_ROOM 0.08 /* kept free round each place at which a ship may start */
#define BOSS_ROOM 0.09
#define BUMPER_RADIUS 0.045
#define PLATFORM_RADIUS 0.01
#define STAR_RADIUS 0.04
#define WIND_STRENGTH 0.025

Vec sectors_start(const Asteroids *field, int seat)
{
    return vec(0.5 + START_SPACING * (seat - field->partner_count / 2.0),
               sectors_type(field)->start_y);
}

/* The room for a whole crew is kept, so that the layout is the same for any number of ships. */
static bool fits(const Asteroids *field, const Obstacle *obstacle)
{
    const double y = sectors_type(field)->start_y;
    const double half = START_SPACING * (MAX_SHIPS - 1) / 2;
    const Obstacle starts = {{0.5 - half, y}, {0.5 + half, y}, START_ROOM};
    for (int i = 0; i <= BAR_SAMPLES; i++) {
        const Vec point = vec_step(obstacle->from, vec_sub(obstacle->to, obstacle->from),
                                   (double)i / BAR_SAMPLES);
        /* The margin covers the part of a bar between two samples. */
        if (asteroids_clearance(field, point) < obstacle->radius + SECTOR_MIN_GAP + 0.002 ||
            obstacle_distance(&starts, point) < obstacle->radius)
            return false;
    }
    return obstacle_distance(obstacle, BOSS_PLACE) >= BOSS_ROOM &&
           field->sector.obstacle_count < MAX_OBSTACLES;
}

static bool place(Asteroids *field, Obstacle obstacle)
{
    if (!fits(field, &obstacle))
        return false;
    field->sector.obstacles[field->sector.obstacle_count++] = obstacle;
    return true;
}

static Obstacle circle(ObstacleKind kind, Vec centre, double radius)
{
    return (Obstacle){centre, centre, radius, (int)kind};
}

/* Places an obstacle and its image through the middle of the field, or neither. */
static void place_pair(Asteroids *field, Obstacle obstacle)
{
    const Obstacle image = {vec_sub(vec(1, 1), obstacle.from), vec_sub(vec(1, 1), obstacle.to),
                            obstacle.radius, obstacle.kind};
    if (place(field, obstacle) && !place(field, image))
        field->sector.obstacle_count--;
}

static void scatter_circles(Asteroids *field, Rng *rng, ObstacleKind kind, double radius, int count)
{
    for (int i = 0; i < PLACING_TRIES && field->sector.obstacle_count < count; i++)
        place_pair(field, circle(kind, rng_point(rng, 0.14, 0.86), radius));
}

static void generate_stream(Asteroids *field, Rng *rng)
{
    field->sector.wind = vec_scale(angle_direction(45.0 * rng_below(rng, 8)), WIND_STRENGTH);
}

static void generate_minefield(Asteroids *field, Rng *rng)
{
    scatter_circles(field, rng, OBSTACLE_MINE, SECTOR_MINE_RADIUS, 10);
}

static void generate_moat(Asteroids *field, Rng *rng)
{
    const int count = 10;
    const double first = rng_between(rng, 0, 360.0 / count);
    const double radius = rng_between(rng, 0.3, 0.34);
    for (int i = 0; i < count; i++) {
        const Vec centre =
            vec_step(vec(0.5, 0.5), angle_direction(first + 360.0 * i / count), radius);
        place(field, circle(OBSTACLE_MINE, centre, SECTOR_MINE_RADIUS));
    }
}

static void generate_sun(Asteroids *field, Rng *rng)
{
    place(field, circle(OBSTACLE_STAR, rng_point(rng, 0.45, 0.58), STAR_RADIUS));
}

static void generate_binary(Asteroids *field, Rng *rng)
{
    const Vec way = angle_direction(rng_between(rng, -30, 30));
    place_pair(field,
               circle(OBSTACLE_STAR, vec_step(vec(0.5, 0.5), way, rng_between(rng, 0.3, 0.35)),
                      STAR_RADIUS));
}

static void generate_pinball(Asteroids *field, Rng *rng)
{
    scatter_circles(field, rng, OBSTACLE_BUMPER, BUMPER_RADIUS, 6);
}

/* Platforms lie level, upright or on a diagonal, which are the slopes that cells draw cleanly. */
static void generate_ruins(Asteroids *field, Rng *rng)
{
    for (int i = 0; i < PLACING_TRIES && field->sector.obstacle_count < 6; i++) {
        const Vec middle = rng_point(rng, 0.15, 0.85);
        const Vec way = angle_direction(45.0 * rng_below(rng, 4));
        const double half = rng_between(rng, 0.06, 0.1);
        place_pair(field, (Obstacle){vec_step(middle, way, -half), vec_step(middle, way, half),
                                     PLATFORM_RADIUS, OBSTACLE_PLATFORM});
    }
}

/* Each boss has two sectors, so that even the last route is a choice. */
// clang-format off
const SectorType SECTOR_TYPES[] = {
    {"drift", "Open space, thick with rocks. Fly off one edge to come back at the other.",
     "queen", .rocks = 3, .start_y = 0.5},
    {"stream", "Open space. A steady wind carries you and the rocks along.",
     "queen", .rocks = 2, .start_y = 0.5, generate_stream},
    {"cage", "Four bare walls. The guard keeps you off them, but nothing guards an enemy.",
     "bull", .walled = true, .rocks = 2, .start_y = 0.5},
    {"mirrors", "Every shot bounces off the walls once: yours, and theirs.",
     "bull", .walled = true, .mirrored = true, .rocks = 1, .start_y = 0.5},
    {"minefield", "Walls, and scattered mines. Shoot one, and it blows up whatever is near.",
     "sapper", .walled = true, .rocks = 1, .start_y = 0.5, generate_minefield},
    {"moat", "A ring of mines shelters you, until enemies blunder into it.",
     "sapper", .walled = true, .rocks = 1, .start_y = 0.5, generate_moat},
    {"sun", "Open space round a star, which pulls ships and rocks, bends shots, and burns.",
     "maw", .rocks = 2, .start_y = 0.14, generate_sun},
    {"binary", "Open space with two stars. Only between them is it calm.",
     "maw", .rocks = 2, .start_y = 0.5, generate_binary},
    {"pinball", "Walls and bumpers. Rocks and shots rebound from the bumpers.",
     "beacon", .walled = true, .rocks = 2, .start_y = 0.5, generate_pinball},
    {"ruins", "Open space with broken walls, which stop beams and turn shots aside.",
     "beacon", .rocks = 2, .start_y = 0.5, generate_ruins},
    {0},
};

const Prize PRIZES[] = {
    {"nothing", "The voyage begins here."},
    {"dock", "Mends 3 hull.", .mending = 3},
    {"shipyard", "The hull gains a point for good.", .mending = 1, .hull = 1},
    {"cache", "An extra upgrade, but larger groups.", .drafts = 1, .group_size = 1},
    {"bounty", "Mends 1 hull, and points count double.", .mending = 1, .score_percent = 100},
    {0},
};

const Hardship HARDSHIPS[] = {
    {"The usual voyage. Beating a boss mends 1 hull.", .mending = 1},
    {"Enemy shots fly faster.", .shot_speed_percent = 20},
    {"There are more rocks, and less time to spare in the first waves.", .rocks = 1,
     .waves_ahead = 4},
    {"Groups of enemies come sooner.", .group_gap_percent = -15},
    {"Enemies are tougher.", .armour_percent = 12},
    {"Beating a boss mends nothing.", .mending = -1},
    {"Enemies attack more often.", .rest_percent = -20},
    {"Bosses have escorts.", .boss_escorts = 2},
    {"Groups are larger.", .group_size = 1},
    {"The hull has one point less.", .hull = -1},
};
// clang-format on

Hardship sectors_hardship(const Asteroids *field)
{
    Hardship sum = {0};
    for (const Hardship *level = HARDSHIPS; level <= HARDSHIPS + field->voyage.difficulty; level++)
        sum = (Hardship){level->about,
                         sum.shot_speed_percent + level->shot_speed_percent,
                         sum.armour_percent + level->armour_percent,
                         sum.rest_percent + level->rest_percent,
                         sum.group_gap_percent + level->group_gap_percent,
                         sum.rocks + level->rocks,
                         sum.hull + level->hull,
                         sum.group_size + level->group_size,
                         sum.mending + level->mending,
                         sum.boss_escorts + level->boss_escorts,
                         sum.waves_ahead + level->waves_ahead};
    return sum;
}

Rng sectors_generator(const Asteroids *field, const char *purpose, int number)
{
    Rng mixer = {rng_hash(field->seed, purpose) + (uint64_t)number};
    return (Rng){rng_next(&mixer)};
}

void sectors_generate(Asteroids *field)
{
    const SectorType *type = sectors_type(field);
    Rng rng = sectors_generator(field, type->name, 0);
    field->sector = (Sector){type->walled, type->mirrored};
    if (type->generate)
        type->generate(field, &rng);
}
