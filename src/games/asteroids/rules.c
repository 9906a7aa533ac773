#include "games/asteroids/rules.h"

#include "engine/angle.h"
#include "engine/torus.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"

enum { WAVES_PER_EXTRA_ENEMY = 4 };

static const Ship NEW_SHIP = {.body.pos = {0.5, 0.5}, .heading = 90};

void asteroids_start(Asteroids *field, Rules rules, uint64_t seed)
{
    *field = (Asteroids){
        .rules = rules,
        .seed = seed,
        .rng = {seed},
        .lives = rules == RULES_CLASSIC ? 1 : ARCADE_LIVES,
        .wave = 1,
        .ship = NEW_SHIP,
    };
    rocks_add_wave(field);
    if (rules == RULES_CLASSIC)
        enemy_add(field);
}

static void apply_command(Asteroids *field, Command command)
{
    Ship *ship = &field->ship;
    const double limit = field->rules == RULES_ARCADE ? ARCADE_SPEED_LIMIT : ASTEROIDS_SPEED_LIMIT;
    ship->heading =
        angle_wrap(ship->heading + clamp(command.turn, -1, 1) * SHIP_TURN_RATE * TICK_SECONDS);
    ship->thrust = (command.thrust.y > 0) - (command.thrust.y < 0);
    const Vec nose = angle_direction(ship->heading);
    const Body pushed = body_advance(ship->body, vec_scale(nose, ship->thrust * SHIP_THRUST));
    ship->body.vel = vec_limit(pushed.vel, limit);
    ship->reload_ticks -= ship->reload_ticks > 0;
    ship->shield_ticks -= ship->shield_ticks > 0;
    if ((command.buttons & BUTTON_FIRE) && ship->reload_ticks == 0 &&
        asteroids_fire(field, ship->body.pos, nose, false))
        ship->reload_ticks = SHIP_RELOAD_TICKS;
}

static bool vulnerable(const Asteroids *field)
{
    return asteroids_has_ship(field) && field->ship.shield_ticks == 0;
}

static void destroy_ship(Asteroids *field)
{
    field->lives -= field->lives > 0;
    field->ship.thrust = 0;
    if (field->lives == 0)
        field->status = STATUS_LOST;
    else
        field->ship.away_ticks = SHIP_AWAY_TICKS;
}

/* Lets a circle strike the first rock or enemy that it meets in this tick. */
static bool collide_with_targets(Asteroids *field, Body body, double radius, bool damages)
{
    for (int i = 0; i < field->rock_count; i++) {
        if (torus_meet(body, field->rocks[i].body, radius + field->rocks[i].radius)) {
            if (damages)
                rocks_break(field, i);
            return true;
        }
    }
    for (int i = 0; i < field->enemy_count; i++) {
        if (torus_meet(body, field->enemies[i].body, radius + ENEMY_RADIUS)) {
            if (damages)
                enemy_hit(field, i);
            return true;
        }
    }
    return false;
}

/* Returns whether the bullet flies on. */
static bool advance_bullet(Asteroids *field, Bullet *bullet)
{
    Body *body = &bullet->body;
    if (!bullet->hostile && collide_with_targets(field, *body, 0, true))
        return false;
    if (bullet->hostile && vulnerable(field) &&
        torus_meet(*body, field->ship.body, asteroids_ship_radius(field))) {
        destroy_ship(field);
        return false;
    }
    body->pos = vec_step(body->pos, body->vel, TICK_SECONDS);
    return vec_equal(body->pos, torus_wrap(body->pos));
}

static void advance_ship(Asteroids *field)
{
    Ship *ship = &field->ship;
    if (vulnerable(field) &&
        collide_with_targets(field, ship->body, asteroids_ship_radius(field), field->lives > 1))
        destroy_ship(field);
    if (asteroids_has_ship(field)) {
        ship->body.pos = torus_wrap(vec_step(ship->body.pos, ship->body.vel, TICK_SECONDS));
    } else if (ship->away_ticks > 0 && --ship->away_ticks == 0) {
        *ship = NEW_SHIP;
        ship->shield_ticks = SHIP_SHIELD_TICKS;
    }
}

static void advance_wave(Asteroids *field)
{
    if (field->status != STATUS_PLAYING || !rocks_cleared(field))
        return;
    if (field->rules == RULES_CLASSIC) {
        field->status = STATUS_WON;
    } else if (field->wave_gap_ticks == 0) {
        field->wave_gap_ticks = WAVE_GAP_TICKS;
    } else if (--field->wave_gap_ticks == 0) {
        field->wave = int_min(field->wave + 1, ASTEROIDS_COUNTER_LIMIT);
        rocks_add_wave(field);
        const int enemies = int_min(1 + (field->wave - 2) / WAVES_PER_EXTRA_ENEMY, MOST_ENEMIES);
        while (field->enemy_count < enemies)
            enemy_add(field);
    }
}

void asteroids_step(Asteroids *field, Command command)
{
    if (field->status != STATUS_PLAYING) {
        if (command.buttons & BUTTON_AGAIN)
            asteroids_start(field, field->rules, field->seed + 1);
        return;
    }
    field->tick = (field->tick + 1) % ASTEROIDS_COUNTER_LIMIT;
    if (asteroids_has_ship(field))
        apply_command(field, command);
    /* Hits are judged over the whole tick, from where everything stands at its start. */
    for (int i = field->bullet_count - 1; i >= 0; i--)
        if (!advance_bullet(field, &field->bullets[i]))
            field->bullets[i] = field->bullets[--field->bullet_count];
    advance_ship(field);
    rocks_advance(field);
    for (int i = 0; i < field->enemy_count; i++)
        enemy_advance(field, &field->enemies[i]);
    advance_wave(field);
}
