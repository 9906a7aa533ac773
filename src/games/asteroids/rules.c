#include "games/asteroids/rules.h"

#include "engine/torus.h"
#include "games/asteroids/crew.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/pickups.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/score.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/waves.h"

#include <assert.h>

void asteroids_prepare(Asteroids *field, const Setup *setup)
{
    assert(setup->seat_count <= MAX_SHIPS);
    *field = (Asteroids){
        .rules = (Rules)setup->rule_set,
        .revision = setup->revision ? setup->revision : ASTEROIDS_REVISION,
        .seed = setup->seed,
        .rng = {setup->seed},
        .partner_count = int_max(setup->seat_count - 1, 0),
    };
    field->lives = asteroids_rulebook(field)->lives;
    field->wave = asteroids_rulebook(field)->first_wave;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        ship_launch(field, seat);
}

void asteroids_start(Asteroids *field, const Setup *setup)
{
    asteroids_prepare(field, setup);
    waves_begin(field);
}

/* Lets a circle of the seat's strike the first rock or enemy that it meets in this tick. */
static bool strike(Asteroids *field, int seat, Body body, double radius, bool damages)
{
    for (int i = 0; i < field->rock_count; i++) {
        const Rock *rock = &field->rocks[i];
        if (torus_meet(body, rocks_body(field, rock), radius + rock->radius)) {
            if (damages)
                rocks_hit(field, i, seat);
            return true;
        }
    }
    for (int i = 0; i < field->enemy_count; i++) {
        const Enemy *enemy = &field->enemies[i];
        if (torus_meet(body, enemy->body, radius + enemy_radius(enemy))) {
            if (damages)
                enemy_hit(field, i, seat);
            return true;
        }
    }
    return false;
}

static bool strike_ship(Asteroids *field, Body bullet)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (ship_is_vulnerable(field, seat) &&
            torus_meet(bullet, field->ships[seat].body, asteroids_rulebook(field)->ship_radius)) {
            ship_destroy(field, seat);
            return true;
        }
    }
    return false;
}

/* A ship that faces its attacker can thrust only along the line of fire, so it may shoot the shot
 * down instead. That one is left standing still, for advance_bullet() to remove. */
static bool parry(Asteroids *field, Body bullet)
{
    for (Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++) {
        if (shot->hostile && !vec_is_zero(shot->body.vel) &&
            torus_meet(bullet, shot->body, PARRY_REACH)) {
            shot->body.vel = vec(0, 0);
            return true;
        }
    }
    return false;
}

/* Returns whether the bullet flies on. */
static bool advance_bullet(Asteroids *field, Bullet *bullet)
{
    Body *body = &bullet->body;
    const bool parries = asteroids_rulebook(field)->extras;
    if (bullet->hostile && ((parries && vec_is_zero(body->vel)) || strike_ship(field, *body)))
        return false;
    if (!bullet->hostile &&
        ((parries && parry(field, *body)) || strike(field, bullet->owner, *body, 0, true))) {
        score_hit(field, bullet);
        return false;
    }
    body->pos = vec_step(body->pos, body->vel, TICK_SECONDS);
    const bool inside = vec_equal(body->pos, torus_wrap(body->pos));
    if (!inside && !bullet->hostile)
        score_miss(field, bullet);
    return inside;
}

/* Only revision 1 scores for ramming, which endless ships or rescues would make a way to play. Its
 * last ship leaves the rock whole, so that the end shows what happened. */
static void crash_ship(Asteroids *field, int seat)
{
    const Rulebook *book = asteroids_rulebook(field);
    const bool damages = !book->extras && field->lives > 1 && !asteroids_is_crew(field);
    if (ship_is_vulnerable(field, seat) &&
        strike(field, seat, field->ships[seat].body, book->ship_radius, damages))
        ship_destroy(field, seat);
}

static void start_again_if_asked(Asteroids *field, const Command *commands)
{
    const Setup next = {.revision = field->revision,
                        .rule_set = (int)field->rules,
                        .seed = field->seed + 1,
                        .seat_count = asteroids_ship_count(field)};
    int buttons = 0;
    for (int seat = 0; seat < next.seat_count; seat++)
        buttons |= commands[seat].buttons;
    if (buttons & BUTTON_AGAIN)
        asteroids_start(field, &next);
}

void asteroids_step(Asteroids *field, const Command *commands)
{
    const int time_limit = asteroids_rulebook(field)->ticks;
    if (field->status != STATUS_PLAYING) {
        start_again_if_asked(field, commands);
        return;
    }
    field->tick = (field->tick + 1) % ASTEROIDS_COUNTER_LIMIT;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_has_ship(field, seat))
            ship_obey(field, seat, commands[seat]);
    /* Hits are judged over the whole tick, from where everything stands at its start. */
    for (int i = field->bullet_count - 1; i >= 0; i--)
        if (!advance_bullet(field, &field->bullets[i]))
            field->bullets[i] = field->bullets[--field->bullet_count];
    pickups_advance(field);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        crash_ship(field, seat);
        ship_advance(field, seat);
    }
    rocks_advance(field);
    for (int i = 0; i < field->enemy_count; i++)
        enemy_advance(field, &field->enemies[i]);
    crew_advance(field);
    if (field->status == STATUS_PLAYING)
        waves_advance(field);
    if (time_limit > 0 && field->tick >= time_limit)
        field->status = STATUS_WON;
}
