#include "games/duel/rules.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "games/setup.h"

const char *const DUEL_ENDING_NAMES[] = {"none", "catch",   "wall",    "mine", "both",
                                         "time", "forfeit", "cleared", NULL};
const char *const DUEL_SIDE_NAMES[] = {"red", "blue", NULL};

static const Field CLOCK_FIELDS[] = {
    INT_FIELD("tick", Duel, tick, 0, DUEL_SOLO_TICKS),
    CHOICE_FIELD("ending", Duel, ending, DUEL_ENDING_NAMES),
    {0},
};

static const Field SERIES_FIELDS[] = {
    WHOLE_FIELD("seed", Duel, seed),
    INT_FIELD("round", Duel, round, 1, SETUP_MAX_ROUNDS),
    INT_FIELD("round limit", Duel, round_limit, 0, SETUP_MAX_ROUNDS),
    SWITCH_FIELD("generated", Duel, generated),
    INT_FIELD("rounds to win", Duel, first_to, 0, SETUP_MAX_ROUNDS, .since = 3),
    SWITCH_FIELD("solo", Duel, solo, .since = 3),
    {0},
};

static const Field BALL_FIELDS[] = {
    VEC_FIELDS("coordinates", Ball, body.pos, -0.1, 1.1),
    VEC_FIELDS("velocities", Ball, body.vel, -2, 2),
    VEC_FIELDS("accelerations", Ball, acceleration, -1, 1),
    INT_FIELD("fuel", Ball, fuel, 0, ARENA_CAPACITY),
    INT_FIELD("points", Ball, points, 0, 1),
    SWITCH_FIELD("crashed", Ball, crashed),
    INT_FIELD("rounds won", Ball, rounds_won, 0, SETUP_MAX_ROUNDS),
    {0},
};

static const Field START_FIELDS[] = {
    VEC_FIELDS("coordinates", BallStart, body.pos, 0, 1),
    VEC_FIELDS("velocities", BallStart, body.vel, -MAX_START_SPEED, MAX_START_SPEED),
    INT_FIELD("fuel", BallStart, fuel, 0, ARENA_CAPACITY),
    {0},
};

const SchemaLine DUEL_SCHEMA[] = {
    SCHEMA_LINE("series", SERIES_FIELDS),
    SCHEMA_LINE("clock", CLOCK_FIELDS),
    SCHEMA_LINE_AT("red", BALL_FIELDS, Duel, balls[RED]),
    SCHEMA_LINE_AT("blue", BALL_FIELDS, Duel, balls[BLUE]),
    SCHEMA_LINE_AT("vanish", ARENA_VANISH_FIELDS, Duel, arena),
    SCHEMA_LIST("fuel", ARENA_POINT_FIELDS, Duel, arena.fuel, arena.fuel_count),
    SCHEMA_LIST("mine", ARENA_POINT_FIELDS, Duel, arena.mines, arena.mine_count),
    SCHEMA_LIST("layout-fuel", ARENA_POINT_FIELDS, Duel, layout.fuel, layout.fuel_count),
    SCHEMA_LIST("layout-mine", ARENA_POINT_FIELDS, Duel, layout.mines, layout.mine_count),
    SCHEMA_LINE_AT("layout-red", START_FIELDS, Duel, layout.starts[RED], .since = 3),
    SCHEMA_LINE_AT("layout-blue", START_FIELDS, Duel, layout.starts[BLUE], .since = 3),
    {0},
};

static void start_round(Duel *duel)
{
    const Vanish vanish = duel->arena.vanish;
    duel->tick = 0;
    duel->ending = ENDING_NONE;
    for (int side = 0; side < SIDES; side++) {
        Ball *ball = &duel->balls[side];
        *ball = (Ball){arena_start(&duel->layout, side), .fuel = duel->layout.starts[side].fuel,
                       .rounds_won = ball->rounds_won};
    }
    if (duel->generated)
        arena_generate(&duel->arena, duel->seed);
    else
        duel->arena = duel->layout;
    duel->arena.vanish = vanish;
}

void duel_start(Duel *duel, uint64_t seed, const Arena *layout, int round_limit)
{
    *duel = (Duel){.seed = seed, .round = 1, .round_limit = round_limit, .generated = !layout};
    if (layout) {
        duel->layout = *layout;
        duel->arena.vanish = layout->vanish;
    }
    start_round(duel);
}

bool duel_series_won(const Duel *duel)
{
    const int best = int_max(duel->balls[RED].rounds_won, duel->balls[BLUE].rounds_won);
    return duel->first_to > 0 && best >= duel->first_to;
}

bool duel_series_complete(const Duel *duel)
{
    const int limit = duel->round_limit ? duel->round_limit : SETUP_MAX_ROUNDS;
    return duel->ending != ENDING_NONE && (duel->round >= limit || duel_series_won(duel));
}

static void next_round(Duel *duel)
{
    if (duel_series_complete(duel)) {
        duel->round = 0;
        duel->balls[RED].rounds_won = 0;
        duel->balls[BLUE].rounds_won = 0;
    }
    duel->round++;
    duel->seed++;
    start_round(duel);
}

int duel_winner(const Duel *duel)
{
    const int margin = duel->balls[RED].points - duel->balls[BLUE].points;
    if (margin == 0)
        return NO_SEAT;
    return margin > 0 ? RED : BLUE;
}

static void finish(Duel *duel, Ending ending)
{
    duel->ending = ending;
    const int winner = duel_winner(duel);
    if (winner >= 0 && duel->balls[winner].rounds_won < SETUP_MAX_ROUNDS)
        duel->balls[winner].rounds_won++;
}

static void finish_solo(Duel *duel)
{
    duel->balls[RED].points = 1;
    finish(duel, ENDING_CLEARED);
}

int duel_next_to_vanish(const Duel *duel)
{
    const Arena *arena = &duel->arena;
    const int lead = duel_lead(duel, RED);
    if (arena->vanish == VANISH_LAST || lead == 0)
        return arena->mine_count - 1;
    const Ball *hunted = &duel->balls[lead > 0 ? BLUE : RED];
    return collide_nearest(hunted->body.pos, arena->mines, arena->mine_count);
}

static void take_fuel(Duel *duel)
{
    Arena *arena = &duel->arena;
    const Vec red = duel->balls[RED].body.pos;
    const Vec blue = duel->balls[BLUE].body.pos;
    for (int i = arena->fuel_count - 1; i >= 0; i--) {
        const bool by_red = collide_circles(red, arena->fuel[i], BALL_RADIUS + FUEL_RADIUS);
        const bool by_blue =
            !duel->solo && collide_circles(blue, arena->fuel[i], BALL_RADIUS + FUEL_RADIUS);
        if (by_red || by_blue) {
            duel->balls[RED].fuel = int_min(duel->balls[RED].fuel + by_red, ARENA_CAPACITY);
            duel->balls[BLUE].fuel = int_min(duel->balls[BLUE].fuel + by_blue, ARENA_CAPACITY);
            arena_remove(arena->fuel, &arena->fuel_count, i);
        }
    }
}

static Ending crash_of(const Arena *arena, Vec pos)
{
    if (collide_wall(pos, BALL_RADIUS))
        return ENDING_WALL;
    if (collide_any(pos, arena->mines, arena->mine_count, BALL_RADIUS + MINE_RADIUS) >= 0)
        return ENDING_MINE;
    return ENDING_NONE;
}

static Ending check_crashes(Duel *duel)
{
    Ending ending = ENDING_NONE;
    for (int side = 0; side < duel_sides(duel); side++) {
        const Ending crash = crash_of(&duel->arena, duel->balls[side].body.pos);
        if (crash != ENDING_NONE) {
            duel->balls[side].crashed = true;
            ending = ending == ENDING_NONE ? crash : ENDING_BOTH;
        }
    }
    if (ending != ENDING_NONE && ending != ENDING_BOTH && !duel->solo)
        duel->balls[duel->balls[RED].crashed ? BLUE : RED].points = 1;
    return ending;
}

static bool check_catch(Duel *duel)
{
    const int lead = duel_lead(duel, RED);
    if (lead == 0 ||
        !collide_circles(duel->balls[RED].body.pos, duel->balls[BLUE].body.pos, 2 * BALL_RADIUS))
        return false;
    duel->balls[lead > 0 ? RED : BLUE].points = 1;
    return true;
}

static void play_tick(Duel *duel, const Command commands[SIDES])
{
    Arena *arena = &duel->arena;
    const bool had_fuel = arena->fuel_count > 0;
    for (int side = 0; side < duel_sides(duel); side++) {
        Ball *ball = &duel->balls[side];
        ball->acceleration = body_thrust(commands[side].thrust, DUEL_THRUST);
        ball->body = body_advance(ball->body, ball->acceleration);
    }
    duel->tick = int_min(duel->tick + 1, duel_last_tick(duel));
    take_fuel(duel);
    const Ending crash = check_crashes(duel);
    if (check_catch(duel))
        finish(duel, ENDING_CATCH);
    else if (crash != ENDING_NONE)
        finish(duel, crash);
    else if (duel->solo && had_fuel && arena->fuel_count == 0)
        finish_solo(duel);
    else if (duel->tick == duel_last_tick(duel))
        finish(duel, ENDING_TIME);
    /* By the rules a mine vanishes at the start of a tick, before the pilots look. So it is removed
     * at the end of the tick before. */
    else if (duel_mines_vanish(duel) && (duel->tick + 1) % DUEL_VANISH_TICKS == 0)
        arena_remove(arena->mines, &arena->mine_count, duel_next_to_vanish(duel));
}

void duel_step(Duel *duel, const Command commands[SIDES])
{
    const int buttons = commands[RED].buttons | commands[BLUE].buttons;
    if (duel->ending != ENDING_NONE) {
        if (buttons & BUTTON_AGAIN)
            next_round(duel);
    } else if (buttons & BUTTON_RESIGN) {
        for (int side = 0; side < SIDES; side++)
            duel->balls[side].points = !(commands[side].buttons & BUTTON_RESIGN);
        finish(duel, ENDING_FORFEIT);
    } else {
        play_tick(duel, commands);
    }
}

void duel_project(void *state, const Command *commands)
{
    Duel *duel = state;
    for (int side = 0; side < duel_sides(duel) && duel->ending != ENDING_CATCH; side++) {
        Ball *ball = &duel->balls[side];
        ball->acceleration = body_thrust(commands[side].thrust, DUEL_THRUST);
        const Body moved = body_advance(ball->body, ball->acceleration);
        const bool meets =
            duel_lead(duel, side) != 0 &&
            collide_circles(moved.pos, duel->balls[duel_other(side)].body.pos, 2 * BALL_RADIUS);
        if (!ball->crashed && !meets && crash_of(&duel->arena, moved.pos) == ENDING_NONE)
            ball->body = moved;
    }
    /* The clock stops before a mine is due to vanish, so that the warning stays until it does. */
    if (!duel_mines_vanish(duel) || (duel->tick + 2) % DUEL_VANISH_TICKS != 0)
        duel->tick++;
}

Command duel_guard(const void *state, int side, Command wish)
{
    const Duel *duel = state;
    const Space space = duel_space(duel);
    wish.thrust = guard_thrust(&space, duel->balls[side].body, wish.thrust);
    return wish;
}
