#include "games/asteroids/ship.h"

#include "engine/angle.h"
#include "engine/torus.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rulebook.h"

enum { LANDING_TRIES = 20 };

#define START_SPACING 0.12 /* between ships, side by side */
#define REST_SPEED 0.004   /* drag alone would never quite stop it */
#define TRIPLE_DEGREES 14.0
#define HOTTEST_RISK 0.6
#define LANDING_MARGIN 0.1 /* from the edges, where half of all shots would be wasted */
#define LANDING_GAP 0.03   /* from what is there; what is coming is the pilot's risk */

void ship_launch(Asteroids *field, int seat)
{
    const double across = START_SPACING * (seat - field->partner_count / 2.0);
    Ship *ship = &field->ships[seat];
    *ship = (Ship){.body.pos = {0.5 + across, 0.5}, .heading = 90, .points = ship->points};
}

void ship_relaunch(Asteroids *field, int seat)
{
    ship_launch(field, seat);
    field->ships[seat].shield_ticks = SHIP_SHIELD_TICKS;
}

static void fly(Ship *ship, const Rulebook *book, Command command)
{
    ship->heading =
        angle_wrap(ship->heading + clamp(command.turn, -1, 1) * book->turn_rate * TICK_SECONDS);
    ship->thrust = (command.thrust.y > 0) - (command.thrust.y < 0);
    const Vec push = vec_scale(angle_direction(ship->heading), ship->thrust * SHIP_THRUST);
    ship->body.vel = vec_limit(body_advance(ship->body, push).vel, book->speed_limit);
    if (book->drag > 0 && ship->thrust == 0) {
        const bool rests = vec_length(ship->body.vel) < REST_SPEED;
        ship->body.vel = vec_scale(ship->body.vel, rests ? 0 : 1 - book->drag * TICK_SECONDS);
    }
}

static bool shoot(Asteroids *field, int seat, double heading, bool spare)
{
    const Vec vel = vec_scale(angle_direction(heading), asteroids_rulebook(field)->bullet_speed);
    return asteroids_add_bullet(
        field, (Bullet){{field->ships[seat].body.pos, vel}, .owner = seat, .spare = spare});
}

int ship_shots_in_flight(const Asteroids *field, int seat)
{
    int count = 0;
    for (const Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++)
        count += !shot->hostile && !shot->spare && shot->owner == seat;
    return count;
}

bool ship_can_fire(const Asteroids *field, int seat)
{
    return !field->unarmed && field->ships[seat].reload_ticks <= 1 &&
           ship_shots_in_flight(field, seat) < asteroids_rulebook(field)->most_shots;
}

static void fire(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    if (!shoot(field, seat, ship->heading, false))
        return;
    ship->reload_ticks = SHIP_RELOAD_TICKS;
    asteroids_count(&field->feats.shots);
    if (ship->triple_ticks > 0) {
        shoot(field, seat, ship->heading - TRIPLE_DEGREES, true);
        shoot(field, seat, ship->heading + TRIPLE_DEGREES, true);
    }
}

double ship_jump_risk(const Ship *ship)
{
    return HOTTEST_RISK * ship->heat_ticks / JUMP_HEAT_TICKS;
}

static void jump(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    asteroids_count(&field->feats.jumps);
    if (rng_between(&field->rng, 0, 1) < ship_jump_risk(ship)) {
        ship_destroy(field, seat);
        return;
    }
    ship->jump_ticks = JUMP_TICKS;
    ship->heat_ticks = JUMP_HEAT_TICKS;
    ship->thrust = 0;
    ship->body.vel = vec(0, 0);
}

void ship_obey(Asteroids *field, int seat, Command command)
{
    const Rulebook *book = asteroids_rulebook(field);
    Ship *ship = &field->ships[seat];
    const bool fires = (command.buttons & BUTTON_FIRE) && ship_can_fire(field, seat);
    fly(ship, book, command);
    if (command.turn != 0)
        asteroids_count(&field->feats.turning_ticks);
    if (ship->thrust != 0)
        asteroids_count(&field->feats.thrusting_ticks);
    ship->reload_ticks -= ship->reload_ticks > 0;
    ship->shield_ticks -= ship->shield_ticks > 0;
    ship->triple_ticks -= ship->triple_ticks > 0;
    ship->heat_ticks -= ship->heat_ticks > 0;
    if (fires)
        fire(field, seat);
    if ((command.buttons & BUTTON_JUMP) && book->extras)
        jump(field, seat);
}

static bool is_taken(const Asteroids *field, Vec spot)
{
    const double reach = asteroids_rulebook(field)->ship_radius + LANDING_GAP;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        if (vec_length(torus_offset(spot, rock->body.pos)) < reach + rock->radius)
            return true;
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        if (vec_length(torus_offset(spot, enemy->body.pos)) < reach + enemy_radius(enemy))
            return true;
    return false;
}

static Vec landing_spot(Asteroids *field)
{
    Vec spot = rng_point(&field->rng, LANDING_MARGIN, 1 - LANDING_MARGIN);
    for (int tries = 1; tries < LANDING_TRIES && is_taken(field, spot); tries++)
        spot = rng_point(&field->rng, LANDING_MARGIN, 1 - LANDING_MARGIN);
    return spot;
}

void ship_advance(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    if (asteroids_has_ship(field, seat)) {
        ship->body.pos = torus_wrap(vec_step(ship->body.pos, ship->body.vel, TICK_SECONDS));
    } else if (ship->jump_ticks > 0 && --ship->jump_ticks == 0) {
        ship->body.pos = landing_spot(field);
    } else if (!asteroids_is_crew(field) && ship->away_ticks > 0 && --ship->away_ticks == 0) {
        ship_relaunch(field, seat);
    }
}

bool ship_is_vulnerable(const Asteroids *field, int seat)
{
    return asteroids_has_ship(field, seat) && field->ships[seat].shield_ticks == 0;
}

void ship_destroy(Asteroids *field, int seat)
{
    const bool endless = asteroids_rulebook(field)->lives == 0;
    Ship *ship = &field->ships[seat];
    asteroids_count(&field->feats.ships_lost);
    ship->thrust = ship->streak = ship->triple_ticks = ship->heat_ticks = 0;
    if (asteroids_is_crew(field)) {
        ship->body.vel = vec(0, 0);
        ship->away_ticks = asteroids_wreck_ticks(field);
        return;
    }
    field->lives -= field->lives > 0;
    if (field->lives == 0 && !endless)
        field->status = STATUS_LOST;
    else
        ship->away_ticks = SHIP_AWAY_TICKS;
}
