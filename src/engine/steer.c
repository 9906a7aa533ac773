#include "engine/steer.h"

#include "engine/angle.h"
#include "engine/burn.h"
#include "engine/collide.h"
#include "engine/guard.h"

/* The gap kept in passing a mine: a wider gap is safer, but a longer way. */
#define MINE_CLEARANCE 0.014
#define BRAKING_SHARE 0.8 /* the share of the thrust counted on for braking; the rest steers */
/* A quarry's motion is extrapolated for at most this long, since it will have turned by then. */
#define MAX_LEAD_SECONDS 1.5

Vec steer_velocity(const Space *space, Body body, Vec wanted)
{
    const Vec change = vec_sub(wanted, body.vel);
    return vec_length(change) > space->thrust * TICK_SECONDS ? change : vec(0, 0);
}

static int first_mine_in_the_way(const Space *space, Vec from, Vec target, double clearance)
{
    const double range = vec_distance(from, target);
    const Vec heading = vec_unit(vec_sub(target, from));
    int first = -1;
    double nearest = range;
    for (int i = 0; i < space->mine_count; i++) {
        const Vec offset = vec_sub(space->mines[i], from);
        const double along = vec_dot(offset, heading);
        if (along > 0 && along < nearest && fabs(vec_cross(heading, offset)) < clearance) {
            nearest = along;
            first = i;
        }
    }
    return first;
}

Vec steer_heading(const Space *space, Vec from, Vec target)
{
    const double clearance = space_mine_reach(space) + MINE_CLEARANCE;
    const int first = first_mine_in_the_way(space, from, target, clearance);
    const Vec direct = vec_unit(vec_sub(target, from));
    if (first < 0)
        return direct;
    /* Heads along the tangent to the circle of `clearance` round the mine, on the target's side. */
    const Vec offset = vec_sub(space->mines[first], from);
    const double sine = lesser(1, clearance / vec_length(offset));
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

/* The grid on which a way is searched for: finer finds narrower gaps, and costs more CPU. */
enum { GRID = 40, CELLS = GRID * GRID };

/* The least room on either side of a ball, for a gap between mines to count as open. */
#define MIN_GAP_CLEARANCE 0.008

/* Whether the mine leaves no gap between itself and another mine, or the arena's edge. */
static bool is_part_of_wall(const Space *space, int mine)
{
    const double reach = space_mine_reach(space);
    for (int i = 0; i < space->mine_count; i++)
        if (i != mine &&
            collide_circles(space->mines[i], space->mines[mine], 2 * (reach + MIN_GAP_CLEARANCE)))
            return true;
    return collide_wall(space->mines[mine], reach + space->ball_radius + 2 * GUARD_MARGIN);
}

static bool wall_between(const Space *space, Vec from, Vec to)
{
    for (int i = 0; i < space->mine_count; i++)
        if (collide_path(from, to, space->mines[i], space_mine_reach(space)) &&
            is_part_of_wall(space, i))
            return true;
    return false;
}

static bool in_sight(const Space *space, Vec from, Vec to)
{
    return collide_path_distance(from, to, space->mines, space->mine_count) >
           space_mine_reach(space);
}

static int cell_at(int column, int row)
{
    return (int)clamp(row, 0, GRID - 1) * GRID + (int)clamp(column, 0, GRID - 1);
}

static Vec centre_of(int cell)
{
    const int row = cell / GRID;
    return vec((cell % GRID + 0.5) / GRID, (row + 0.5) / GRID);
}

/* Whether a way may lead through the point. Close to the target it may be a tight fit, since the
 * target itself may lie in a nook. */
static bool is_passable(const Space *space, Vec point, Vec target)
{
    const double room = space_mine_reach(space) + MIN_GAP_CLEARANCE;
    return collide_any(point, space->mines, space->mine_count, room) < 0 ||
           (collide_circles(point, target, space->mine_radius) && in_sight(space, point, target));
}

/* Searches the grid breadth first from the target, so the first cell found that is in sight of the
 * ball is the one nearest to the target. */
Way steer_find_way(const Space *space, Vec from, Vec target, Vec *waypoint)
{
    static const int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (collide_any(target, space->mines, space->mine_count,
                    space->mine_radius - space->ball_radius) >= 0)
        return WAY_NONE;
    if (!wall_between(space, from, target))
        return WAY_DIRECT;
    int queue[CELLS] = {cell_at((int)(target.x * GRID), (int)(target.y * GRID))};
    bool seen[CELLS] = {false};
    seen[queue[0]] = true;
    for (int head = 0, tail = 1; head < tail; head++) {
        const int cell = queue[head];
        if (in_sight(space, from, centre_of(cell))) {
            *waypoint = centre_of(cell);
            return WAY_ROUND;
        }
        for (int i = 0; i < (int)(sizeof steps / sizeof *steps); i++) {
            const int next = cell_at(cell % GRID + steps[i][0], cell / GRID + steps[i][1]);
            if (!seen[next] && is_passable(space, centre_of(next), target))
                queue[tail++] = next;
            seen[next] = true;
        }
    }
    return WAY_NONE;
}

Vec steer_lead(const Space *space, Body body, Body quarry)
{
    /* A slow hunter will speed up, so the estimate assumes a speed of at least 0.1. */
    const double closing = greater(vec_length(body.vel), 0.1);
    const double seconds = vec_distance(body.pos, quarry.pos) / closing;
    const Vec ahead = vec_step(quarry.pos, quarry.vel, lesser(seconds, MAX_LEAD_SECONDS));
    const double edge = 1.5 * space->ball_radius;
    return vec(clamp(ahead.x, edge, 1 - edge), clamp(ahead.y, edge, 1 - edge));
}

Vec steer_refuge(const Space *space, Body body, Body hunter)
{
    static const Vec spots[] = {{0.12, 0.12}, {0.5, 0.08}, {0.88, 0.12}, {0.92, 0.5},
                                {0.88, 0.88}, {0.5, 0.92}, {0.12, 0.88}, {0.08, 0.5}};
    /* Both balls are judged from where they are heading. A spot's distance from the hunter weighs
     * more than our distance to the spot, or the ball would never cross the arena. */
    const Vec ours = vec_step(body.pos, body.vel, 1);
    const Vec theirs = vec_step(hunter.pos, hunter.vel, 0.5);
    Vec best = body.pos;
    double best_score = -INFINITY;
    for (int i = 0; i < (int)(sizeof spots / sizeof *spots); i++) {
        const double lead = vec_distance(theirs, spots[i]) - 0.7 * vec_distance(ours, spots[i]);
        if (lead > best_score &&
            collide_any(spots[i], space->mines, space->mine_count, space_mine_reach(space)) < 0) {
            best_score = lead;
            best = spots[i];
        }
    }
    return best;
}

/* The aim assist samples the next 1.5 s. Looking farther ahead would steer for the player. */
enum { AIM_SAMPLES = 15 };

#define AIM_SAMPLE_SECONDS 0.1
/* A smaller miss is not corrected, since the smallest things touch at 0.02. */
#define MIN_CORRECTED_MISS 0.006

static const Vec MAX_TURN = {0.8191520442889918, 0.573576436351046}; /* 35 degrees, as (cos, sin) */

void aim_consider(Aim *aim, Body target)
{
    const Vec acceleration = body_thrust(aim->wish, aim->strength);
    const Vec offset = vec_sub(target.pos, aim->body.pos);
    const Vec drift = vec_sub(target.vel, aim->body.vel);
    Vec closest = offset;
    double seconds = 0;
    for (int sample = 1; sample <= AIM_SAMPLES; sample++) {
        const double t = sample * AIM_SAMPLE_SECONDS;
        const Vec miss = vec_step(vec_step(offset, drift, t), acceleration, -t * t / 2);
        if (vec_dot(miss, miss) < vec_dot(closest, closest)) {
            closest = miss;
            seconds = t;
        }
    }
    if (seconds > 0 && (aim->seconds == 0 || seconds < aim->seconds) &&
        vec_length(closest) < aim->near_miss) {
        aim->seconds = seconds;
        aim->miss = closest;
    }
}

Vec aim_thrust(const Aim *aim)
{
    const Vec acceleration = body_thrust(aim->wish, aim->strength);
    if (vec_is_zero(acceleration) || vec_length(aim->miss) < MIN_CORRECTED_MISS)
        return aim->wish;
    /* s = a t^2 / 2 gives the extra acceleration that closes the gap in time. */
    const Vec ahead = vec_unit(acceleration);
    const Vec needed = vec_step(acceleration, aim->miss, 2 / (aim->seconds * aim->seconds));
    const double sine = clamp(vec_cross(ahead, needed) / aim->strength, -MAX_TURN.y, MAX_TURN.y);
    return vec_rotate(ahead, vec(sqrt(1 - sine * sine), sine));
}

/* Evasion simulates each of DIRECTIONS first moves for STEPS * STEP_TICKS ticks, which is 2.4 s. */
enum { DIRECTIONS = 16, STEP_TICKS = 15, STEPS = 16 };

/* Flies one step in `direction`, or brakes if that step would leave the ball unable to stop. */
static Body step_safely(const Space *space, Body body, Vec direction)
{
    const Body next = burn_fly(space, body, direction, STEP_TICKS);
    if (guard_clearance(space, next) >= 0)
        return next;
    const double loss = space->thrust * STEP_TICKS * TICK_SECONDS;
    return burn_fly(space, body, vec_limit(vec_scale(body.vel, -1 / loss), 1), STEP_TICKS);
}

/* Returns the unit direction from hunter to quarry at their closest approach. Thrust along it is
 * the hunter's best way to narrow the miss, and the quarry's best way to widen it. */
static Vec miss_direction(Body hunter, Body quarry)
{
    const Vec offset = vec_sub(quarry.pos, hunter.pos);
    const Vec drift = vec_sub(quarry.vel, hunter.vel);
    const double seconds = -vec_dot(offset, drift) / greater(vec_dot(drift, drift), 1e-4);
    return vec_unit(vec_step(offset, drift, clamp(seconds, 0.3, 1.5)));
}

/* Simulates a chase in which the quarry first thrusts along `opening`. Returns a score, which is
 * higher for a safer quarry. */
static double score_manoeuvre(const Space *space, Body quarry, Body hunter, Vec opening,
                              Evasion style)
{
    double closest = INFINITY;
    for (int step = 0; step < STEPS; step++) {
        const Vec way = miss_direction(hunter, quarry);
        const Vec before = vec_sub(quarry.pos, hunter.pos);
        quarry = step_safely(space, quarry, step < style.committed_steps ? opening : way);
        hunter = step_safely(space, hunter, way);
        const double gap =
            collide_path_distance(before, vec_sub(quarry.pos, hunter.pos), &(Vec){0, 0}, 1);
        closest = lesser(closest, gap + 0.001 * step); /* a later danger may still be dodged */
    }
    const double room = lesser(collide_wall_distance(quarry.pos), 0.25);
    return lesser(closest, style.safe_distance) + style.room_weight * room +
           style.lead_weight * vec_distance(quarry.pos, hunter.pos);
}

Vec evade_wish(const Space *space, Body own, Body hunter, Evasion style)
{
    Vec best = vec(0, 0);
    double best_score = -INFINITY;
    for (int i = 0; i < DIRECTIONS; i++) {
        const Vec opening = angle_direction(360.0 * i / DIRECTIONS);
        const double score = score_manoeuvre(space, own, hunter, opening, style);
        if (score > best_score) {
            best_score = score;
            best = opening;
        }
    }
    return best;
}
