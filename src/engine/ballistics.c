#include "engine/ballistics.h"

#include <assert.h>

static double time_to_side(Body ball)
{
    if (ball.vel.x == 0)
        return INFINITY;
    return ((ball.vel.x > 0 ? BALLISTIC_HIGH : BALLISTIC_LOW) - ball.pos.x) / ball.vel.x;
}

/* Each root of the quadratic is written in the form that subtracts no two numbers of like size,
 * which would lose precision. */
static double time_to_floor(Body ball, double gravity)
{
    const double height = ball.pos.y - BALLISTIC_LOW;
    const double arrival = sqrt(ball.vel.y * ball.vel.y + 2 * gravity * height);
    if (ball.vel.y < 0)
        return 2 * height / (arrival - ball.vel.y);
    return gravity > 0 ? (ball.vel.y + arrival) / gravity : INFINITY;
}

static double time_to_ceiling(Body ball, double gravity)
{
    const double gap = BALLISTIC_HIGH - ball.pos.y;
    const double square = ball.vel.y * ball.vel.y - 2 * gravity * gap;
    return ball.vel.y > 0 && square >= 0 ? 2 * gap / (ball.vel.y + sqrt(square)) : INFINITY;
}

double ballistic_time_to_line(double height, double rise, double acceleration)
{
    const double square = rise * rise - 2 * acceleration * height;
    if (square < 0)
        return INFINITY;
    if (rise < 0)
        return height >= 0 ? 2 * height / (sqrt(square) - rise) : INFINITY;
    return acceleration < 0 ? (rise + sqrt(square)) / -acceleration : INFINITY;
}

/* Friction removes speed along the surface in proportion to the impulse. Many small hops then brake
 * the ball as much as rolling does, so hopping turns into rolling without a jerk. */
void ballistic_rebound(double *across, double *along, double wanted, double friction)
{
    const double departure = wanted < BALLISTIC_ROLL_SPEED ? 0 : wanted;
    const double grip = friction * (fabs(*across) + departure);
    *across = departure;
    *along -= clamp(*along, -grip, grip);
}

static void rebound(double *across, double *along, double inwards, const Physics *physics)
{
    ballistic_rebound(across, along, fabs(*across) * physics->restitution, physics->friction);
    if (*across > 0)
        *across *= inwards;
}

static bool on_floor(Body ball)
{
    return ball.pos.y <= BALLISTIC_LOW && ball.vel.y == 0;
}

Vec ballistic_confine(Vec centre)
{
    return vec(clamp(centre.x, BALLISTIC_LOW, BALLISTIC_HIGH),
               clamp(centre.y, BALLISTIC_LOW, BALLISTIC_HIGH));
}

Body ballistic_along(const Arc *arc, double seconds)
{
    const Vec mean = vec_step(arc->start.vel, arc->acceleration, seconds / 2);
    return (Body){ballistic_confine(vec_step(arc->start.pos, mean, seconds)),
                  vec_step(arc->start.vel, arc->acceleration, seconds)};
}

double ballistic_range(const Arc *arc)
{
    return (vec_length(arc->start.vel) + vec_length(arc->acceleration) * arc->seconds / 2) *
           arc->seconds;
}

static void hit_side(Body *ball, bool right, const Physics *physics)
{
    ball->pos.x = right ? BALLISTIC_HIGH : BALLISTIC_LOW;
    rebound(&ball->vel.x, &ball->vel.y, right ? -1 : 1, physics);
}

static Arc roll(Body *ball, const Physics *physics, double seconds)
{
    Arc arc = {*ball, vec(0, 0), seconds};
    if (ball->vel.x == 0)
        return arc;
    const bool right = ball->vel.x > 0;
    const double speed = fabs(ball->vel.x);
    const double braking = physics->friction * physics->gravity;
    const double gap = right ? BALLISTIC_HIGH - ball->pos.x : ball->pos.x - BALLISTIC_LOW;
    /* The squared speed at the wall, by v^2 = u^2 - 2as. It is negative if the ball stops first. */
    const double square = speed * speed - 2 * braking * gap;
    const double side = square >= 0 ? 2 * gap / (speed + sqrt(square)) : INFINITY;
    const double stop = braking > 0 ? speed / braking : INFINITY;
    arc.acceleration.x = right ? -braking : braking;
    arc.seconds = lesser(seconds, lesser(side, stop));
    *ball = ballistic_along(&arc, arc.seconds);
    if (arc.seconds == stop)
        ball->vel.x = 0;
    else if (arc.seconds == side)
        hit_side(ball, right, physics);
    return arc;
}

static Arc fly(Body *ball, const Physics *physics, double seconds)
{
    const double side = time_to_side(*ball);
    const double bottom = time_to_floor(*ball, physics->gravity);
    const double top = time_to_ceiling(*ball, physics->gravity);
    const Arc arc = {*ball, vec(0, -physics->gravity),
                     lesser(lesser(seconds, side), lesser(bottom, top))};
    *ball = ballistic_along(&arc, arc.seconds);
    /* In a corner, the next leg handles the second wall, and takes no time. */
    if (arc.seconds == top || arc.seconds == bottom) {
        ball->pos.y = arc.seconds == top ? BALLISTIC_HIGH : BALLISTIC_LOW;
        rebound(&ball->vel.y, &ball->vel.x, arc.seconds == top ? -1 : 1, physics);
    } else if (arc.seconds == side) {
        hit_side(ball, ball->vel.x > 0, physics);
    }
    return arc;
}

Arc ballistic_leg(Body *ball, const Physics *physics, double seconds)
{
    assert(seconds >= 0 && physics->gravity >= 0);
    return on_floor(*ball) ? roll(ball, physics, seconds) : fly(ball, physics, seconds);
}

bool ballistic_at_rest(Body ball, const Physics *physics)
{
    return vec_is_zero(ball.vel) && (on_floor(ball) || physics->gravity == 0);
}
