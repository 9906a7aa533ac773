#include "games/duel/ace/pursuit.h"

#include "engine/collide.h"
#include "engine/guard.h"

/* Tuned by search, against the sparring partners and against ace itself. */
#define STRIKE_SECONDS 0.85 /* how far ahead the near miss may lie */
#define STRIKE_GAIN 1.6     /* on miss / t^2; 2 would just close the gap */
#define FOLLOW_RANGE 0.45
#define MIMICRY 0.72      /* of the quarry's sideways thrust; all of it would follow every feint */
#define BEARING_GAIN 2.7  /* per second, on the sideways speed */
#define CLOSING_GAIN 5.0  /* per second, on the closing speed that is lacking */
#define MIN_CLOSING 0.031 /* the speed wanted at contact */
#define CLOSING_PER_DISTANCE 0.24 /* per second */

/* The quarry as the hunter sees it. */
static Body relative(const Duel *duel, int side)
{
    const Body own = duel->balls[side].body;
    const Body other = duel->balls[duel_other(side)].body;
    return (Body){vec_sub(other.pos, own.pos), vec_sub(other.vel, own.vel)};
}

bool pursuit_strike(const Duel *duel, int side, double miss, Vec *thrust)
{
    const Space space = duel_space(duel);
    const Body quarry = relative(duel, side);
    if (!collide_path(quarry.pos, vec_step(quarry.pos, quarry.vel, STRIKE_SECONDS), vec(0, 0),
                      miss))
        return false;
    /* Proportional navigation on the zero-effort miss, with the quarry's thrust added. */
    const double t = greater(0.05, -vec_dot(quarry.pos, quarry.vel) /
                                       greater(vec_dot(quarry.vel, quarry.vel), 1e-9));
    const Vec pull = vec_step(duel->balls[duel_other(side)].acceleration,
                              vec_step(quarry.pos, quarry.vel, t), STRIKE_GAIN / (t * t));
    *thrust = vec_step(pull, vec_unit(quarry.pos), space.thrust / 10);
    return guard_accepts(&space, duel->balls[side].body, *thrust);
}

bool pursuit_follow(const Duel *duel, int side, Vec *thrust)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Ball *other = &duel->balls[duel_other(side)];
    const Body quarry = relative(duel, side);
    const double distance = vec_length(quarry.pos);
    if (distance > FOLLOW_RANGE || guard_clearance(&space, own) < GUARD_MARGIN ||
        collide_path_distance(own.pos, other->body.pos, space.mines, space.mine_count) <=
            space_mine_reach(&space))
        return false;
    /* Holding the bearing has first call on the engine. */
    const Vec ahead = vec_unit(quarry.pos);
    const Vec left = vec_left(ahead);
    const double across = clamp(MIMICRY * vec_dot(other->acceleration, left) +
                                    BEARING_GAIN * vec_dot(quarry.vel, left),
                                -space.thrust, space.thrust);
    const double spare = sqrt(space.thrust * space.thrust - across * across);
    const double lacking =
        MIN_CLOSING + CLOSING_PER_DISTANCE * distance + vec_dot(quarry.vel, ahead);
    const double along =
        clamp(vec_dot(other->acceleration, ahead) + CLOSING_GAIN * lacking, -spare, spare);
    *thrust = guard_thrust(&space, own, vec_step(vec_scale(left, across), ahead, along));
    return true;
}
