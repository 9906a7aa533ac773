#include "games/asteroids/rules.h"

#include "games/asteroids/earlier/waves.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/shots.h"
#include "games/asteroids/voyage/devices.h"
#include "games/asteroids/voyage/voyage.h"

#include <assert.h>

void asteroids_prepare(Asteroids *field, const Setup *setup)
{
    assert(setup->seat_count <= MAX_SHIPS);
    *field = (Asteroids){
        .rules = (Rules)setup->rule_set,
        .revision = setup->revision ? setup->revision : ASTEROIDS_RULES_REVISIONS[setup->rule_set],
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
    if (asteroids_is_voyage(field))
        voyage_start(field, setup);
    else
        waves_begin(field);
}

void asteroids_add_ship(Asteroids *field)
{
    const int seat = asteroids_ship_count(field);
    crew_add_ship(field);
    if (asteroids_is_voyage(field) && seat < MAX_SHIPS)
        voyage_welcome(field, seat);
}

/* The next game has the next seed, except that a voyage of the day is tried again. */
static void start_again_if_asked(Asteroids *field, const Command *commands)
{
    const Setup next = {.revision = field->revision,
                        .rule_set = (int)field->rules,
                        .seed = field->seed + (field->voyage.day == 0),
                        .ship = field->voyage.ship_type,
                        .difficulty = field->voyage.difficulty,
                        .day = field->voyage.day,
                        .seat_count = asteroids_ship_count(field)};
    int buttons = 0;
    for (int seat = 0; seat < next.seat_count; seat++)
        buttons |= commands[seat].buttons;
    if (buttons & BUTTON_AGAIN)
        asteroids_start(field, &next);
}

/* The game ends when no seat is left. */
static void take_resignations(Asteroids *field, const Command *commands)
{
    bool anybody_left = false;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (commands[seat].buttons & BUTTON_RESIGN)
            ship_resign(field, seat);
        anybody_left = anybody_left || !asteroids_has_resigned(field, seat);
    }
    if (!anybody_left)
        field->status = STATUS_LOST;
}

void asteroids_step(Asteroids *field, const Command *commands)
{
    const int time_limit = asteroids_rulebook(field)->ticks;
    if (field->status != STATUS_PLAYING) {
        start_again_if_asked(field, commands);
        return;
    }
    take_resignations(field, commands);
    if (field->status != STATUS_PLAYING)
        return;
    field->tick = (field->tick + 1) % ASTEROIDS_MAX_COUNT;
    if (asteroids_is_choosing(field)) {
        voyage_choose(field, commands);
        return;
    }
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_has_ship(field, seat))
            ship_apply_command(field, seat, commands[seat]);
    shots_advance(field);
    if (field->device_count > 0)
        devices_advance(field);
    pickups_advance(field);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        shots_crash_ship(field, seat);
        ship_advance(field, seat);
    }
    rocks_advance(field);
    for (int i = 0; i < field->enemy_count; i++)
        enemy_advance(field, &field->enemies[i]);
    crew_advance(field);
    if (field->status == STATUS_PLAYING && asteroids_is_voyage(field))
        voyage_advance(field);
    else if (field->status == STATUS_PLAYING)
        waves_advance(field);
    if (time_limit > 0 && field->tick >= time_limit)
        field->status = STATUS_WON;
}

/* Drawing ahead. */

/* A ship's shot is carried along with the ship until it is about this far off. */
#define MUZZLE_DISTANCE 0.3

static bool within(const Asteroids *field, Vec a, Vec b, double reach)
{
    const Vec apart = asteroids_offset(field, a, b);
    return vec_dot(apart, apart) <= reach * reach;
}

/* Returns where a disc is after a tick. It waits at whatever it would rebound from, and so at an
 * edge unless it `may_wrap`. */
static Vec coast(const Asteroids *field, Body body, double radius, bool may_wrap)
{
    const Rebound flight = asteroids_move(field, body, radius, may_wrap);
    return flight.hit_wall || flight.obstacle != NO_OBSTACLE ? body.pos : flight.body.pos;
}

/* Returns where a hazard is after a tick, which is where it was if it would hit a ship. */
static Vec project_hazard(const Asteroids *field, Body body, double radius, bool may_wrap)
{
    const Vec pos = coast(field, body, radius, may_wrap);
    const double reach = radius + asteroids_rulebook(field)->ship_radius;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (within(field, pos, field->ships[seat].body.pos, reach) &&
            ship_is_vulnerable(field, seat))
            return body.pos;
    return pos;
}

static bool touches_hazard(const Asteroids *field, Vec pos)
{
    const double radius = asteroids_rulebook(field)->ship_radius;
    bool touches = false;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        touches = touches || (rock->arriving_ticks == 0 &&
                              within(field, pos, rock->body.pos, radius + rock->radius));
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        touches = touches || (enemy->arriving_ticks == 0 &&
                              within(field, pos, enemy->body.pos, radius + enemy_radius(enemy)));
    for (const Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++)
        touches = touches || (shot->hostile && within(field, pos, shot->body.pos, radius));
    return touches;
}

/* No key can change a ship's shot, so it is not drawn ahead. It then leaves from the ship, and
 * reaches a rock as the rock breaks. A hostile shot waits at the edge, where it will vanish. */
static void project_bullet(const Asteroids *field, Bullet *bullet)
{
    Body *body = &bullet->body;
    if (bullet->hostile) {
        body->pos = project_hazard(field, *body, 0, false);
    } else if (asteroids_has_ship(field, bullet->owner)) {
        const Body ship = field->ships[bullet->owner].body;
        const double flown =
            vec_length(asteroids_offset(field, ship.pos, body->pos)) / MUZZLE_DISTANCE;
        body->pos =
            coast(field, (Body){body->pos, vec_scale(ship.vel, greater(0, 1 - flown))}, 0, true);
    }
}

void asteroids_project(void *state, const Command *commands)
{
    Asteroids *field = state;
    const double ship_radius = asteroids_rulebook(field)->ship_radius;
    field->ticks_ahead++;
    if (asteroids_is_choosing(field))
        return;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        Body *body = &field->ships[seat].body;
        if (!asteroids_has_ship(field, seat))
            continue;
        ship_project_command(field, seat, commands[seat]);
        const Vec pos = coast(field, *body, ship_radius, true);
        if (!vec_is_zero(body->vel) &&
            !(ship_is_vulnerable(field, seat) && touches_hazard(field, pos)))
            body->pos = pos;
    }
    for (Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        rock->body.pos = project_hazard(field, rocks_body(field, rock), rock->radius, true);
    for (Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        enemy->body.pos =
            project_hazard(field, enemy_body(enemy), enemy_radius(enemy), enemy_type(enemy)->wraps);
    for (int i = 0; i < field->bullet_count; i++)
        project_bullet(field, &field->bullets[i]);
    for (int i = 0; i < field->pickup_count; i++)
        field->pickups[i].body.pos = coast(field, field->pickups[i].body, 0, true);
    if (field->device_count > 0)
        devices_project(field);
}
