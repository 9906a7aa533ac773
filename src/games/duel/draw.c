#include "games/duel/draw.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "games/duel/controls.h"

enum {
    TRAIL_INTERVAL_TICKS = 7,
    TRAIL_POINTS = 24,
    /* Of the dotted forecast: longer shows more, and costs bytes at every change. */
    PATH_TICKS = 160,
    VANISH_WARNING_TICKS = 100,
    BLINK_TICKS = 25,
};

static void burst_missing(const Vec *before, int count, const Vec *after, int left, Burst look,
                          Effects *effects)
{
    for (int i = 0; count > left && i < count; i++)
        if (collide_any(before[i], after, left, 0) < 0)
            effects_burst(effects, look.role, before[i], look.radius, look.ticks);
}

void duel_add_effects(const void *before, const void *after, Effects *effects)
{
    const Duel *old = before;
    const Duel *now = after;
    if (now->tick < old->tick || now->seed != old->seed) {
        *effects = (Effects){0};
        return;
    }
    burst_missing(old->arena.fuel, old->arena.fuel_count, now->arena.fuel, now->arena.fuel_count,
                  (Burst){.role = ROLE_FUEL, .radius = 0.05, .ticks = 40}, effects);
    burst_missing(old->arena.mines, old->arena.mine_count, now->arena.mines, now->arena.mine_count,
                  (Burst){.role = ROLE_MINE, .radius = 0.09, .ticks = 70}, effects);
    const bool ended = now->ending != old->ending;
    for (int side = 0; side < SIDES; side++) {
        const Ball *ball = &now->balls[side];
        if (now->tick > old->tick)
            effects_track(effects, side, ball->body.pos, TRAIL_INTERVAL_TICKS);
        if (ended && ball->crashed)
            effects_burst(effects, ROLE_WARNING, ball->body.pos, 0.2, 120);
        else if (ended && now->ending == ENDING_CATCH && duel_lead(now, side) < 0)
            effects_burst(effects, duel_role(side), ball->body.pos, 0.2, 120);
    }
}

static void draw_mines(const Duel *duel, Scene *scene)
{
    const int wait = DUEL_VANISH_TICKS - 1 - duel->tick % DUEL_VANISH_TICKS;
    const bool fading = duel->arena.fuel_count == 0 && wait > 0 && wait <= VANISH_WARNING_TICKS &&
                        wait / BLINK_TICKS % 2 == 0;
    const int doomed = fading ? duel_next_to_vanish(duel) : -1;
    for (int i = 0; i < duel->arena.mine_count; i++) {
        if (i == doomed)
            scene_ring(scene, ROLE_MINE, duel->arena.mines[i], MINE_RADIUS, ':');
        else
            scene_disc(scene, ROLE_MINE, duel->arena.mines[i], MINE_RADIUS, 0);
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

static void draw_ball(const Duel *duel, int side, const View *view, Scene *scene)
{
    const Ball *ball = &duel->balls[side];
    const Vec pos = ball->body.pos;
    if (view->vectors) {
        scene_line(scene, duel_role(side), pos, vec(0, 0), ball->body.vel);
        scene_line(scene, ROLE_ACCENT, pos, vec(0, 0), vec_scale(ball->acceleration, 0.8));
    }
    if (view->row_height < 2 * BALL_RADIUS && !view->ascii) /* larger than its glyph */
        scene_disc(scene, duel_role(side), pos, BALL_RADIUS, 0);
    if (ball->crashed)
        scene_glyph(scene, ROLE_WARNING, pos, 'X', 'X');
    else if (side == RED)
        scene_glyph(scene, ROLE_RED, pos, U'●', '@');
    else
        scene_glyph(scene, ROLE_BLUE, pos, U'○', 'O');
}

void duel_draw_arena(const Duel *duel, const View *view, Scene *scene)
{
    bool lit[ARENA_CAPACITY] = {0};
    for (int side = 0; side < SIDES; side++) {
        effects_draw_trail(view->effects, side, TRAIL_POINTS, duel_role(side), scene);
        if (view->seats[side].controls && duel->ending == ENDING_NONE) {
            draw_path(duel, side, view, scene, lit);
            draw_target(duel, side, view->seats[side].controls, scene);
        }
    }
    draw_mines(duel, scene);
    effects_draw_bursts(view->effects, scene);
    for (int i = 0; i < duel->arena.fuel_count; i++)
        scene_glyph(scene, lit[i] ? ROLE_ACCENT : ROLE_FUEL, duel->arena.fuel[i],
                    lit[i] ? U'◈' : U'◆', lit[i] ? '$' : '*');
    /* Where both share a cell, the hunter shows. */
    const int above = duel_lead(duel, BLUE) > 0 ? BLUE : RED;
    draw_ball(duel, duel_other(above), view, scene);
    draw_ball(duel, above, view, scene);
}
