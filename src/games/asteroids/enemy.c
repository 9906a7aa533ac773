#include "games/asteroids/enemy.h"

#include "engine/torus.h"
#include "games/asteroids/pickups.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/saucer.h"
#include "games/asteroids/score.h"
#include "games/asteroids/sentry.h"

#include <assert.h>

enum {
    SAUCER_ARMOUR = 1,
    MOTHERSHIP_MIN_ARMOUR = 16,
    MOTHERSHIP_ARMOUR_STEP = 8,
    HITS_PER_DASH = 4,
};

static const int POINTS[] = {[ENEMY_SENTRY] = 500, [ENEMY_SAUCER] = 200, [ENEMY_MOTHERSHIP] = 2000};

void enemy_add(Asteroids *field, Enemy enemy)
{
    if (field->enemy_count < MAX_ENEMIES)
        field->enemies[field->enemy_count++] = enemy;
}

void enemy_advance(Asteroids *field, Enemy *enemy)
{
    if (enemy->kind == ENEMY_SENTRY)
        sentry_steer(field, enemy);
    else if (enemy->kind == ENEMY_SAUCER)
        saucer_steer(field, enemy);
    else
        saucer_steer_mothership(field, enemy, 2 * enemy->hits >= enemy_armour(field, enemy));
    enemy->body.pos = torus_wrap(vec_step(enemy->body.pos, enemy->body.vel, TICK_SECONDS));
}

/* It dashes off after every few hits, or one volley would be the whole fight. Half way through, it
 * launches a saucer. */
static void hit_mothership(Asteroids *field, Enemy *mothership, int seat)
{
    if (mothership->flee_ticks > 0)
        return;
    mothership->hits = int_min(mothership->hits + 1, MOTHERSHIP_MAX_ARMOUR);
    if (mothership->hits % HITS_PER_DASH == 0)
        saucer_dash(mothership, field->ships[seat].body.pos);
    if (2 * mothership->hits == enemy_armour(field, mothership))
        enemy_add(field, saucer_new(field, ENEMY_SAUCER, mothership->body));
}

void enemy_hit(Asteroids *field, int index, int seat)
{
    assert(index >= 0 && index < field->enemy_count);
    Enemy *enemy = &field->enemies[index];
    const EnemyKind kind = enemy->kind;
    if (kind == ENEMY_SENTRY)
        sentry_scare(field, enemy, seat);
    else if (kind == ENEMY_MOTHERSHIP)
        hit_mothership(field, enemy, seat);
    else
        enemy->hits = SAUCER_ARMOUR;
    if (!asteroids_rulebook(field)->waves || enemy->hits < enemy_armour(field, enemy))
        return;
    if (kind == ENEMY_MOTHERSHIP)
        pickups_drop(field, enemy->body);
    *enemy = field->enemies[--field->enemy_count];
    asteroids_count(kind == ENEMY_MOTHERSHIP ? &field->feats.motherships : &field->feats.saucers);
    score_award(field, seat, POINTS[kind]);
}

double enemy_radius(const Enemy *enemy)
{
    return enemy->kind == ENEMY_MOTHERSHIP ? MOTHERSHIP_RADIUS : ENEMY_RADIUS;
}

int enemy_armour(const Asteroids *field, const Enemy *enemy)
{
    const int met_before = int_clamp(field->wave / WAVES_PER_MOTHERSHIP - 1, 0, 100);
    if (enemy->kind == ENEMY_MOTHERSHIP)
        return int_min(MOTHERSHIP_MIN_ARMOUR + MOTHERSHIP_ARMOUR_STEP * met_before,
                       MOTHERSHIP_MAX_ARMOUR);
    return enemy->kind == ENEMY_SENTRY ? ENEMY_ARMOUR : SAUCER_ARMOUR;
}

const Enemy *enemy_find(const Asteroids *field, EnemyKind kind)
{
    for (int i = 0; i < field->enemy_count; i++)
        if (field->enemies[i].kind == kind)
            return &field->enemies[i];
    return NULL;
}
