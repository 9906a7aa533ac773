#include "engine/evade.h"

#include "engine/angle.h"
#include "engine/burn.h"
#include "engine/collide.h"
#include "engine/guard.h"

/* Each opening direction is played out for STEPS * STEP_TICKS, which is 2.4 s. */
enum { DIRECTIONS = 16, STEP_TICKS = 15, STEPS = 16 };

/* One step of a ball that brakes rather than become unable to stop. */
static Body step_safely(const Space *space, Body body, Vec direction)
{
    const Body next = burn_fly(space, body, direction, STEP_TICKS);
    if (guard_clearance(space, next) >= 0)
        return next;
    const double loss = space->thrust * STEP_TICKS * TICK_SECONDS;
    return burn_fly(space, body, vec_limit(vec_scale(body.vel, -1 / loss), 1), STEP_TICKS);
}

/* From where the hunter would be to where the quarry would be, when they pass closest. The one
 * gains most by thrusting along it, and so does the other. */
static Vec widening(Body hunter, Body quarry)
{
    const Vec offset = vec_sub(quarry.pos, hunter.pos);
    const Vec drift = vec_sub(quarry.vel, hunter.vel);
    const double seconds = -vec_dot(offset, drift) / greater(vec_dot(drift, drift), 1e-4);
    return vec_unit(vec_step(offset, drift, clamp(seconds, 0.3, 1.5)));
}

static double play_out(const Space *space, Body quarry, Body hunter, Vec opening, Evasion style)
{
    double closest = INFINITY;
    for (int step = 0; step < STEPS; step++) {
        const Vec way = widening(hunter, quarry);
        const Vec before = vec_sub(quarry.pos, hunter.pos);
        quarry = step_safely(space, quarry, step < style.committed_steps ? opening : way);
        hunter = step_safely(space, hunter, way);
        const double gap =
            collide_path_distance(before, vec_sub(quarry.pos, hunter.pos), &(Vec){0, 0}, 1);
        closest = lesser(closest, gap + 0.001 * step); /* a later danger may yet be dodged */
    }
    const double room = lesser(collide_wall_distance(quarry.pos), 0.25);
    return lesser(closest, style.safe_distance) + style.room_weight * room +
           style.lead_weight * vec_distance(quarry.pos, hunter.pos);
}

Vec evade_wish(const Space *space, Body own, Body hunter, Evasion style)
{
    Vec best = vec(0, 0);
    double most = -INFINITY;
    for (int i = 0; i < DIRECTIONS; i++) {
        const Vec opening = angle_direction(360.0 * i / DIRECTIONS);
        const double merit = play_out(space, own, hunter, opening, style);
        if (merit > most) {
            most = merit;
            best = opening;
        }
    }
    return best;
}
