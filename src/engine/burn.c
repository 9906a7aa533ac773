#include "engine/burn.h"

/* Bounds each iteration below; a burn not proved clear by then is blocked. */
enum { MAX_STEPS = 12 };

/* The clearance that a burn must keep: far above rounding error, and too small to decide a race. */
#define MARGIN 0.0004

typedef struct {
    double low, high;
} Span;

/* Returns the least and greatest values of p + v t + a t^2 / 2 for t in [0, seconds]. */
static Span span_of(double p, double v, double a, double seconds)
{
    const double end = p + (v + a * seconds / 2) * seconds;
    const double turn = v * (v + a * seconds) < 0 ? p - v * v / (2 * a) : p;
    return (Span){lesser(lesser(p, end), turn), greater(greater(p, end), turn)};
}

/* Whether a parabola that starts at `offset` from a mine stays beyond `reach` of it. This is
 * conservative advancement (Mirtich, 1996): there can be no contact before the parabola crosses the
 * mine's nearest tangent, so each step skips to that time. */
static bool parabola_misses(Vec offset, Vec vel, Vec acceleration, double seconds, double reach)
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
    /* Only the mines in the path's bounding box need the slower test. */
    const Vec centre = vec((x.low + x.high) / 2, (y.low + y.high) / 2);
    const Vec extent = vec(x.high - centre.x + reach + MARGIN, y.high - centre.y + reach + MARGIN);
    for (int i = 0; i < space->mine_count; i++) {
        const Vec mine = space->mines[i];
        if (greater(fabs(mine.x - centre.x) - extent.x, fabs(mine.y - centre.y) - extent.y) < 0 &&
            !parabola_misses(vec_sub(body.pos, mine), vel, acceleration, seconds, reach))
            return false;
    }
    return true;
}

double burn_ticks_to(const Space *space, Body body, Vec target, double reach)
{
    /* Finds the first root of |d - v t| = a t (t + dt) / 2 + reach. The left side is convex, so
     * replacing it with its tangent gives a quadratic whose root never overshoots. */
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
