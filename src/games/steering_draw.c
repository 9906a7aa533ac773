#include "games/steering_draw.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/guard.h"

/* Of the dotted forecast: longer shows more, and costs bytes at every change. */
enum { PATH_TICKS = 160 };

void steering_draw_path(Scene *scene, const View *view, int seat, const Surroundings *around,
                        Body body, bool *lit)
{
    const Steering *steering = view->seats[seat].controls;
    const Space *space = &around->space;
    const int targeted = steering_targeted_fuel(steering, around);
    Vec dotted = body.pos;
    for (int tick = 0; tick < PATH_TICKS; tick++) {
        const Vec wish = steering_wish(steering, around, body, view->seats[seat].aim);
        if (!guard_accepts(space, body, wish)) {
            scene_glyph(scene, ROLE_WARNING, body.pos, '!', '!');
            return;
        }
        body = body_advance(body, body_thrust(wish, space->thrust));
        if (vec_distance(body.pos, dotted) > view->row_height / 2) {
            dotted = body.pos;
            scene_dot(scene, ROLE_PLAIN, dotted, ':');
        }
        const int fuel = collide_any(body.pos, around->fuel, around->fuel_count,
                                     space->ball_radius + around->fuel_radius);
        if (fuel >= 0)
            lit[fuel] = true;
        if (fuel >= 0 && fuel == targeted)
            return;
    }
}

void steering_draw_target(Scene *scene, Role role, const Steering *steering,
                          const Surroundings *around)
{
    const double radius = 0.03 + around->space.ball_radius;
    if (steering->order == ORDER_SPOT)
        scene_glyph(scene, role, steering->target, '+', '+');
    else if (steering->order == ORDER_FUEL)
        scene_ring(scene, role, steering->target, radius, '.');
    else if (steering->order == ORDER_CHASE)
        scene_ring(scene, role, around->quarry.pos, radius, '.');
}

void steering_draw_fuel(Scene *scene, Vec at, bool lit)
{
    scene_halo(scene, ROLE_FUEL, at, 0.085, 0.22);
    if (lit)
        scene_glyph(scene, ROLE_ACCENT, at, U'◈', '$');
    else
        scene_glyph(scene, ROLE_FUEL, at, U'◆', '*');
}

void steering_draw_guard(Scene *scene, Vec at, Vec acceleration, double radius)
{
    const double degrees_apart = 18;
    const Vec facing = vec_scale(vec_unit(acceleration), -radius);
    for (int i = -3; i <= 3; i++)
        scene_dot(scene, ROLE_ACCENT,
                  vec_add(at, vec_rotate(facing, angle_direction(i * degrees_apart))), ':');
}

void steering_draw_instruments(Panel *panel, const SeatView *seat, Vec acceleration, bool flying)
{
    static const char *const notes[] = {
        [ORDER_COAST] = "",    [ORDER_THRUST] = "",     [ORDER_BRAKE] = "brake",
        [ORDER_FUEL] = "auto", [ORDER_CHASE] = "chase", [ORDER_SPOT] = "auto",
        [ORDER_FLEE] = "flee",
    };
    const Steering *steering = seat->controls;
    const Order order = steering ? steering->order : ORDER_COAST;
    /* A person's key shows at once, before the next tick and during the countdown. */
    const Vec thrust = order == ORDER_THRUST ? steering->direction : acceleration;
    scene_panel_value(panel, "thrust", ROLE_PLAIN, "%s %s", scene_arrow(thrust), notes[order]);
    if (seat->guard_active && flying)
        scene_panel_value(panel, "guard", ROLE_ACCENT, "STEERS");
    else if (seat->guarded || steering)
        scene_panel_value(panel, "guard", ROLE_PLAIN, "%s", seat->guarded ? "on" : "OFF");
    else
        scene_panel_gap(panel);
}
