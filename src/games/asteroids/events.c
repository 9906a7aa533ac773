#include "games/asteroids/events.h"

#include "engine/collide.h"
#include "engine/torus.h"
#include "games/asteroids/rocks.h"
#include "text/utf8.h"

enum { TRAIL_INTERVAL_TICKS = 2 };

#define NEAR_MISS 0.015 /* between surfaces */

/* NULL if there is none. */
static const Rock *find_rock(const Asteroids *field, int id)
{
    for (int i = 0; i < field->rock_count; i++)
        if (field->rocks[i].id == id)
            return &field->rocks[i];
    return NULL;
}

static Body seen_from_ship(const Asteroids *field, Body body)
{
    const Body ship = field->ship.body;
    return (Body){torus_offset(ship.pos, body.pos), vec_sub(body.vel, ship.vel)};
}

static void answer_rock(const Asteroids *old, const Asteroids *now, const Rock *rock,
                        Effects *effects)
{
    const Rock *later = find_rock(now, rock->id);
    const double reach = asteroids_ship_radius(now) + rock->radius + NEAR_MISS;
    if (!later) {
        Effect split = {EFFECT_DEBRIS, ROLE_ROCK, rock->body.pos, 0.1 + rock->radius};
        utf8_format(split.text, sizeof split.text, "+%d", rocks_points(rock->size));
        effects_add(effects, split);
    } else if (asteroids_has_ship(now) && now->ship.shield_ticks == 0 &&
               collide_passed(seen_from_ship(old, rock->body), seen_from_ship(now, later->body),
                              reach)) {
        effects_add(effects,
                    (Effect){EFFECT_GRAZE, ROLE_PLAIN, now->ship.body.pos, 0.09, .text = "close!"});
    }
}

static void answer_enemies(const Asteroids *old, const Asteroids *now, Effects *effects)
{
    for (int i = 0; i < old->enemy_count; i++) {
        const Enemy *enemy = &old->enemies[i];
        const Enemy *later = &now->enemies[i];
        const bool gone =
            now->enemy_count < old->enemy_count &&
            (i == now->enemy_count ||
             vec_length(torus_offset(enemy->body.pos, later->body.pos)) > ENEMY_RADIUS / 2);
        if (gone) { /* the last has taken its place, so the rest cannot be compared */
            Effect blast = {EFFECT_EXPLOSION, ROLE_RED, enemy->body.pos, 0.14};
            utf8_format(blast.text, sizeof blast.text, "+%d", ENEMY_POINTS);
            effects_add(effects, blast);
            return;
        }
        if (later->mode == ENEMY_FLEEING && enemy->mode != ENEMY_FLEEING)
            effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_RED, later->body.pos, 0.09});
    }
}

static void answer_ship(const Asteroids *old, const Asteroids *now, Effects *effects)
{
    const Vec pos = now->ship.body.pos;
    if (asteroids_has_ship(now))
        effects_track(effects, 0, ROLE_BLUE, pos, TRAIL_INTERVAL_TICKS);
    else
        effects->trails[0].count = 0;
    if (asteroids_has_ship(old) && !asteroids_has_ship(now))
        effects_add(effects, (Effect){EFFECT_EXPLOSION, ROLE_BLUE, pos, 0.2});
    if (!asteroids_has_ship(old) && asteroids_has_ship(now))
        effects_add(effects, (Effect){EFFECT_PULSE, ROLE_BLUE, pos, 0.2});
    if (now->lives > old->lives)
        effects_add(effects, (Effect){EFFECT_PULSE, ROLE_ACCENT, pos, 0.2, .text = "+1 ship"});
}

void asteroids_add_effects(const void *before, const void *after, Effects *effects)
{
    const Asteroids *old = before;
    const Asteroids *now = after;
    if (now->seed != old->seed) {
        *effects = (Effects){0};
        return;
    }
    /* The largest first, since it gets the flash. */
    answer_ship(old, now, effects);
    answer_enemies(old, now, effects);
    for (int i = 0; i < old->rock_count; i++)
        answer_rock(old, now, &old->rocks[i], effects);
    if (rocks_cleared(now) && !rocks_cleared(old) && now->status != STATUS_LOST)
        effects_celebrate(effects);
}
