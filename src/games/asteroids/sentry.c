#include "games/asteroids/sentry.h"

#include "engine/torus.h"

enum { WARNING_TICKS = 70 };

#define ENTRY_DISTANCE 0.42 /* well outside its sensing circle */

Enemy sentry_new(Asteroids *field)
{
    const Vec pos = asteroids_far_spot(field, ENTRY_DISTANCE);
    const Vec vel = vec_scale(rng_direction(&field->rng), ENEMY_SPEED);
    return (Enemy){.body = {pos, vel}, .kind = ENEMY_SENTRY};
}

static void choose_mode(Enemy *sentry, bool senses)
{
    if (sentry->flee_ticks > 0) {
        sentry->flee_ticks--;
        sentry->mode = ENEMY_FLEEING;
        return;
    }
    if (senses && sentry->mode != ENEMY_FOLLOWING) /* its first shot leaves time to react */
        sentry->reload_ticks = WARNING_TICKS;
    sentry->mode = senses ? ENEMY_FOLLOWING : ENEMY_DRIFTING;
}

void sentry_steer(Asteroids *field, Enemy *sentry)
{
    const int seat = asteroids_nearest_ship(field, sentry->body.pos);
    const Vec offset =
        seat == NO_SEAT ? vec(0, 0) : torus_offset(sentry->body.pos, field->ships[seat].body.pos);
    const Vec towards = vec_unit(offset);
    const bool senses = seat != NO_SEAT && vec_length(offset) <= ENEMY_SENSING;
    const Bullet shot = {{sentry->body.pos, vec_scale(towards, BULLET_SPEED)}, .hostile = true};
    choose_mode(sentry, senses);
    /* Out of range it keeps its course, or a fleeing one would dither at the far side. */
    if (senses && !vec_is_zero(towards))
        sentry->body.vel =
            vec_scale(towards, sentry->mode == ENEMY_FLEEING ? -ENEMY_SPEED : ENEMY_SPEED);
    sentry->reload_ticks -= sentry->reload_ticks > 0;
    if (sentry->mode == ENEMY_FOLLOWING && sentry->reload_ticks == 0 &&
        asteroids_add_bullet(field, shot))
        sentry->reload_ticks = ENEMY_RELOAD_TICKS;
}

void sentry_scare(const Asteroids *field, Enemy *sentry, int seat)
{
    const Vec away = vec_unit(torus_offset(field->ships[seat].body.pos, sentry->body.pos));
    /* One burst of fire counts as one hit, so that it always gets to flee. */
    if (sentry->mode != ENEMY_FLEEING)
        sentry->hits = int_min(sentry->hits + 1, ENEMY_ARMOUR);
    sentry->mode = ENEMY_FLEEING;
    sentry->flee_ticks = ENEMY_FLEE_TICKS;
    if (!vec_is_zero(away))
        sentry->body.vel = vec_scale(away, ENEMY_SPEED);
}
