#include "engine/steer.h"

#include "engine/collide.h"

#define MINE_BERTH 0.014  /* the gap to pass a mine by: wider is safer, and longer */
#define BRAKING_SHARE 0.8 /* of the thrust; the rest corrects the course */
/* Beyond this a quarry's velocity says little of where it will be. */
#define LONGEST_LEAD_SECONDS 1.5

Vec steer_velocity(const Space *space, Body body, Vec wanted)
{
    const Vec change = vec_sub(wanted, body.vel);
    return vec_length(change) > space->thrust * TICK_SECONDS ? change : vec(0, 0);
}

static int first_mine_in_the_way(const Space *space, Vec from, Vec target, double berth)
{
    const double range = vec_distance(from, target);
    const Vec heading = vec_unit(vec_sub(target, from));
    int first = -1;
    double nearest = range;
    for (int i = 0; i < space->mine_count; i++) {
        const Vec offset = vec_sub(space->mines[i], from);
        const double along = vec_dot(offset, heading);
        if (along > 0 && along < nearest && fabs(vec_cross(heading, offset)) < berth) {
            nearest = along;
            first = i;
        }
    }
    return first;
}

Vec steer_heading(const Space *space, Vec from, Vec target)
{
    const double berth = space_mine_reach(space) + MINE_BERTH;
    const int first = first_mine_in_the_way(space, from, target, berth);
    const Vec direct = vec_unit(vec_sub(target, from));
    if (first < 0)
        return direct;
    /* Along the tangent to the berth, on the side where the target is. */
    const Vec offset = vec_sub(space->mines[first], from);
    const double sine = lesser(1, berth / vec_length(offset));
    const double side = vec_cross(offset, direct) >= 0 ? 1 : -1;
    return vec_rotate(vec_unit(offset), vec(sqrt(1 - sine * sine), side * sine));
}

Vec steer_to(const Space *space, Body body, Vec target, Pace pace)
{
    /* v^2 = u^2 + 2as gives the speed from which the arrival speed can still be reached. */
    const double braking = 2 * BRAKING_SHARE * space->thrust * vec_distance(body.pos, target);
    const double speed = lesser(pace.cruise, sqrt(pace.arrival * pace.arrival + braking));
    return steer_velocity(space, body, vec_scale(steer_heading(space, body.pos, target), speed));
}

Vec steer_lead(const Space *space, Body body, Body quarry)
{
    /* A slow hunter will speed up, so it reckons with at least this much. */
    const double closing = greater(vec_length(body.vel), 0.1);
    const double seconds = vec_distance(body.pos, quarry.pos) / closing;
    const Vec ahead = vec_step(quarry.pos, quarry.vel, lesser(seconds, LONGEST_LEAD_SECONDS));
    const double edge = 1.5 * space->ball_radius;
    return vec(clamp(ahead.x, edge, 1 - edge), clamp(ahead.y, edge, 1 - edge));
}

Vec steer_refuge(const Space *space, Body body, Body hunter)
{
    static const Vec spots[] = {{0.12, 0.12}, {0.5, 0.08}, {0.88, 0.12}, {0.92, 0.5},
                                {0.88, 0.88}, {0.5, 0.92}, {0.12, 0.88}, {0.08, 0.5}};
    /* Each is judged from where it is heading. A spot's distance from the hunter counts for more
     * than the way there, or the ball would never cross the arena. */
    const Vec ours = vec_step(body.pos, body.vel, 1);
    const Vec theirs = vec_step(hunter.pos, hunter.vel, 0.5);
    Vec best = body.pos;
    double most = -INFINITY;
    for (int i = 0; i < (int)(sizeof spots / sizeof *spots); i++) {
        const double lead = vec_distance(theirs, spots[i]) - 0.7 * vec_distance(ours, spots[i]);
        if (lead > most &&
            collide_any(spots[i], space->mines, space->mine_count, space_mine_reach(space)) < 0) {
            most = lead;
            best = spots[i];
        }
    }
    return best;
}
