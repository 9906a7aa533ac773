#include "games/duel/draw.h"

#include "games/duel/controls.h"
#include "games/steering_draw.h"

enum { VANISH_WARNING_TICKS = 100, VANISH_STEP_TICKS = 34 };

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
        steering_draw_guard(scene, pos, ball->acceleration, 0.045);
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
            const Surroundings around = duel_surroundings(duel, side);
            steering_draw_path(scene, view, side, &around, duel->balls[side].body, lit);
            steering_draw_target(scene, duel_role(side), view->seats[side].controls, &around);
        }
    }
    draw_mines(duel, scene);
    for (int i = 0; i < duel->arena.fuel_count; i++)
        steering_draw_fuel(scene, duel->arena.fuel[i], lit[i]);
    /* Where both share a cell, the hunter shows. */
    const int above = duel_hunter(duel) == BLUE ? BLUE : RED;
    if (!duel->solo)
        draw_ball(duel, duel_other(above), view, scene);
    draw_ball(duel, above, view, scene);
    scene->frame = duel_hunter(duel) == NO_SEAT ? ROLE_FAINT : duel_role(above);
}
