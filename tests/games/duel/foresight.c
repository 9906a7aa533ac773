/* What the duel tells a player of the future, and of the round that is past. */
#include "engine/burn.h"
#include "engine/collide.h"
#include "engine/rng.h"
#include "games/duel/controls.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "support/test.h"
#include "text/utf8.h"

#include <stdlib.h>

enum { SEEDS = 12, ROWS = 22, CARD_COLUMNS = 36 };

static Scene scene;

static void draw(const Duel *duel, const Steering *steering)
{
    const View view = {{{"you", steering, true, true}, {"classic"}}, 1.0 / ROWS};
    scene_clear(&scene);
    DUEL_GAME.draw(duel, &view, &scene);
}

static const Shape *find_shape(ShapeKind kind, Role role)
{
    for (const Shape *shape = scene.shapes; shape < scene.shapes + scene.shape_count; shape++)
        if (shape->kind == kind && shape->role == role)
            return shape;
    return NULL;
}

/* Red's pilot must keep no memory. */
static void step(Duel *duel, const BuiltinPilot *red)
{
    const Command commands[SIDES] = {red->fly(NULL, duel, RED), DUEL_CLASSIC.fly(NULL, duel, BLUE)};
    duel_step(duel, commands);
}

TEST(every_dot_of_the_own_path_is_flown_through_even_where_the_guard_steers)
{
    Rng rng = {1};
    int guarded_dots = 0;
    for (int seed = 0; seed < 4 * SEEDS; seed++) {
        Steering steering = {ORDER_THRUST, rng_point(&rng, -1, 1)};
        Vec flown[STEERING_FORECAST_TICKS];
        Duel duel;
        duel_start(&duel, (uint64_t)seed, NULL, 1);
        for (int tick = 0; tick < 300; tick++)
            step(&duel, &DUEL_CLASSIC);
        draw(&duel, &steering);
        for (int tick = 0; tick < STEERING_FORECAST_TICKS; tick++) {
            const Command wish = DUEL_CONTROLS.command(&steering, &duel, RED, true);
            const Vec thrust = body_thrust(duel_guard(&duel, RED, wish).thrust, DUEL_THRUST);
            duel.balls[RED].body = body_advance(duel.balls[RED].body, thrust);
            flown[tick] = duel.balls[RED].body.pos;
        }
        for (const Shape *dot = scene.shapes; dot < scene.shapes + scene.shape_count; dot++) {
            if (dot->kind != SHAPE_DOT || dot->role == ROLE_BLUE)
                continue;
            guarded_dots += dot->role == ROLE_WARNING;
            ck_assert_msg(collide_any(dot->at, flown, COUNT_OF(flown), 1e-12) >= 0,
                          "seed %d, role %d", seed, dot->role);
        }
    }
    ck_assert_int_gt(guarded_dots, 10);
}

TEST(the_ring_is_mostly_round_the_fuel_that_the_opponent_takes_next)
{
    int rings = 0;
    int right = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Vec guesses[DUEL_TICKS / 20];
        int count = 0;
        Duel duel;
        duel_start(&duel, (uint64_t)seed, NULL, 1);
        while (!duel_race_decided(&duel) && duel.ending == ENDING_NONE) {
            const int fuel = duel.balls[BLUE].fuel;
            if (duel.tick % 20 == 0) {
                draw(&duel, &(Steering){0});
                const Shape *ring = find_shape(SHAPE_RING, ROLE_BLUE);
                if (ring)
                    guesses[count++] = ring->at;
            }
            step(&duel, &PILOT_IDLE);
            for (; duel.balls[BLUE].fuel > fuel && count > 0; rings++)
                right += collide_circles(guesses[--count], duel.balls[BLUE].body.pos, 0.03);
        }
    }
    ck_assert_msg(rings > 400 && right > 0.85 * rings, "%d of %d", right, rings);
}

TEST(a_ball_that_is_adrift_is_forecast_to_go_straight_on)
{
    const Arena layout = {
        {{0.6, 0.7}}, .fuel_count = 1, .starts[BLUE].body = {{0.9, 0.5}, {-0.1, 0}}};
    Duel duel;
    duel_start(&duel, 1, &layout, 1);
    draw(&duel, &(Steering){0});
    ck_assert(find_shape(SHAPE_DOT, ROLE_BLUE) && !find_shape(SHAPE_RING, ROLE_BLUE));
    for (const Shape *dot = scene.shapes; dot < scene.shapes + scene.shape_count; dot++)
        ck_assert(dot->kind != SHAPE_DOT || dot->at.y == 0.5);
}

TEST(a_fuel_that_the_ball_hides_but_has_not_touched_is_pointed_to)
{
    const Arena layout = {{{0.5, 0.53}}, .fuel_count = 1, .starts[RED].body = {{0.5, 0.5}}};
    Duel duel;
    duel_start(&duel, 1, &layout, 1);
    duel.tick = 1;
    draw(&duel, &(Steering){0});
    ck_assert_str_eq(scene.labels[0].text, "◆ ↑");
    draw(&duel, &(Steering){ORDER_THRUST, {0, 1}});
    ck_assert_int_eq(scene.label_count, 0);
}

/* Plays to that tick or to the end, and returns the turning point. The notes are for free(). */
static TurningPoint follow(Duel *duel, const BuiltinPilot *red, int tick, void **notes)
{
    const GameDebrief *debrief = DUEL_GAME.debrief;
    *notes = calloc(1, debrief->size);
    debrief->follow(*notes, duel, RED);
    while (duel->ending == ENDING_NONE && duel->tick < tick) {
        step(duel, red);
        debrief->follow(*notes, duel, RED);
    }
    return debrief->turning_point(*notes, duel, RED);
}

/* Returns the seconds in which red, with one straight burn, could touch a fuel at that place. */
static double soonest_seconds(const Duel *duel, Vec fuel)
{
    const Space space = duel_space(duel);
    const Body body = duel->balls[RED].body;
    int ticks = 0;
    while (
        vec_distance(burn_fly(&space, body, burn_towards(body, fuel, ticks).direction, ticks).pos,
                     fuel) > BALL_RADIUS + FUEL_RADIUS)
        ticks++;
    return ticks * TICK_SECONDS;
}

TEST(a_lost_race_names_a_fuel_that_the_opponent_took_and_the_true_margin)
{
    int contested = 0;
    for (int seed = 0; seed < 3 * SEEDS; seed++) {
        void *notes = NULL;
        Duel duel;
        duel_start(&duel, (uint64_t)seed, NULL, 1);
        Duel then = duel;
        const TurningPoint point = follow(&duel, &DUEL_ROOKIE, DUEL_TICKS, &notes);
        const char *margin = strstr(point.lines[1], "blue took that ◆ ");
        free(notes);
        for (int line = 0; line < TURNING_POINT_LINES; line++)
            ck_assert_int_le(utf8_width(point.lines[line]), CARD_COLUMNS);
        if (!margin)
            continue;
        while (then.tick < point.tick)
            step(&then, &DUEL_ROOKIE);
        ck_assert(collide_circles(then.balls[BLUE].body.pos, point.at, BALL_RADIUS + FUEL_RADIUS));
        ck_assert_double_eq_tol(strtod(margin + strlen("blue took that ◆ "), NULL),
                                soonest_seconds(&then, point.at), 0.07);
        contested++;
    }
    ck_assert_int_ge(contested, 3);
}

TEST(a_fuel_that_was_flown_past_decides_the_race_where_it_was_missed)
{
    const Arena layout = {
        {{0.3, 0.55}}, .fuel_count = 1, .starts = {{{{0.2, 0.5}, {0.05, 0}}}, {{{0.95, 0.95}}}}};
    void *notes = NULL;
    Duel duel;
    duel_start(&duel, 1, &layout, 1);
    const TurningPoint point = follow(&duel, &PILOT_IDLE, 800, &notes);
    ck_assert_str_eq(point.lines[1], "you missed a ◆ by 1.5 ball widths");
    ck_assert(point.tick == 200 && point.settled);
    free(notes);
}

TEST(a_race_that_has_just_been_won_is_not_judged_as_a_hunt)
{
    /* Red leads from its first fuel, and passes close by blue on the way to its second. */
    const Arena layout = {{{0.15, 0.5}, {0.5, 0.5}},
                          .fuel_count = 2,
                          .starts = {{{{0.1, 0.5}, {0.3, 0}}}, {{{0.3, 0.56}}}}};
    void *notes = NULL;
    Duel duel;
    duel_start(&duel, 1, &layout, 1);
    Duel ahead = duel;
    while (!duel_race_decided(&ahead))
        step(&ahead, &PILOT_IDLE);
    ASSERT_CONTAINS(follow(&duel, &PILOT_IDLE, ahead.tick, &notes).lines[1], "you had 2 ◆");
    free(notes);
}

TEST(a_catch_during_the_race_is_decided_by_the_fuel_that_made_the_hunter)
{
    const Arena layout = {{{0.5, 0.58}, {0.1, 0.1}, {0.9, 0.1}},
                          .fuel_count = 3,
                          .starts = {{{{0.5, 0.5}}}, {{{0.5, 0.65}}}}};
    void *notes = NULL;
    Duel duel;
    duel_start(&duel, 1, &layout, 1);
    const TurningPoint point = follow(&duel, &PILOT_IDLE, DUEL_TICKS, &notes);
    ck_assert_str_eq(point.lines[1], "that ◆ made blue the hunter");
    ck_assert(vec_equal(point.at, layout.fuel[0]) && point.tick < duel.tick);
    free(notes);
}

TEST(a_crash_is_decided_where_the_ball_could_last_have_stopped)
{
    /* At this speed the ball stops in 0.2, and so must brake by x = 0.79. */
    const Arena layout = {.starts[RED].body = {{0.3, 0.5}, {0.2, 0}}};
    void *notes = NULL;
    Duel duel;
    duel_start(&duel, 1, &layout, 1);
    const TurningPoint point = follow(&duel, &PILOT_IDLE, DUEL_TICKS, &notes);
    ASSERT_CONTAINS(point.lines[1], "could no longer stop");
    ck_assert_double_eq_tol(point.at.x, 0.79, 0.005);
    free(notes);
}

static double panel_seconds(const char *name)
{
    for (const PanelLine *line = scene.left.lines; line < scene.left.lines + scene.left.count;
         line++)
        if (line->name && strcmp(line->name, name) == 0)
            return strtod(line->caption.text, NULL);
    return NAN;
}

TEST(a_better_route_counts_on_no_fuel_that_the_opponent_took_at_once)
{
    /* Red coasts through two far fuel. The nearest would be quicker, but blue starts beside it. */
    const Arena layout = {{{0.4, 0.54}, {0.6, 0.5}, {0.8, 0.5}, {0.4, 0.72}, {0.4, 0.97}},
                          .fuel_count = 5,
                          .starts = {{{{0.2, 0.5}, {0.15, 0}}, 1}, {{{0.4, 0.57}}}}};
    void *notes = NULL;
    Duel duel;
    duel_start(&duel, 1, &layout, 1);
    duel.generated = true;
    follow(&duel, &PILOT_IDLE, 450, &notes);
    scene_clear(&scene);
    ck_assert_int_gt(DUEL_GAME.debrief->draw_route(notes, RED, &scene), 0);
    ck_assert_double_eq(panel_seconds("route"), 0);
    free(notes);
}

TEST(going_to_the_nearest_fuel_costs_what_turning_back_costs)
{
    /* The nearest fuel is the only one to the left, and the other three are in a row. */
    const Arena layout = {{{0.3, 0.5}, {0.6, 0.5}, {0.7, 0.5}, {0.8, 0.5}, {0.9, 0.5}},
                          .fuel_count = 5,
                          .starts[RED].body = {{0.43, 0.5}}};
    void *notes = NULL;
    Duel duel;
    duel_start(&duel, 1, &layout, 1);
    duel.solo = true;
    follow(&duel, &DUEL_CLASSIC, 750, &notes);
    ck_assert(duel.balls[RED].fuel >= 2 && duel.balls[RED].fuel < 5);
    scene_clear(&scene);
    ck_assert_int_gt(DUEL_GAME.debrief->draw_route(notes, RED, &scene), 0);
    ck_assert_double_gt(panel_seconds("route"), 1);
    ck_assert_double_eq_tol(
        panel_seconds("took"),
        panel_seconds("ideal") + panel_seconds("route") + panel_seconds("flying"), 0.25);
    ck_assert(scene.shapes[0].glyph == '1' && vec_equal(scene.shapes[0].at, layout.fuel[1]));
    free(notes);
}
