#include "games/melee/draw.h"

#include "games/melee/controls.h"
#include "games/pilot.h"
#include "games/steering_draw.h"

#include <string.h>

enum { RETURN_STEP_TICKS = 50 };

const Role MELEE_ROLES[SEATS_MAX] = {ROLE_RED,    ROLE_BLUE,   ROLE_GREEN, ROLE_PINK,
                                     ROLE_SILVER, ROLE_VIOLET, ROLE_TEAL,  ROLE_ORANGE};

int melee_viewer(const Melee *melee, const View *view)
{
    SeatSet here = 0;
    for (int seat = 0; seat < melee->ball_count; seat++)
        if (view->seats[seat].controls)
            here |= seat_bit(seat);
    return seats_count(here) == 1 ? seats_first(here) : NO_SEAT;
}

/* A replay has no controls, but it is still watched from the place of whoever played. */
static int point_of_view(const Melee *melee, const View *view)
{
    SeatSet people = 0;
    for (int seat = 0; seat < melee->ball_count; seat++)
        if (view->seats[seat].controls || strcmp(view->seats[seat].name, PILOT_PERSON_NAME) == 0)
            people |= seat_bit(seat);
    return seats_count(people) == 1 ? seats_first(people) : melee_viewer(melee, view);
}

/* The viewer's own shield is left out of it, so that they can see what awaits them. */
static Badge badge_of(const Melee *melee, int seat, const View *view)
{
    const MeleeBall *ball = &melee->balls[seat];
    const int viewer = point_of_view(melee, view);
    if (view->seats[seat].controls || seat == viewer)
        return BADGE_OWN;
    if (viewer == NO_SEAT || !melee_is_solid(ball) || ball->fuel == melee->balls[viewer].fuel)
        return BADGE_PLAIN;
    return ball->fuel > melee->balls[viewer].fuel ? BADGE_HUNTER : BADGE_PREY;
}

/* A ring closes in on the place where a person's ball will come back. */
static void draw_return(const MeleeBall *ball, Role role, Scene *scene)
{
    const int steps_left = ball->away / RETURN_STEP_TICKS;
    scene_ring(scene, role, ball->body.pos, 0.06 + 0.03 * steps_left, '.');
    scene_glyph(scene, role, ball->body.pos, '+', '+');
    scene_label(scene, role, ball->body.pos, "YOU");
}

static void draw_ball(const Melee *melee, int seat, const View *view, Scene *scene)
{
    const MeleeBall *ball = &melee->balls[seat];
    const Role role = MELEE_ROLES[seat];
    const Vec pos = ball->body.pos;
    const bool own = view->seats[seat].controls;
    const bool flying = !melee_over(melee);
    if (ball->away > 0) {
        if (own && flying)
            draw_return(ball, role, scene);
        return;
    }
    if (view->vectors) {
        scene_line(scene, role, pos, ball->body.vel);
        scene_line(scene, ROLE_ACCENT, pos, vec_scale(ball->acceleration, 0.6));
    }
    if (own && flying && view->seats[seat].guard_active)
        steering_draw_guard(scene, pos, ball->acceleration, 0.06);
    if (ball->shield > 0)
        scene_ring(scene, role, pos, 0.055, '.');
    if (own)
        scene_halo(scene, role, pos, 0.135, 0.5);
    scene_add(scene,
              (Shape){SHAPE_BALL, role, pos, MELEE_BALL_RADIUS,
                      .thrust = vec_scale(vec_unit(ball->acceleration), flying),
                      .glyph = (uint32_t)('0' + ball->fuel), .ascii_char = (char)('0' + ball->fuel),
                      .marked = ball->boost > 0, .badge = badge_of(melee, seat, view)});
}

static void draw_order(const Melee *melee, int seat, const View *view, Scene *scene, bool *lit)
{
    const MeleeControls *controls = view->seats[seat].controls;
    const Surroundings around = melee_surroundings(melee, seat, controls);
    steering_draw_path(scene, view, seat, &around, melee->balls[seat].body, lit);
    steering_draw_target(scene, MELEE_ROLES[seat], &controls->steering, &around);
}

void melee_draw_arena(const Melee *melee, const View *view, Scene *scene)
{
    bool lit[MELEE_CAPACITY] = {0};
    for (int seat = 0; seat < melee->ball_count; seat++)
        if (view->seats[seat].controls && !melee_over(melee))
            draw_order(melee, seat, view, scene, lit);
    for (int i = 0; i < melee->mine_count; i++)
        scene_sphere(scene, ROLE_MINE, melee->mines[i], MELEE_MINE_RADIUS);
    for (int i = 0; i < melee->sprout_count; i++)
        if (melee->sprouts[i].ticks <= MELEE_SPROUT_SHOWN_TICKS)
            scene_glyph(scene, ROLE_FAINT, melee->sprouts[i].at, U'◇', ',');
    for (int i = 0; i < melee->fuel_count; i++)
        steering_draw_fuel(scene, melee->fuel[i], lit[i]);
    /* Where two share a cell, a person's own shows. */
    for (int own = 0; own < 2; own++)
        for (int seat = 0; seat < melee->ball_count; seat++)
            if ((view->seats[seat].controls != NULL) == own)
                draw_ball(melee, seat, view, scene);
    const int viewer = melee_viewer(melee, view);
    const bool out = viewer != NO_SEAT && melee->balls[viewer].away > 0 && !melee_over(melee);
    scene->frame = out ? ROLE_WARNING : ROLE_FAINT;
}
