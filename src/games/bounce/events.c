#include "games/bounce/events.h"

#include "engine/collide.h"
#include "games/bounce/rules.h"

enum { TRAIL_INTERVAL_TICKS = 1 };

#define HARD_IMPACT 0.6 /* a change of speed in one tick; gravity makes a tenth at most */
#define NEAR_MINE 0.012 /* between surfaces */

static void answer_flight(const Bounce *old, const Bounce *now, Effects *effects)
{
    const Vec kick = vec_sub(now->ball.vel, old->ball.vel);
    if (vec_length(kick) > HARD_IMPACT)
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_ACCENT, now->ball.pos,
                                      lesser(0.04 + vec_length(kick) / 40, 0.16), kick});
    for (int i = 0; i < now->level.mine_count; i++) {
        const Vec mine = now->level.mines[i];
        if (collide_passed((Body){vec_sub(old->ball.pos, mine), old->ball.vel},
                           (Body){vec_sub(now->ball.pos, mine), now->ball.vel},
                           LEVEL_MINE_REACH + NEAR_MINE))
            effects_add(effects,
                        (Effect){EFFECT_GRAZE, ROLE_PLAIN, now->ball.pos, 0.07, .text = "close!"});
    }
}

static void answer_terrain(const Bounce *old, const Bounce *now, Effects *effects)
{
    const Terrain *terrain = &now->level.terrain;
    const int bumper = collide_nearest(now->ball.pos, terrain->bumpers, terrain->bumper_count);
    if (bumper >= 0 && now->tally.impacts[SURFACE_BUMPER] > old->tally.impacts[SURFACE_BUMPER])
        effects_add(effects, (Effect){EFFECT_BUMP, ROLE_WARNING, terrain->bumpers[bumper],
                                      3 * TERRAIN_BUMPER_RADIUS});
    if (now->tally.impacts[SURFACE_STICKY] > old->tally.impacts[SURFACE_STICKY])
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_ACCENT, now->ball.pos, 0.06});
}

void bounce_add_effects(const void *before, const void *after, Effects *effects)
{
    const Bounce *old = before;
    const Bounce *now = after;
    if (now->number != old->number) {
        *effects = (Effects){0};
        return;
    }
    for (int i = 0; i < now->level.fuel_count; i++)
        if (bounce_has_taken(now, i) && !bounce_has_taken(old, i))
            effects_add(effects,
                        (Effect){EFFECT_PICKUP, ROLE_FUEL, now->level.fuel[i], 0.09, .text = "+1"});
    if (now->mishap == MISHAP_MINE && now->throws > old->throws)
        effects_add(effects, (Effect){EFFECT_EXPLOSION, ROLE_RED, old->ball.pos, 0.16});
    if (bounce_cleared(now) && !bounce_cleared(old) && now->throws <= now->level.par)
        effects_celebrate(effects);
    if (old->flying && now->flying && now->throws == old->throws)
        answer_flight(old, now, effects);
    answer_terrain(old, now, effects);
    if (now->flying)
        effects_track(effects, 0, ROLE_RED, now->ball.pos, TRAIL_INTERVAL_TICKS);
    else
        effects->trails[0].count = 0;
}
