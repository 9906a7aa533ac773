#include "games/duel/time_trial.h"

#include "engine/angle.h"
#include "engine/burn.h"
#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/steer.h"
#include "games/course.h"
#include "games/duel/rules.h"

#include <assert.h>

/* A line between two points, or the box that has them as opposite corners. */
typedef struct {
    Vec from, to;
} Span;

/* Nine fuel. */

enum { ORDERS_FLOWN = 8 }; /* flying more orders finds a better run, but delays the start */

/* The rough model that ranks the orders in which to take the fuel: each leg is flown at MEAN_SPEED,
 * in world units a second, and a full reversal costs TURN_SECONDS. */
#define MEAN_SPEED 0.12
#define TURN_SECONDS 1.4

#define CRUISE_SPEED 0.25

/* The speeds at which to reach a fuel. Each leg is flown at all of them, because the best depends
 * on the turn that follows. */
static const double ARRIVAL_SPEEDS[] = {0.04, 0.08, 0.13};

typedef struct {
    int fuel[ARENA_FUEL];
    double seconds;
} FuelOrder;

typedef struct {
    const Arena *arena;
    FuelOrder best[ORDERS_FLOWN]; /* the quickest first */
    FuelOrder current;
} Search;

typedef struct {
    Duel duel;
    Vec targets[ARENA_FUEL];
    double arrivals[ARENA_FUEL];
} Flight;

/* Returns a number from 0, for a full reversal, to 1, for going straight on. */
static double straightness(Vec heading, Vec onward)
{
    return (1 + vec_dot(heading, onward)) / 2;
}

static void insert_order(Search *search)
{
    int place = ORDERS_FLOWN - 1;
    for (; place > 0 && search->best[place - 1].seconds > search->current.seconds; place--)
        search->best[place] = search->best[place - 1];
    search->best[place] = search->current;
}

/* Tries every order that begins with the first `depth` fuel of `search->current`. The recursion is
 * no deeper than the number of fuel. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void extend_order(Search *search, int depth, unsigned taken, Vec from, Vec heading,
                         double seconds)
{
    const Arena *arena = search->arena;
    const double min_leg_seconds = 2 * CLAIM_RADIUS / MEAN_SPEED;
    if (seconds + (arena->fuel_count - depth) * min_leg_seconds >=
        search->best[ORDERS_FLOWN - 1].seconds)
        return;
    if (depth == arena->fuel_count) {
        search->current.seconds = seconds;
        insert_order(search);
        return;
    }
    for (int i = 0; i < arena->fuel_count; i++) {
        if (taken >> i & 1)
            continue;
        const Vec leg = vec_sub(arena->fuel[i], from);
        const Vec onward = vec_unit(leg);
        const double turn = depth > 0 ? TURN_SECONDS * (1 - straightness(heading, onward)) : 0;
        search->current.fuel[depth] = i;
        extend_order(search, depth + 1, taken | 1U << i, arena->fuel[i], onward,
                     seconds + vec_length(leg) / MEAN_SPEED + turn);
    }
}

static Vec position(const Duel *duel)
{
    return duel->balls[RED].body.pos;
}

static Vec wish_for_leg(const Flight *flight, const Duel *duel, int leg)
{
    const Space space = duel_space(duel);
    return steer_to(&space, duel->balls[RED].body, flight->targets[leg],
                    (Pace){CRUISE_SPEED, flight->arrivals[leg]});
}

static bool is_left(const Duel *duel, Vec fuel)
{
    return collide_any(fuel, duel->arena.fuel, duel->arena.fuel_count, 0) >= 0;
}

/* Flies to the leg's fuel. Returns false if the ball has not taken it before the tick `limit`. */
static bool fly_leg(Flight *flight, int leg, int limit)
{
    Duel *duel = &flight->duel;
    const Space space = duel_space(duel);
    while (is_left(duel, flight->targets[leg])) {
        if (duel->tick >= limit || duel->ending != ENDING_NONE)
            return false;
        const Vec wish = wish_for_leg(flight, duel, leg);
        duel_step(duel, (Command[SIDES]){{guard_thrust(&space, duel->balls[RED].body, wish)}});
    }
    return duel->tick < limit;
}

/* Flies the order, keeping after each leg the quickest flight for each speed of arrival. Replaces
 * `best` if a whole flight is quicker. */
static void try_order(const Duel *start, const FuelOrder *order, Flight *best)
{
    Flight kept[2][COUNT_OF(ARRIVAL_SPEEDS)] = {{{*start}}};
    int count = 1;
    for (int leg = 0; leg < ARENA_FUEL; leg++) {
        const Flight *from = kept[leg % 2];
        Flight *to = kept[(leg + 1) % 2];
        int reached = 0;
        for (int speed = 0; speed < COUNT_OF(ARRIVAL_SPEEDS); speed++) {
            int limit = best->duel.tick;
            for (int i = 0; i < count; i++) {
                Flight flight = from[i];
                flight.targets[leg] = start->arena.fuel[order->fuel[leg]];
                flight.arrivals[leg] = ARRIVAL_SPEEDS[speed];
                if (fly_leg(&flight, leg, limit)) {
                    to[reached] = flight;
                    limit = flight.duel.tick;
                }
            }
            reached += limit < best->duel.tick;
        }
        count = reached;
    }
    for (int i = 0; i < count; i++)
        if (kept[ARENA_FUEL % 2][i].duel.tick < best->duel.tick)
            *best = kept[ARENA_FUEL % 2][i];
}

static Flight plan_nine_fuel(const Duel *duel)
{
    Search search = {&duel->arena};
    Flight best = {.duel.tick = DUEL_SOLO_TICKS};
    assert(duel->solo && duel->generated && duel->arena.fuel_count == ARENA_FUEL);
    for (int i = 0; i < ORDERS_FLOWN; i++)
        search.best[i].seconds = INFINITY;
    extend_order(&search, 0, 0, position(duel), vec(0, 0), 0);
    for (int i = 0; i < ORDERS_FLOWN; i++)
        try_order(duel, &search.best[i], &best);
    return best;
}

static Command fly_nine_fuel(void *memory, const void *state, int style)
{
    Flight *flight = memory;
    const Duel *duel = state;
    int leg = 0;
    (void)style;
    if (duel->tick == 0)
        *flight = plan_nine_fuel(duel);
    while (leg < ARENA_FUEL - 1 && !is_left(duel, flight->targets[leg]))
        leg++;
    return (Command){wish_for_leg(flight, duel, leg)};
}

/* Hairpins. The track winds through all nine cells of a bent grid. Each side that it crosses has a
 * gate, and every other side is a row of mines, so the gates can only be taken in order. */

enum { GRID = 3, CELLS = GRID * GRID, HAIRPIN_STYLES = 12 };

#define ROW_SPACING 0.115 /* at most, between the mines of a row: no ball can slip through */
#define ROW_INSET 0.055   /* from a wall to the nearest mine of a row */
#define STARTING_SPEED 0.1

typedef struct {
    int turns[GRID][GRID];           /* when the track comes to each cell, from 1; 0 if never */
    Vec corners[GRID + 1][GRID + 1]; /* of the cells */
    Vec gates[CELLS - 1];
    Vec first_cell;
} Track;

/* Walks from cell to cell at random. Returns whether the walk has come to all of them. */
static bool walk(Rng *rng, Track *track)
{
    static const int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int x = rng_below(rng, GRID);
    int y = rng_below(rng, GRID);
    *track = (Track){.first_cell = vec((x + 0.5) / GRID, (y + 0.5) / GRID)};
    for (int turn = 1; turn <= CELLS; turn++) {
        if (x < 0 || x >= GRID || y < 0 || y >= GRID || track->turns[x][y] != 0)
            return false;
        track->turns[x][y] = turn;
        const int *step = steps[rng_below(rng, COUNT_OF(steps))];
        x += step[0];
        y += step[1];
    }
    return true;
}

static double draw_grid_line(Rng *rng, int index)
{
    if (index == 0 || index == GRID)
        return index == 0 ? ROW_INSET : 1 - ROW_INSET;
    return (double)index / GRID + rng_between(rng, -0.035, 0.035);
}

/* Makes a gate or a row of mines of the side between two cells, which the track comes to at those
 * turns. The side begins at an inner corner, which has its own mine. */
static void add_side(Rng *rng, Track *track, int turn, int other_turn, Span side, Buffer *map)
{
    const Vec along = vec_sub(side.to, side.from);
    const bool ends_at_wall = collide_wall_distance(side.to) < 2 * ROW_INSET;
    const int gaps = 1 + (int)(vec_length(along) / ROW_SPACING);
    if (turn == other_turn + 1 || other_turn == turn + 1) {
        track->gates[int_min(turn, other_turn) - 1] =
            vec_step(side.from, along, rng_between(rng, 0.38, ends_at_wall ? 0.75 : 0.62));
        return;
    }
    for (int i = 1; i < gaps + ends_at_wall; i++)
        course_write(map, "\nmine", vec_step(side.from, along, (double)i / gaps));
}

static void lay_out_hairpins(Rng *rng, Buffer *map, void *memory)
{
    Track track;
    (void)memory;
    while (!walk(rng, &track)) {
    }
    buffer_put(map, "spaceballs-arena 2");
    for (int x = 0; x <= GRID; x++) {
        for (int y = 0; y <= GRID; y++) {
            track.corners[x][y].x = draw_grid_line(rng, x);
            track.corners[x][y].y = draw_grid_line(rng, y);
            if (x % GRID != 0 && y % GRID != 0)
                course_write(map, "\nmine", track.corners[x][y]);
        }
    }
    for (int line = 1; line < GRID; line++) {
        for (int cell = 0; cell < GRID; cell++) {
            const int inner = int_max(cell, 1);
            const int outer = cell == 0 ? 0 : cell + 1;
            add_side(rng, &track, track.turns[line - 1][cell], track.turns[line][cell],
                     (Span){track.corners[line][inner], track.corners[line][outer]}, map);
            add_side(rng, &track, track.turns[cell][line - 1], track.turns[cell][line],
                     (Span){track.corners[inner][line], track.corners[outer][line]}, map);
        }
    }
    for (int i = 0; i < COUNT_OF(track.gates); i++)
        course_write(map, "\nfuel", track.gates[i]);
    const Vec heading = vec_unit(vec_sub(track.gates[0], track.first_cell));
    course_write(map, "\nred", vec_step(track.first_cell, heading, -0.06));
    course_write(map, "\nred-velocity", vec_scale(heading, STARTING_SPEED));
}

/* Returns the wish for the first of the fuel, at a speed that allows for the turn to the second. */
static Vec fly_through(const Duel *duel, const Vec *fuel, int count, Pace straight, double turning)
{
    const Space space = duel_space(duel);
    const Body body = duel->balls[RED].body;
    const double share = count < 2 ? 1
                                   : straightness(vec_unit(vec_sub(fuel[0], body.pos)),
                                                  vec_unit(vec_sub(fuel[1], fuel[0])));
    return course_steer(
        &space, body, fuel[0],
        (Pace){straight.cruise, turning + (straight.arrival - turning) * share * share});
}

static Command fly_hairpins(void *memory, const void *state, int style)
{
    const Duel *duel = state;
    const int boldness = style / 3;
    (void)memory;
    return (Command){fly_through(duel, duel->arena.fuel, duel->arena.fuel_count,
                                 (Pace){CRUISE_SPEED, 0.12 + 0.025 * boldness},
                                 0.03 + 0.025 * (style % 3))};
}

/* The showdown. Few people can beat classic in a fair race, so five of the fuel are on red's side,
 * and classic's four lead it along the far wall first. */

enum { RED_FUEL = 5, SHOWDOWN_MINES = 6, SHOWDOWN_STYLES = 12, MAX_SPOT_TRIES = 200 };

#define STRIKING_DISTANCE 0.12 /* from here on, the planner thrusts straight for the catch */

/* Returns a place within the box that is far enough from the others, unless there is no room. */
static Vec draw_spot(Rng *rng, Span box, const Vec *others, int count, double spacing)
{
    Vec spot = {0};
    for (int i = 0;
         i == 0 || (i < MAX_SPOT_TRIES && collide_any(spot, others, count, spacing) >= 0); i++) {
        spot.x = rng_between(rng, box.from.x, box.to.x);
        spot.y = rng_between(rng, box.from.y, box.to.y);
    }
    return spot;
}

static void lay_out_showdown(Rng *rng, Buffer *map, void *memory)
{
    static const struct {
        const char *words;
        int count;
        Span box;
        double spacing;
    } parts[] = {
        {"\nblue", 1, {{0.95, 0.03}, {0.97, 0.05}}},
        {"\nfuel", 1, {{0.78, 0.12}, {0.92, 0.2}}},
        {"\nfuel", 1, {{0.78, 0.36}, {0.92, 0.44}}},
        {"\nfuel", 1, {{0.78, 0.6}, {0.92, 0.68}}},
        {"\nfuel", 1, {{0.78, 0.84}, {0.92, 0.92}}},
        {"\nred", 1, {{0.05, 0.05}, {0.15, 0.15}}},
        {"\nfuel", RED_FUEL, {{0.08, 0.1}, {0.4, 0.58}}, 0.16},
        {"\nmine", SHOWDOWN_MINES / 2, {{0.5, 0.12}, {0.88, 0.6}}, 2 * CLAIM_RADIUS},
        {"\nmine", SHOWDOWN_MINES / 2, {{0.15, 0.65}, {0.8, 0.88}}, 2 * CLAIM_RADIUS},
    };
    const Vec turn = angle_direction(90 * rng_below(rng, 4));
    const double mirror = rng_below(rng, 2) ? 1 : -1;
    Vec spots[SIDES + ARENA_FUEL + SHOWDOWN_MINES];
    int count = 0;
    (void)memory;
    buffer_put(map, "spaceballs-arena 2");
    for (int part = 0; part < COUNT_OF(parts); part++) {
        for (int i = 0; i < parts[part].count; i++, count++) {
            spots[count] = draw_spot(rng, parts[part].box, spots, count, parts[part].spacing);
            const Vec offset = vec(mirror * (spots[count].x - 0.5), spots[count].y - 0.5);
            course_write(map, parts[part].words, vec_add(vec(0.5, 0.5), vec_rotate(offset, turn)));
        }
    }
}

static Vec hunt(const Duel *duel, double arrival)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[RED].body;
    const Body prey = duel->balls[BLUE].body;
    const Body relative = {own.pos, vec_sub(own.vel, prey.vel)};
    if (!collide_circles(own.pos, prey.pos, STRIKING_DISTANCE) ||
        collide_path_distance(own.pos, prey.pos, space.mines, space.mine_count) <
            space_mine_reach(&space))
        return course_steer(&space, own, steer_lead(&space, own, prey),
                            (Pace){CRUISE_SPEED, arrival});
    return burn_towards(relative, prey.pos,
                        (int)burn_ticks_to(&space, relative, prey.pos, BALL_RADIUS))
        .direction;
}

static Command fly_showdown(void *memory, const void *state, int style)
{
    const Duel *duel = state;
    const Body own = duel->balls[RED].body;
    const int boldness = style / 3;
    Arena left = duel->arena;
    Vec route[2] = {vec_step(own.pos, own.vel, 0.4 * (style % 3))};
    int count = 0;
    (void)memory;
    if (duel_race_decided(duel))
        return (Command){hunt(duel, 0.08 + 0.03 * boldness)};
    for (; count < COUNT_OF(route) && left.fuel_count > 0; count++) {
        const int nearest = collide_nearest(route[0], left.fuel, left.fuel_count);
        route[count] = left.fuel[nearest];
        arena_remove(left.fuel, &left.fuel_count, nearest);
    }
    return (Command){fly_through(duel, route, count, (Pace){CRUISE_SPEED, 0.1 + 0.02 * boldness},
                                 0.04 + 0.015 * boldness)};
}

static int checkpoints(const void *state)
{
    return ((const Duel *)state)->balls[RED].fuel;
}

static void recall(const void *state, Setup *setup, Buffer *map)
{
    const Duel *duel = state;
    (void)map;
    setup->seed = duel->seed;
    setup->rounds = duel->round_limit;
    setup->first_to = duel->first_to;
}

static const DailyCourse COURSES[] = {
    {"nine-fuel", NULL, fly_nine_fuel, 1, sizeof(Flight)},
    {"hairpins", lay_out_hairpins, fly_hairpins, HAIRPIN_STYLES},
    {"showdown", lay_out_showdown, fly_showdown, SHOWDOWN_STYLES},
};

const GameTimeTrial DUEL_TIME_TRIAL = {COURSES, checkpoints, recall};
