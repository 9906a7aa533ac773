
#include "engine/collide.h"
#include "engine/torus.h"
#include "games/asteroids/draw.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/state.h"
#include "text/utf8.h"

enum { TRAIL_INTERVAL_TICKS = 2, BUSY_TICKS = 35, MAX_MINOR_EFFECTS = 5 };

#define BUSY_DISTANCE 0.08

/* The widest gap between a ship and a rock that counts as a near miss. */
#define NEAR_MISS_GAP 0.015
#define SAME_PLACE_DISTANCE 0.02 /* farther than anything flies in a tick */

/* The states before and after one tick, and the effects to add to. */
typedef struct {
    const Asteroids *old, *now;
    Effects *effects;
    int points; /* the points scored in the tick that no effect shows yet */
} TickChange;

/* Adds the effect for a destroyed thing. The first such effect shows all the points of the tick. */
static void add_effect_with_points(TickChange *change, Effect effect)
{
    if (change->points > 0)
        utf8_format(effect.text, sizeof effect.text, "+%d", change->points);
    change->points = 0;
    effects_add(change->effects, effect);
}

/* Returns the rock with that id, or NULL. */
static const Rock *find_rock(const Asteroids *field, int id)
{
    for (int i = 0; i < field->rock_count; i++)
        if (field->rocks[i].id == id)
            return &field->rocks[i];
    return NULL;
}

static Body seen_from_ship(const Asteroids *field, const Rock *rock)
{
    const Body ship = field->ships[0].body;
    const Body body = rocks_body(field, rock);
    return (Body){torus_offset(ship.pos, body.pos), vec_sub(body.vel, ship.vel)};
}

static void add_near_miss_effect(const TickChange *change, const Rock *rock, const Rock *later)
{
    const Asteroids *now = change->now;
    const double reach = asteroids_rulebook(now)->ship_radius + rock->radius + NEAR_MISS_GAP;
    if (ship_is_vulnerable(now, 0) &&
        collide_passed(seen_from_ship(change->old, rock), seen_from_ship(now, later), reach))
        effects_add(change->effects, (Effect){EFFECT_GRAZE, ROLE_PLAIN, now->ships[0].body.pos,
                                              0.09, .text = "close!"});
}

static void add_rock_effects(TickChange *change, const Rock *rock)
{
    const Rock *later = find_rock(change->now, rock->id);
    const Role role = ROCK_STYLES[rock->kind].role;
    if (!later && rock->kind == ROCK_EXPLOSIVE)
        add_effect_with_points(change,
                               (Effect){EFFECT_EXPLOSION, role, rock->body.pos, BLAST_RADIUS});
    else if (!later)
        add_effect_with_points(change,
                               (Effect){EFFECT_DEBRIS, role, rock->body.pos, 0.1 + rock->radius});
    else if (later->hits > rock->hits)
        effects_add(change->effects, (Effect){EFFECT_GRAZE, ROLE_PLAIN, rock->body.pos, 0.1});
    else if (!asteroids_is_crew(change->now)) /* friends' near misses would only distract */
        add_near_miss_effect(change, rock, later);
}

static bool is_same_place(Body a, Body b)
{
    return vec_length(torus_offset(a.pos, b.pos)) < SAME_PLACE_DISTANCE;
}

/* Finds an enemy of one state in the other state, or returns NULL. Enemies have no ids, so the
 * match is by kind and place. */
static const Enemy *find_enemy(const Asteroids *field, const Enemy *enemy)
{
    for (const Enemy *same = field->enemies; same < field->enemies + field->enemy_count; same++)
        if (same->kind == enemy->kind && is_same_place(same->body, enemy->body))
            return same;
    return NULL;
}

static void add_enemy_effects(TickChange *change)
{
    const Asteroids *old = change->old;
    const Asteroids *now = change->now;
    for (const Enemy *enemy = old->enemies; enemy < old->enemies + old->enemy_count; enemy++) {
        const Enemy *later = find_enemy(now, enemy);
        const double radius = enemy_radius(enemy);
        if (!later)
            add_effect_with_points(
                change, (Effect){EFFECT_EXPLOSION, ROLE_RED, enemy->body.pos, 0.065 + 2 * radius});
        else if (later->hits > enemy->hits || later->flee_ticks > enemy->flee_ticks)
            effects_add(change->effects,
                        (Effect){EFFECT_GRAZE, ROLE_RED, later->body.pos, 0.05 + radius});
    }
    for (const Enemy *enemy = now->enemies; enemy < now->enemies + now->enemy_count; enemy++)
        if (enemy->kind != ENEMY_SENTRY && !find_enemy(old, enemy))
            effects_add(change->effects, (Effect){EFFECT_PULSE, ROLE_MINE, enemy->body.pos,
                                                  3 * enemy_radius(enemy)});
}

static void add_shot_down_effects(const TickChange *change)
{
    const Asteroids *old = change->old;
    const Asteroids *now = change->now;
    const bool hit = now->tally.hits > old->tally.hits && asteroids_rulebook(now)->extras;
    for (const Bullet *shot = old->bullets; hit && shot < old->bullets + old->bullet_count;
         shot++) {
        bool stopped = shot->hostile && collide_wall_distance(shot->body.pos) > SAME_PLACE_DISTANCE;
        for (const Bullet *same = now->bullets; same < now->bullets + now->bullet_count; same++)
            stopped = stopped && !vec_equal(same->body.vel, shot->body.vel);
        if (stopped)
            effects_add(change->effects, (Effect){EFFECT_GRAZE, ROLE_RED, shot->body.pos, 0.07});
    }
}

static void add_pickup_effects(const TickChange *change)
{
    const Asteroids *old = change->old;
    const Asteroids *now = change->now;
    for (int i = 0; now->tally.pickups > old->tally.pickups && i < old->pickup_count; i++) {
        const Pickup *pickup = &old->pickups[i];
        Effect taken = {EFFECT_PICKUP, ROLE_ACCENT, pickup->body.pos, 0.12};
        bool gone = true;
        for (int later = 0; later < now->pickup_count; later++)
            gone = gone && !is_same_place(now->pickups[later].body, pickup->body);
        utf8_format(taken.text, sizeof taken.text, "%s", PICKUP_NAMES[pickup->kind]);
        if (gone)
            effects_add(change->effects, taken);
    }
}

static void add_multiplier_effect(const TickChange *change, int seat)
{
    const Ship *ship = &change->now->ships[seat];
    const int before = score_multiplier(change->old, change->old->ships[seat].streak);
    const int after = score_multiplier(change->now, ship->streak);
    Effect word = {EFFECT_WORD, ROLE_WARNING, ship->body.pos, .text = "miss"};
    if (after > before) {
        word.role = ROLE_FUEL;
        utf8_format(word.text, sizeof word.text, "x%d", after);
    }
    if (after != before && asteroids_has_ship(change->now, seat))
        effects_add(change->effects, word);
}

/* Whether the seat's wreck was rescued and not replaced. A replacement has the longer shield. */
static bool is_rescue(const TickChange *change, int seat)
{
    return asteroids_is_wreck(change->old, seat) &&
           change->now->ships[seat].shield_ticks < SHIP_SHIELD_TICKS;
}

static void add_ship_effects(const TickChange *change, int seat)
{
    const Ship *ship = &change->now->ships[seat];
    const Vec pos = ship->body.pos;
    const Role role = SHIP_ROLES[seat];
    const bool was_there = asteroids_has_ship(change->old, seat);
    const bool is_there = asteroids_has_ship(change->now, seat);
    Effects *effects = change->effects;
    if (is_there)
        effects_track(effects, seat, role, pos, TRAIL_INTERVAL_TICKS);
    else
        effects->trails[seat].count = 0;
    if (was_there && asteroids_has_resigned(change->now, seat))
        effects_add(effects, (Effect){EFFECT_GRAZE, role, pos, 0.1, .text = "gone"});
    else if (was_there && !is_there && ship->jump_ticks > 0)
        effects_add(effects, (Effect){EFFECT_GRAZE, role, pos, 0.1, .text = "jump"});
    else if (was_there && !is_there)
        effects_add(effects, (Effect){EFFECT_EXPLOSION, role, pos, 0.2});
    else if (is_there && is_rescue(change, seat))
        effects_add(effects, (Effect){EFFECT_PICKUP, role, pos, 0.15, .text = "rescued"});
    else if (!was_there && is_there)
        effects_add(effects, (Effect){EFFECT_PULSE, role, pos, 0.2});
    if (change->now->lives > change->old->lives)
        effects_add(effects, (Effect){EFFECT_PULSE, ROLE_ACCENT, pos, 0.2, .text = "+1 ship"});
    add_multiplier_effect(change, seat);
}

/* The Voyage. Much happens in it, so small events get small effects, or none. */

/* Whether an effect has just begun near that place, so that another would add only bytes. */
static bool is_busy_at(const Effects *effects, Vec place)
{
    for (const Effect *other = effects->running; other < effects->running + effects->count; other++)
        if (other->age < BUSY_TICKS && collide_circles(other->at, place, BUSY_DISTANCE))
            return true;
    return false;
}

/* Adds an effect that can be spared. It never pushes out an older one, which may tell of harm. */
static void add_minor_effect(Effects *effects, Effect effect)
{
    if (effects->count < MAX_MINOR_EFFECTS && !is_busy_at(effects, effect.at))
        effects_add(effects, effect);
}

static const Enemy *find_enemy_by_id(const Asteroids *field, int id)
{
    for (int i = 0; i < field->enemy_count; i++)
        if (field->enemies[i].id == id)
            return &field->enemies[i];
    return NULL;
}

static void add_kill_effect(TickChange *change, const Enemy *enemy)
{
    const EnemyType *type = enemy_type(enemy);
    if (type->rank == RANK_BOSS)
        add_effect_with_points(change,
                               (Effect){EFFECT_EXPLOSION, type->role, enemy->body.pos, 0.25});
    else if (type->rank == RANK_MINION || change->effects->count >= MAX_MINOR_EFFECTS)
        add_minor_effect(change->effects,
                         (Effect){EFFECT_GRAZE, type->role, enemy->body.pos, 0.07});
    else
        add_effect_with_points(change, (Effect){EFFECT_DEBRIS, type->role, enemy->body.pos, 0.11});
}

/* A hit on a shield says so, since its sparks would look like progress. */
static void add_hit_effect(const TickChange *change, const Enemy *enemy)
{
    const EnemyType *type = enemy_type(enemy);
    const int seat = int_max(asteroids_nearest_ship(change->now, enemy->body.pos), 0);
    const Vec from = vec_unit(vec_sub(change->now->ships[seat].body.pos, enemy->body.pos));
    Effect hit = {EFFECT_GRAZE, type->role, vec_step(enemy->body.pos, from, type->radius), 0.08,
                  from};
    if (enemy->mode != ENEMY_DAZED && enemy_is_shielded(enemy, from))
        hit = (Effect){EFFECT_WORD, ROLE_ACCENT, hit.at, .text = "shielded"};
    for (int i = 0; hit.kind == EFFECT_WORD && i < change->effects->count; i++)
        if (change->effects->running[i].kind == EFFECT_WORD)
            return;
    add_minor_effect(change->effects, hit);
}

/* A cleared wave is swept away, and of all that goes then, only the last enemy was destroyed. */
static void add_voyage_enemy_effects(TickChange *change)
{
    const Asteroids *old = change->old;
    const bool boss_fell = enemy_find_boss(old) && !enemy_find_boss(change->now);
    for (const Enemy *enemy = old->enemies; enemy < old->enemies + old->enemy_count; enemy++) {
        const Enemy *later = find_enemy_by_id(change->now, enemy->id);
        const EnemyType *type = enemy_type(enemy);
        if (!later && (!boss_fell || type->rank == RANK_BOSS)) {
            add_kill_effect(change, enemy);
        } else if (later && later->phase > enemy->phase && type->rank == RANK_BOSS) {
            Effect phase = {EFFECT_PULSE, type->role, later->body.pos, 0.3};
            utf8_format(phase.text, sizeof phase.text, "phase %d", later->phase + 1);
            effects_add(change->effects, phase);
        } else if (later && later->hits > enemy->hits) {
            add_hit_effect(change, later);
        }
    }
}

static void add_voyage_rock_effects(const TickChange *change)
{
    const Asteroids *old = change->old;
    for (const Rock *rock = old->rocks; rock < old->rocks + old->rock_count; rock++) {
        const Rock *later = find_rock(change->now, rock->id);
        if (!later || later->hits > rock->hits)
            add_minor_effect(change->effects, (Effect){EFFECT_GRAZE, ROCK_STYLES[rock->kind].role,
                                                       rock->body.pos, 0.06 + rock->radius});
    }
}

static void add_voyage_ship_effects(const TickChange *change, int seat)
{
    const Ship *before = &change->old->ships[seat];
    const Ship *ship = &change->now->ships[seat];
    const Role role = SHIP_ROLES[seat];
    const int multiplier = score_multiplier(change->now, ship->streak);
    Effects *effects = change->effects;
    Effect told = {EFFECT_WORD, role, ship->body.pos, 0.16};
    if (asteroids_has_ship(change->now, seat))
        effects_track(effects, seat, role, told.at, TRAIL_INTERVAL_TICKS);
    else
        effects->trails[seat].count = 0;
    if (ship->hull < before->hull) {
        if (ship->hull == 0)
            effects_add(effects, (Effect){EFFECT_EXPLOSION, role, told.at, 0.2});
        told.kind = asteroids_is_crew(change->now) ? EFFECT_GRAZE : EFFECT_HARM;
        told.role = ROLE_RED;
        utf8_format(told.text, sizeof told.text, "hit by %s", voyage_culprit(ship->last_harm));
    } else if (ship->hull > before->hull) {
        told.kind = EFFECT_PICKUP;
        utf8_format(told.text, sizeof told.text, "+%d hull", ship->hull - before->hull);
    } else if (ship->heat_ticks > before->heat_ticks) {
        told.kind = EFFECT_PULSE;
        utf8_format(told.text, sizeof told.text, "%s",
                    SHIP_TYPES[change->now->voyage.ship_type].special);
    } else if (multiplier > score_multiplier(change->old, before->streak)) {
        told.role = ROLE_FUEL;
        utf8_format(told.text, sizeof told.text, "x%d", multiplier);
    }
    if (told.text[0])
        effects_add(effects, told);
}

static void add_voyage_effects(TickChange *change)
{
    const Asteroids *old = change->old;
    const Asteroids *now = change->now;
    if (asteroids_is_choosing(old) || asteroids_is_choosing(now)) {
        *change->effects = (Effects){0};
        return;
    }
    for (int seat = 0; seat < asteroids_ship_count(old); seat++)
        add_voyage_ship_effects(change, seat);
    add_voyage_enemy_effects(change);
    if (now->voyage.stage == STAGE_FLYING)
        add_voyage_rock_effects(change);
    add_pickup_effects(change);
    if (now->status == STATUS_WON && old->status != STATUS_WON)
        effects_celebrate(change->effects);
    else if (now->voyage.stage == STAGE_CLEARED && old->voyage.stage == STAGE_FLYING)
        effects_add(change->effects, (Effect){EFFECT_FIREWORK, ROLE_ACCENT, vec(0.5, 0.7), 0.2,
                                              .text = "CLEARED", .age = -BUSY_TICKS});
}

void asteroids_add_effects(const void *before, const void *after, Effects *effects)
{
    const Asteroids *old = before;
    const Asteroids *now = after;
    TickChange change = {old, now, effects, now->score - old->score};
    if (now->seed != old->seed) {
        *effects = (Effects){0};
        return;
    }
    if (asteroids_is_voyage(now)) {
        add_voyage_effects(&change);
        return;
    }
    /* The largest effects are added first, since only the first effect gets a flash. */
    for (int seat = 0; seat < asteroids_ship_count(now); seat++)
        add_ship_effects(&change, seat);
    add_enemy_effects(&change);
    for (int i = 0; i < old->rock_count; i++)
        if (old->rocks[i].kind == ROCK_EXPLOSIVE)
            add_rock_effects(&change, &old->rocks[i]);
    for (int i = 0; i < old->rock_count; i++)
        if (old->rocks[i].kind != ROCK_EXPLOSIVE)
            add_rock_effects(&change, &old->rocks[i]);
    add_shot_down_effects(&change);
    add_pickup_effects(&change);
    if (now->tally.waves > old->tally.waves)
        effects_celebrate(effects);
}
