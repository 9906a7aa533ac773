#include "games/duel/draw.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/guard.h"
#include "games/duel/controls.h"

enum {
    /* Of the dotted forecast: longer shows more, and costs bytes at every change. */
    PATH_TICKS = 160,
    VANISH_WARNING_TICKS = 100,
    VANISH_STEP_TICKS = 34,
};

static void draw_mines(const Duel *duel, Scene *scene)
{
    const int wait = DUEL_VANISH_TICKS - 1 - duel->tick % DUEL_VANISH_TICKS;
    const bool soon = duel_mines_vanish(duel) && wait > 0 && wait <= VANISH_WARNING_TICKS;
    const int doomed = soon && duel->ending == ENDING_NONE ? duel_next_to_vanish(duel) : -1;
    for (int i = 0; i < duel->arena.mine_count; i++)
        scene_sphere(scene, i == doomed ? ROLE_WARNING : ROLE_MINE, duel->arena.mines[i],
                     MINE_RADIUS);
    if (doomed >= 0) { /* a ring closes in on it */
        const int steps_left = wait / VANISH_STEP_TICKS;
        scene_ring(scene, ROLE_WARNING, duel->arena.mines[doomed],
                   MINE_RADIUS * (1.6 + 0.4 * steps_left), ':');
    }
}

/* Flies the standing order ahead, to where it ends or the guard would overrule it. */
static void draw_path(const Duel *duel, int side, const View *view, Scene *scene, bool *lit)
{
    const SeatView *seat = &view->seats[side];
    const DuelControls *controls = seat->controls;
    const Space space = duel_space(duel);
    const Arena *arena = &duel->arena;
    Body body = duel->balls[side].body;
    Vec dotted = body.pos;
    for (int tick = 0; tick < PATH_TICKS; tick++) {
        const Vec wish = duel_controls_wish(controls, duel, side, body, seat->aim);
        if (!guard_accepts(&space, body, wish)) {
            scene_glyph(scene, ROLE_WARNING, body.pos, '!', '!');
            return;
        }
        body = body_advance(body, body_thrust(wish, DUEL_THRUST));
        if (vec_distance(body.pos, dotted) > view->row_height / 2) {
            dotted = body.pos;
            scene_dot(scene, ROLE_PLAIN, dotted, ':');
        }
        const int fuel =
            collide_any(body.pos, arena->fuel, arena->fuel_count, BALL_RADIUS + FUEL_RADIUS);
        if (fuel >= 0)
            lit[fuel] = true;
        if (fuel >= 0 && controls->order == ORDER_FUEL &&
            vec_equal(arena->fuel[fuel], controls->target))
            return;
    }
}

static void draw_target(const Duel *duel, int side, const DuelControls *controls, Scene *scene)
{
    const double radius = 0.04;
    if (controls->order == ORDER_SPOT)
        scene_glyph(scene, duel_role(side), controls->target, '+', '+');
    else if (controls->order == ORDER_FUEL)
        scene_ring(scene, duel_role(side), controls->target, radius, '.');
    else if (controls->order == ORDER_CHASE)
        scene_ring(scene, duel_role(side), duel->balls[duel_other(side)].body.pos, radius, '.');
}

/* An arc on the side from which the guard is pushing. */
static void draw_guard(const Ball *ball, Scene *scene)
{
    const double radius = 0.045;
    const double degrees_apart = 18;
    const Vec facing = vec_scale(vec_unit(ball->acceleration), -radius);
    for (int i = -3; i <= 3; i++)
        scene_dot(scene, ROLE_ACCENT,
                  vec_add(ball->body.pos, vec_rotate(facing, angle_direction(i * degrees_apart))),
                  ':');
}

static void draw_ball(const Duel *duel, int side, const View *view, Scene *scene)
{
    const Ball *ball = &duel->balls[side];
    const Vec pos = ball->body.pos;
    const bool flying = duel->ending == ENDING_NONE;
    const bool hunts = duel_lead(duel, side) > 0;
    if (view->vectors) {
        scene_line(scene, duel_role(side), pos, ball->body.vel);
        scene_line(scene, ROLE_ACCENT, pos, vec_scale(ball->acceleration, 0.8));
    }
    if (view->seats[side].guard_active && flying)
        draw_guard(ball, scene);
    if (ball->crashed) {
        scene_glyph(scene, ROLE_WARNING, pos, 'X', 'X');
        return;
    }
    scene_halo(scene, duel_role(side), pos, hunts ? 0.135 : 0.115, hunts ? 0.45 : 0.38);
    scene_add(scene,
              (Shape){SHAPE_BALL, duel_role(side), pos, BALL_RADIUS,
                      .thrust = vec_scale(vec_unit(ball->acceleration), flying),
                      .glyph = side == RED ? U'●' : U'○', .ascii_char = side == RED ? '@' : 'O',
                      .marked = hunts, .hollow = side == BLUE});
}

void duel_draw_arena(const Duel *duel, const View *view, Scene *scene)
{
    bool lit[ARENA_CAPACITY] = {0};
    for (int side = 0; side < SIDES; side++) {
        if (view->seats[side].controls && duel->ending == ENDING_NONE) {
            draw_path(duel, side, view, scene, lit);
            draw_target(duel, side, view->seats[side].controls, scene);
        }
    }
    draw_mines(duel, scene);
    for (int i = 0; i < duel->arena.fuel_count; i++) {
        scene_halo(scene, ROLE_FUEL, duel->arena.fuel[i], 0.085, 0.22);
        scene_glyph(scene, lit[i] ? ROLE_ACCENT : ROLE_FUEL, duel->arena.fuel[i],
                    lit[i] ? U'◈' : U'◆', lit[i] ? '$' : '*');
    }
    /* Where both share a cell, the hunter shows. */
    const int above = duel_hunter(duel) == BLUE ? BLUE : RED;
    if (!duel->solo)
        draw_ball(duel, duel_other(above), view, scene);
    draw_ball(duel, above, view, scene);
    scene->frame = duel_hunter(duel) == NO_SEAT ? ROLE_FAINT : duel_role(above);
}
