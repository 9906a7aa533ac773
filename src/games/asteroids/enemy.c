#include "games/asteroids/enemy.h"

#include "engine/torus.h"

#include <assert.h>

enum { WARNING_TICKS = 70 };

#define ENTRY_DISTANCE 0.42 /* well outside its sensing circle */

void enemy_add(Asteroids *field)
{
    if (field->enemy_count == MOST_ENEMIES)
        return;
    const Vec pos = asteroids_far_spot(field, ENTRY_DISTANCE);
    const Vec vel = vec_scale(rng_direction(&field->rng), ENEMY_SPEED);
    field->enemies[field->enemy_count++] = (Enemy){.body = {pos, vel}};
}

static void choose_mode(Enemy *enemy, bool senses)
{
    if (enemy->flee_ticks > 0) {
        enemy->flee_ticks--;
        enemy->mode = ENEMY_FLEEING;
        return;
    }
    if (senses && enemy->mode != ENEMY_FOLLOWING) /* its first shot leaves time to react */
        enemy->reload_ticks = WARNING_TICKS;
    enemy->mode = senses ? ENEMY_FOLLOWING : ENEMY_DRIFTING;
}

void enemy_advance(Asteroids *field, Enemy *enemy)
{
    const Vec offset = torus_offset(enemy->body.pos, field->ship.body.pos);
    const Vec towards = vec_unit(offset);
    const bool senses = asteroids_has_ship(field) && vec_length(offset) <= ENEMY_SENSING;
    choose_mode(enemy, senses);
    /* Out of range it keeps its course, or a fleeing one would dither at the far side. */
    if (senses && !vec_is_zero(towards))
        enemy->body.vel =
            vec_scale(towards, enemy->mode == ENEMY_FLEEING ? -ENEMY_SPEED : ENEMY_SPEED);
    enemy->reload_ticks -= enemy->reload_ticks > 0;
    if (enemy->mode == ENEMY_FOLLOWING && enemy->reload_ticks == 0 &&
        asteroids_fire(field, enemy->body.pos, towards, true))
        enemy->reload_ticks = ENEMY_RELOAD_TICKS;
    enemy->body.pos = torus_wrap(vec_step(enemy->body.pos, enemy->body.vel, TICK_SECONDS));
}

void enemy_hit(Asteroids *field, int index)
{
    assert(index >= 0 && index < field->enemy_count);
    Enemy *enemy = &field->enemies[index];
    const Vec away = vec_unit(torus_offset(field->ship.body.pos, enemy->body.pos));
    /* One burst of fire counts as one hit, so that it always gets to flee. */
    if (enemy->mode != ENEMY_FLEEING)
        enemy->hits = int_min(enemy->hits + 1, ENEMY_ARMOUR);
    enemy->mode = ENEMY_FLEEING;
    enemy->flee_ticks = ENEMY_FLEE_TICKS;
    if (!vec_is_zero(away))
        enemy->body.vel = vec_scale(away, ENEMY_SPEED);
    if (field->rules == RULES_ARCADE && enemy->hits == ENEMY_ARMOUR) {
        *enemy = field->enemies[--field->enemy_count];
        asteroids_award(field, ENEMY_POINTS);
    }
}
