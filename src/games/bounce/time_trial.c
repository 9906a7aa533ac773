#include "games/bounce/time_trial.h"

#include "engine/collide.h"
#include "engine/flight.h"
#include "games/assets.h"
#include "games/bounce/rules.h"
#include "games/course.h"

/* A course is made backwards: the throws come first, and the fuel is then put on their way. */
enum { THROWS = 3, FUEL_PER_THROW = 3, LEDGES = 3, MAX_TRIES = 60 };

enum { MINES = 4 }; /* with fewer, one hard throw repeated sometimes clears a course by luck */

enum {
    MAX_THROW_TICKS = 300, /* a longer flight is dull to wait for */
    /* A throw's fuel lies in this part of its flight, so that the aiming dots reach only some. */
    FIRST_FUEL_TICK = 12,
    LAST_FUEL_TICK = 110,
};

#define PREVIEW_SECONDS 0.8
#define FUEL_SPACING 0.17
#define MINE_CLEARANCE 0.12 /* from the planner's way; less would punish a slip of one tap */

static const Physics PHYSICS = {.gravity = 3, .restitution = 0.42, .friction = 0.3};

typedef struct {
    Terrain terrain;
    Vec fuel[THROWS * FUEL_PER_THROW];
    int fuel_count;
    Vec way[THROWS * MAX_THROW_TICKS + 1]; /* the ball's place after each tick, from the start */
    int way_count;
} Layout;

/* The planner's memory. */
typedef struct {
    Shot shots[THROWS];
} Plan;

/* Puts a ledge in each third of the width, at three heights in a random order. */
static void add_ledges(Rng *rng, Terrain *terrain, Buffer *map)
{
    static const Surface surfaces[] = {SURFACE_PLAIN, SURFACE_PLAIN, SURFACE_ICY, SURFACE_STICKY};
    const int first_height = rng_below(rng, LEDGES);
    const int stride = 1 + rng_below(rng, LEDGES - 1);
    for (int i = 0; i < LEDGES; i++) {
        const int height = (first_height + i * stride) % LEDGES;
        const Vec middle =
            vec_add(vec(0.19 + 0.31 * i, 0.24 + 0.21 * height), rng_point(rng, -0.05, 0.05));
        const Surface surface = surfaces[rng_below(rng, COUNT_OF(surfaces))];
        const double length = rng_between(rng, 0.14, 0.24);
        const double slope = surface == SURFACE_ICY ? rng_between(rng, -0.3, 0.3) : 0;
        const Platform ledge = {vec_step(middle, vec(1, slope), -length / 2),
                                vec_step(middle, vec(1, slope), length / 2)};
        terrain->platforms[surface][terrain->platform_counts[surface]++] = ledge;
        buffer_put(map, "\n");
        course_write(map, LEVEL_SURFACE_NAMES[surface], ledge.from);
        course_write(map, "", ledge.to);
    }
}

/* Adds a throw's flight to the way. Returns whether the ball comes to rest in time. */
static bool add_flight(Layout *layout, Shot shot)
{
    Body ball = {layout->way[layout->way_count - 1], level_shot_velocity(shot)};
    for (int tick = 0; tick < MAX_THROW_TICKS; tick++) {
        Flight flight = {&layout->terrain, &PHYSICS, ball, TICK_SECONDS};
        flight_finish(&flight);
        ball = flight.ball;
        layout->way[layout->way_count++] = ball.pos;
        if (flight.at_rest)
            return true;
    }
    return false;
}

/* Whether a fuel here would stand apart from the others, and off the way before `first`. */
static bool is_free(const Layout *layout, Vec spot, int first)
{
    return collide_wall_distance(spot) > 0.06 &&
           collide_any(spot, layout->fuel, layout->fuel_count, FUEL_SPACING) < 0 &&
           collide_any(spot, layout->way, first, 1.2 * LEVEL_FUEL_REACH) < 0;
}

/* Puts fuel along the flight that begins at `first`. Returns whether there is room for it all. */
static bool add_fuel(Rng *rng, Layout *layout, int first)
{
    const int wanted = layout->fuel_count + FUEL_PER_THROW;
    const int last = int_min(first + LAST_FUEL_TICK, layout->way_count);
    for (int tick = first + FIRST_FUEL_TICK + rng_below(rng, 10);
         tick < last && layout->fuel_count < wanted; tick += 2) {
        if (is_free(layout, layout->way[tick], first)) {
            layout->fuel[layout->fuel_count++] = layout->way[tick];
            tick += 6 + rng_below(rng, 20);
        }
    }
    return layout->fuel_count == wanted;
}

/* Tries random throws until one has room for its fuel. If none has, the course is a throw short,
 * and the daily lays out another. */
static Shot add_throw(Rng *rng, Layout *layout)
{
    const int first = layout->way_count;
    const int fuel_count = layout->fuel_count;
    Shot shot = {0};
    for (int i = 0; i < MAX_TRIES; i++) {
        shot.angle = SHOT_ANGLE_STEP * (10 + rng_below(rng, 41)); /* from 30 to 150 degrees */
        shot.power = SHOT_POWER_STEP * (22 + rng_below(rng, 21)); /* from 44 to 84 percent */
        if (add_flight(layout, shot) && add_fuel(rng, layout, first))
            break;
        layout->way_count = first;
        layout->fuel_count = fuel_count;
    }
    return shot;
}

static void add_mines(Rng *rng, const Layout *layout, Buffer *map)
{
    Vec mines[MINES];
    for (int i = 0, count = 0; i < MAX_TRIES && count < MINES; i++) {
        const Vec spot = rng_point(rng, 0.12, 0.88);
        bool clear = collide_any(spot, layout->way, layout->way_count, MINE_CLEARANCE) < 0 &&
                     collide_any(spot, mines, count, FUEL_SPACING) < 0;
        for (Surface surface = SURFACE_PLAIN; surface < SURFACE_BUMPER; surface++)
            for (int ledge = 0; ledge < terrain_count(&layout->terrain, surface); ledge++)
                clear = clear && !collide_path(layout->terrain.platforms[surface][ledge].from,
                                               layout->terrain.platforms[surface][ledge].to, spot,
                                               LEVEL_MINE_REACH + BALLISTIC_RADIUS);
        if (clear)
            course_write(map, "\nmine", mines[count++] = spot);
    }
}

static void lay_out(Rng *rng, Buffer *map, void *memory)
{
    Plan *plan = memory;
    Layout layout = {.way = {{rng_between(rng, 0.1, 0.9), BALLISTIC_LOW}}, .way_count = 1};
    buffer_printf(map, "spaceballs-level 2\npar %d\ngravity %g\nrestitution %g\nfriction %g\n",
                  THROWS, PHYSICS.gravity, PHYSICS.restitution, PHYSICS.friction);
    buffer_printf(map, "preview %g", PREVIEW_SECONDS);
    course_write(map, "\nstart", layout.way[0]);
    add_ledges(rng, &layout.terrain, map);
    for (int i = 0; i < THROWS; i++)
        plan->shots[i] = add_throw(rng, &layout);
    for (int i = 0; i < layout.fuel_count; i++)
        course_write(map, "\nfuel", layout.fuel[i]);
    add_mines(rng, &layout, map);
}

static Command fly(void *memory, const void *state, int style)
{
    const Plan *plan = memory;
    const Bounce *bounce = state;
    (void)style;
    if (bounce->flying || bounce->throws >= THROWS)
        return (Command){0};
    return (Command){level_shot_velocity(plan->shots[bounce->throws]), .buttons = BOUNCE_THROW};
}

static int checkpoints(const void *state)
{
    return ((const Bounce *)state)->level.fuel_count - bounce_fuel_left(state);
}

static int spent(const void *state)
{
    return ((const Bounce *)state)->throws;
}

static int turn_ticks(const void *state)
{
    const Bounce *bounce = state;
    return bounce->flying ? bounce->throw_ticks : -1;
}

/* A level is compared with the built-in one of its name, since a save may be older than that. */
static void recall(const void *state, Setup *setup, Buffer *map)
{
    static const SchemaLine lines[] = {LEVEL_LINES(Bounce, 0), {0}};
    const Bounce *bounce = state;
    const Source *built_in = assets_at(LEVEL_FOLDER, assets_find(LEVEL_FOLDER, bounce->name));
    LevelFile file;
    Error ignored;
    if (built_in && level_read(&file, *built_in, &ignored) &&
        level_hash(&file.level) == level_hash(&bounce->level)) {
        setup->map = built_in;
    } else if (!bounce_is_sandbox(bounce)) {
        buffer_printf(map, "spaceballs-level %d\n", LEVEL_FORMAT_VERSION);
        schema_write_typed(lines, bounce, map);
    }
}

static const DailyCourse COURSES[] = {{"golf", lay_out, fly, 1, sizeof(Plan)}};

const GameTimeTrial BOUNCE_TIME_TRIAL = {COURSES, checkpoints, recall, spent, turn_ticks};
