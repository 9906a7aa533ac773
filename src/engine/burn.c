#include "engine/burn.h"

enum { MAX_STEPS = 12 }; /* bounds the work; a burn that is still unsure then counts as blocked */

#define MARGIN 0.0004 /* far above rounding, and far below what matters to a race */

typedef struct {
    double low, high;
} Span;

/* Where p + v t + a t^2 / 2 ranges over [0, seconds]. */
static Span span_of(double p, double v, double a, double seconds)
{
    const double end = p + (v + a * seconds / 2) * seconds;
    const double turn = v * (v + a * seconds) < 0 ? p - v * v / (2 * a) : p;
    return (Span){lesser(lesser(p, end), turn), greater(greater(p, end), turn)};
}

/* Conservative advancement (Mirtich, 1996): no contact can come before the parabola crosses the
 * tangent to the mine that faces it, so time may skip to there. */
static bool misses(Vec offset, Vec vel, Vec acceleration, double seconds, double reach)
{
    double t = 0;
    for (int step = 0; step < MAX_STEPS; step++) {
        const Vec now = vec_step(vec_step(offset, vel, t), acceleration, t * t / 2);
        const double distance = vec_length(now);
        const double gap = distance - reach - MARGIN / 2;
        if (gap < MARGIN / 2)
            return false;
        const double v = vec_dot(vec_step(vel, acceleration, t), now) / distance;
        const double square = v * v - 2 * gap * vec_dot(acceleration, now) / distance;
        const double divisor = square < 0 ? 0 : sqrt(square) - v;
        if (divisor * (seconds - t) <= 2 * gap)
            return true;
        t += 2 * gap / divisor;
    }
    return false;
}

bool burn_is_clear(const Space *space, Body body, Burn burn)
{
    const Vec acceleration = vec_scale(burn.direction, space->thrust);
    const Vec vel = vec_step(body.vel, acceleration, TICK_SECONDS / 2);
    const double seconds = burn.ticks * TICK_SECONDS;
    const Span x = span_of(body.pos.x, vel.x, acceleration.x, seconds);
    const Span y = span_of(body.pos.y, vel.y, acceleration.y, seconds);
    const double edge = space->ball_radius + MARGIN;
    const double reach = space_mine_reach(space);
    if (x.low < edge || y.low < edge || x.high > 1 - edge || y.high > 1 - edge)
        return false;
    /* Only the mines in the path's bounding box need the dearer test. */
    const Vec centre = vec((x.low + x.high) / 2, (y.low + y.high) / 2);
    const Vec extent = vec(x.high - centre.x + reach + MARGIN, y.high - centre.y + reach + MARGIN);
    for (int i = 0; i < space->mine_count; i++) {
        const Vec mine = space->mines[i];
        if (greater(fabs(mine.x - centre.x) - extent.x, fabs(mine.y - centre.y) - extent.y) < 0 &&
            !misses(vec_sub(body.pos, mine), vel, acceleration, seconds, reach))
            return false;
    }
    return true;
}

double burn_ticks_to(const Space *space, Body body, Vec target, double reach)
{
    /* The first root of |d - v t| = a t (t + dt) / 2 + reach. The left side is convex, so putting
     * its tangent in its place gives a quadratic whose root never overshoots. */
    const double close_enough = 1e-5;
    const double a = space->thrust;
    const Vec offset = vec_sub(target, body.pos);
    double t = 0;
    for (int step = 0; step < MAX_STEPS; step++) {
        const Vec left = vec_step(offset, body.vel, -t);
        const double distance = vec_length(left);
        const double gap = distance - reach - a * t * (t + TICK_SECONDS) / 2;
        if (gap < close_enough)
            break;
        const double closing = vec_dot(left, body.vel) / distance + a * (t + TICK_SECONDS / 2);
        t += (sqrt(closing * closing + 2 * a * gap) - closing) / a;
    }
    return t * TICKS_PER_SECOND;
}
