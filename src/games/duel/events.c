#include "games/duel/events.h"

#include "engine/collide.h"
#include "games/duel/draw.h"

enum { TRAIL_INTERVAL_TICKS = 7 };

/* The gaps, between surfaces, that count as near misses. */
#define NEAR_BALL 0.03
#define NEAR_MINE 0.012

static void answer_missing(const Vec *before, int count, const Vec *after, int left, Effect effect,
                           Effects *effects)
{
    for (int i = 0; count > left && i < count; i++) {
        effect.at = before[i];
        if (collide_any(before[i], after, left, 0) < 0)
            effects_add(effects, effect);
    }
}

static Body seen_from_red(const Duel *duel)
{
    const Body red = duel->balls[RED].body;
    const Body blue = duel->balls[BLUE].body;
    return (Body){vec_sub(blue.pos, red.pos), vec_sub(blue.vel, red.vel)};
}

static void answer_near_misses(const Duel *old, const Duel *now, Effects *effects)
{
    const int hunter = duel_hunter(now);
    if (hunter != NO_SEAT &&
        collide_passed(seen_from_red(old), seen_from_red(now), 2 * BALL_RADIUS + NEAR_BALL))
        effects_add(effects,
                    (Effect){EFFECT_GRAZE, ROLE_PLAIN, now->balls[duel_other(hunter)].body.pos,
                             0.06, .text = "close!"});
    for (int side = 0; side < duel_sides(now); side++) {
        const Body from = old->balls[side].body;
        const Body to = now->balls[side].body;
        for (int i = 0; i < now->arena.mine_count; i++) {
            const Vec mine = now->arena.mines[i];
            if (collide_passed((Body){vec_sub(from.pos, mine), from.vel},
                               (Body){vec_sub(to.pos, mine), to.vel},
                               BALL_RADIUS + MINE_RADIUS + NEAR_MINE))
                effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_PLAIN, to.pos, 0.06,
                                              vec_sub(to.pos, mine)});
        }
    }
}

static void answer_ending(const Duel *duel, Effects *effects)
{
    for (int side = 0; side < SIDES; side++) {
        const Ball *ball = &duel->balls[side];
        if (ball->crashed || (duel->ending == ENDING_CATCH && duel_lead(duel, side) < 0))
            effects_add(effects, (Effect){EFFECT_EXPLOSION, duel_role(side), ball->body.pos, 0.2});
    }
}

void duel_add_effects(const void *before, const void *after, Effects *effects)
{
    const Duel *old = before;
    const Duel *now = after;
    const int hunter = duel_hunter(now);
    if (now->tick < old->tick || now->seed != old->seed) {
        *effects = (Effects){0};
        return;
    }
    answer_missing(old->arena.fuel, old->arena.fuel_count, now->arena.fuel, now->arena.fuel_count,
                   (Effect){EFFECT_PICKUP, ROLE_FUEL, .radius = 0.1, .text = "+1"}, effects);
    answer_missing(old->arena.mines, old->arena.mine_count, now->arena.mines, now->arena.mine_count,
                   (Effect){EFFECT_DEBRIS, ROLE_MINE, .radius = 0.1}, effects);
    if (hunter != NO_SEAT && hunter != duel_hunter(old))
        effects_add(effects, (Effect){EFFECT_PULSE, duel_role(hunter), now->balls[hunter].body.pos,
                                      0.13, .text = "hunts"});
    for (int side = 0; now->tick > old->tick && side < duel_sides(now); side++)
        effects_track(effects, side, duel_role(side), now->balls[side].body.pos,
                      TRAIL_INTERVAL_TICKS);
    if (now->ending == ENDING_NONE)
        answer_near_misses(old, now, effects);
    else if (old->ending == ENDING_NONE)
        answer_ending(now, effects);
}

bool duel_highlight(const void *state, Vec *at)
{
    const Duel *duel = state;
    *at = duel->balls[RED].body.pos;
    return duel->ending == ENDING_CATCH;
}
