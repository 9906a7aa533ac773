#include "games/melee/events.h"

#include "games/melee/draw.h"
#include "text/utf8.h"

enum { TRAIL_INTERVAL_TICKS = 2 }; /* a second of it shows the course, and eight fit the arena */

#define FELT_BUMP 0.03 /* a change of speed; balls that lean on each other bump at every tick */

static void answer_ball(const MeleeBall *old, const MeleeBall *now, Role role, Effects *effects)
{
    const Vec pos = now->body.pos;
    const Vec kick = vec_sub(now->body.vel, old->body.vel);
    if (now->crashes > old->crashes) {
        Effect crash = {EFFECT_DEBRIS, role, old->body.pos, 0.13};
        utf8_format(crash.text, sizeof crash.text, "crash%s", old->points > 0 ? " -1" : "");
        effects_add(effects, crash);
    } else if (now->caught > old->caught) {
        effects_add(effects, (Effect){EFFECT_CATCH, role, old->body.pos, 0.14});
    } else if (now->fuel > old->fuel) {
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_FUEL, pos, 0.07});
    } else if (now->bumps > old->bumps && vec_length(kick) > FELT_BUMP) {
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_PLAIN, pos, 0.08, vec_scale(kick, -1)});
    } else if (now->boosts > old->boosts) {
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_WARNING, pos, 0.12, vec_scale(kick, -1)});
    } else if (now->fuel < old->fuel && now->catches == old->catches) {
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_FUEL, pos, 0.07, .text = "leak"});
    }
}

/* In words, since a bare number would look like a ball. */
static void answer_points(const Melee *old, const Melee *now, int seat, Effects *effects)
{
    const int scored = now->balls[seat].points - old->balls[seat].points;
    if (scored <= 0)
        return;
    const bool overtakes = melee_leader(now) == seat && melee_leader(old) != seat;
    Effect word = {EFFECT_WORD, MELEE_ROLES[seat], old->balls[seat].body.pos};
    utf8_format(word.text, sizeof word.text, "%d point%s%s", scored, plural(scored),
                overtakes ? ", leads" : "");
    effects_add(effects, word);
}

void melee_add_effects(const void *before, const void *after, Effects *effects)
{
    const Melee *old = before;
    const Melee *now = after;
    if (now->tick < old->tick || now->seed != old->seed) {
        *effects = (Effects){0};
        return;
    }
    for (int seat = 0; now->tick > old->tick && seat < old->ball_count; seat++) {
        const MeleeBall *ball = &now->balls[seat];
        answer_ball(&old->balls[seat], ball, MELEE_ROLES[seat], effects);
        answer_points(old, now, seat, effects);
        if (ball->away > 0)
            effects->trails[seat].count = 0;
        else
            effects_track(effects, seat, MELEE_ROLES[seat], ball->body.pos, TRAIL_INTERVAL_TICKS);
    }
}
