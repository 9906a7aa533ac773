#include "games/asteroids/shots.h"

#include "engine/angle.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/voyage/upgrades.h"

enum { CRASH_DAMAGE = 20, LEAP_DAMAGE_PERCENT = 75 };

/* A star pulls a shot this many times as hard as a ship, or its path would look straight. */
#define SHOT_GRAVITY 4.0
#define SEEKING_RATE 2.6 /* the radians that a seeking shot turns in a second */

/* A rock or an enemy. Both pointers are NULL for nothing. */
typedef struct {
    const Rock *rock;
    const Enemy *enemy;
} Target;

static bool is_something(Target target)
{
    return target.rock || target.enemy;
}

/* Finds the first rock or enemy that a moving circle meets in this tick, apart from the one with
 * the id `except`. A circle with a radius is a ship, which goes through a harmless rock. */
static Target first_target(const Asteroids *field, Body body, double radius, int except)
{
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        if (asteroids_meet(field, body, rocks_body(field, rock), radius + rock->radius) &&
            rock->id != except && rock->arriving_ticks == 0 &&
            (radius == 0 || rock->harmless_ticks == 0))
            return (Target){rock};
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        if (asteroids_meet(field, body, enemy->body, radius + enemy_radius(enemy)) &&
            enemy->id != except && enemy->arriving_ticks == 0)
            return (Target){.enemy = enemy};
    return (Target){0};
}

static void hit(Asteroids *field, Target target, Blow blow)
{
    if (target.rock)
        rocks_hit(field, (int)(target.rock - field->rocks), blow.seat);
    else
        enemy_hit(field, (int)(target.enemy - field->enemies), blow);
}

static bool hit_any_ship(Asteroids *field, Bullet *shot)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (ship_is_vulnerable(field, seat) &&
            asteroids_meet(field, shot->body, field->ships[seat].body,
                           asteroids_rulebook(field)->ship_radius)) {
            ship_harm(field, seat, (Harm){HARM_SHOT, shot->blame}, shot->body.pos, shot);
            return true;
        }
    }
    return false;
}

/* Only revision 1 scores for ramming, since endless ships or rescues would make ramming a way to
 * play. Even there the last ship leaves the rock whole, so that the final picture shows what
 * happened. In a voyage, both sides of a crash are hurt. */
void shots_crash_ship(Asteroids *field, int seat)
{
    const Rulebook *book = asteroids_rulebook(field);
    const Body ship = field->ships[seat].body;
    const Target target = first_target(field, ship, book->ship_radius, NO_ID);
    if (!is_something(target) || !ship_is_vulnerable(field, seat))
        return;
    const Vec at = target.rock ? target.rock->body.pos : target.enemy->body.pos;
    const Harm harm = target.rock ? (Harm){HARM_ROCK} : (Harm){HARM_COLLISION, target.enemy->blame};
    if (asteroids_is_voyage(field) ||
        (!book->extras && field->lives > 1 && !asteroids_is_crew(field)))
        hit(field, target, (Blow){seat, CRASH_DAMAGE, asteroids_offset(field, at, ship.pos)});
    ship_harm(field, seat, harm, at, NULL);
}

/* The earlier rules. */

/* Returns whether a ship's bullet meets a hostile shot. A ship that faces its attacker can thrust
 * only along the line of fire, so it may shoot the shot down instead. */
static bool shoot_down(Asteroids *field, Body bullet)
{
    for (Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++) {
        if (shot->hostile && !vec_is_zero(shot->body.vel) &&
            torus_meet(bullet, shot->body, SHOOT_DOWN_REACH)) {
            shot->body.vel = vec(0, 0);
            return true;
        }
    }
    return false;
}

/* Returns whether a ship's bullet ends in a hit. A bullet that goes on through a rock has had its
 * hit, and so can no longer miss. */
static bool is_spent_on_a_hit(Asteroids *field, Bullet *bullet)
{
    const Rulebook *book = asteroids_rulebook(field);
    if (book->extras && shoot_down(field, bullet->body)) {
        score_hit(field, bullet);
        return true;
    }
    Target target;
    while (is_something(target = first_target(field, bullet->body, 0, NO_ID))) {
        const bool goes_on = book->piercing && target.rock && target.rock->kind == ROCK_STONE;
        hit(field, target, (Blow){bullet->owner});
        score_hit(field, bullet);
        if (!goes_on)
            return true;
        bullet->spare = true;
    }
    return false;
}

/* Returns whether the bullet flies on. */
static bool advance_plain_bullet(Asteroids *field, Bullet *bullet)
{
    Body *body = &bullet->body;
    const bool shot_down = asteroids_rulebook(field)->extras && vec_is_zero(body->vel);
    if (bullet->hostile ? shot_down || hit_any_ship(field, bullet)
                        : is_spent_on_a_hit(field, bullet))
        return false;
    body->pos = vec_step(body->pos, body->vel, TICK_SECONDS);
    const bool inside = vec_equal(body->pos, torus_wrap(body->pos));
    if (!inside && !bullet->hostile)
        score_miss(field, bullet);
    return inside;
}

/* The Voyage. */

static void count_bounce(Asteroids *field, Bullet *shot)
{
    asteroids_increment(&shot->bounced);
    if (!shot->hostile)
        upgrades_react(ON_BOUNCE, &(Trigger){field, shot->owner, .shot = shot});
}

/* Sends a shot that has hit something on to the next target, or back if there is no other. */
static void leap(Asteroids *field, Bullet *shot)
{
    const Body *next = asteroids_nearest_target(field, shot->body.pos, shot->last_hit);
    const double speed = vec_length(shot->body.vel);
    shot->body.vel = next ? vec_scale(asteroids_lead(shot->body.pos, *next, speed), speed)
                          : vec_scale(shot->body.vel, -1);
    shot->bounces--;
    shot->damage = shot->damage * LEAP_DAMAGE_PERCENT / 100;
    count_bounce(field, shot);
}

/* Applies the hit of a ship's shot, if it has one. Returns whether the shot flies on. */
static bool strike_and_go_on(Asteroids *field, Bullet *shot)
{
    const Target target = first_target(field, shot->body, 0, shot->last_hit);
    if (!is_something(target))
        return true;
    shot->last_hit = target.rock ? target.rock->id : target.enemy->id;
    asteroids_increment(&field->tally.hits);
    hit(field, target, (Blow){shot->owner, shot->damage, vec_scale(shot->body.vel, -1), shot});
    if (shot->leaps && shot->bounces > 0)
        leap(field, shot);
    else if (shot->pierce > 0)
        shot->pierce--;
    else
        return false;
    return true;
}

static void seek(const Asteroids *field, Bullet *shot)
{
    const Enemy *enemy = asteroids_nearest_enemy(field, shot->body.pos, shot->last_hit);
    if (!enemy)
        return;
    const Vec course = vec_unit(shot->body.vel);
    const Vec wanted = vec_unit(vec_sub(enemy->body.pos, shot->body.pos));
    const double most = SEEKING_RATE * TICK_SECONDS;
    const double turn = clamp(vec_cross(course, wanted), -most, most);
    shot->body.vel = vec_rotate(shot->body.vel, vec_unit(vec(1, turn)));
}

/* Moves a shot. It rebounds from platforms and bumpers, and from the edges while it has bounces
 * left. Returns whether it flies on. */
static bool fly(Asteroids *field, Bullet *shot)
{
    if (shot->seeks)
        seek(field, shot);
    shot->body.vel = vec_step(shot->body.vel, asteroids_gravity(field, shot->body.pos),
                              SHOT_GRAVITY * TICK_SECONDS);
    const Rebound flight = asteroids_move(field, shot->body, 0, false);
    const bool hit_obstacle = flight.obstacle != NO_OBSTACLE;
    if (hit_obstacle && field->sector.obstacles[flight.obstacle].kind >= OBSTACLE_MINE) {
        if (!shot->hostile)
            asteroids_touch_obstacle(field, flight.obstacle);
        return false;
    }
    if (flight.hit_wall && shot->bounces == 0)
        return false;
    shot->body = flight.body;
    shot->bounces -= flight.hit_wall;
    if (flight.hit_wall || hit_obstacle) {
        shot->last_hit = NO_ID;
        count_bounce(field, shot);
    }
    return true;
}

static bool advance_voyage_shot(Asteroids *field, Bullet *shot)
{
    if (vec_is_zero(shot->body.vel) || shot->age >= shot->life)
        return false;
    shot->age++;
    return (shot->hostile ? !hit_any_ship(field, shot) : strike_and_go_on(field, shot)) &&
           fly(field, shot);
}

void shots_advance(Asteroids *field)
{
    for (int i = field->bullet_count - 1; i >= 0; i--) {
        Bullet *bullet = &field->bullets[i];
        if (!(asteroids_is_voyage(field) ? advance_voyage_shot(field, bullet)
                                         : advance_plain_bullet(field, bullet)))
            *bullet = field->bullets[--field->bullet_count];
    }
}
