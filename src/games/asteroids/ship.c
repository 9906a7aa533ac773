#include "games/asteroids/ship.h"

#include "engine/angle.h"
#include "engine/guard.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"

enum {
    LANDING_TRIES = 20,
    HARM_SHIELD_TICKS = 200, /* after losing a point of hull: long enough to get out of trouble */
    RESCUED_HULL = 2,
};

#define START_SPACING 0.12 /* the distance between ships, which start side by side */
/* A slower ship is stopped, since drag alone would never quite stop it. */
#define REST_SPEED 0.004
#define TRIPLE_DEGREES 14.0 /* between the aimed shot and each side shot */
#define STAR_THROW_SPEED 0.2
#define MAX_JUMP_RISK 0.6 /* the chance of being destroyed by a jump right after another */
/* A jump lands this far from the edges, where half of all shots would be wasted. */
#define LANDING_MARGIN 0.1
/* A jump lands this far from rocks and enemies, whichever way they are moving. */
#define LANDING_GAP 0.03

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

Fit ship_fit(const Asteroids *field, int seat)
{
    if (asteroids_is_voyage(field))
        return upgrades_fit(field, seat);
    return (Fit){.reload = SHIP_RELOAD_TICKS,
                 .shot_speed = asteroids_rulebook(field)->bullet_speed,
                 .range = ASTEROIDS_BEYOND_REACH,
                 .thrust = SHIP_THRUST};
}

/* Returns the engine's acceleration. Within walls, the guard brakes for them and for mines. */
static Vec engine_push(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    if (asteroids_is_voyage(field) && ship->thrust == 0 &&
        (!field->sector.walled || vec_is_zero(ship->body.vel)))
        return vec(0, 0); /* the usual case, which needs no work */
    const double strength = ship_fit(field, seat).thrust;
    const Vec wish = vec_scale(angle_direction(ship->heading), ship->thrust * strength);
    if (!field->sector.walled)
        return wish;
    Vec mines[MAX_OBSTACLES];
    const Space space =
        asteroids_space(field, mines, asteroids_rulebook(field)->ship_radius, strength);
    const Vec safe = guard_thrust(&space, ship->body, wish);
    if (vec_equal(safe, wish))
        return wish;
    ship->guard_ticks = GUARD_SHOWN_TICKS;
    return body_thrust(safe, strength);
}

static void fly(Asteroids *field, int seat, Command command)
{
    const Rulebook *book = asteroids_rulebook(field);
    Ship *ship = &field->ships[seat];
    const Vec pull = vec_add(asteroids_gravity(field, ship->body.pos), field->sector.wind);
    ship->heading =
        angle_wrap(ship->heading + clamp(command.turn, -1, 1) * book->turn_rate * TICK_SECONDS);
    ship->thrust = (command.thrust.y > 0) - (command.thrust.y < 0);
    ship->guard_ticks -= ship->guard_ticks > 0;
    ship->body.vel =
        vec_limit(body_advance(ship->body, engine_push(field, seat)).vel, book->max_speed);
    if (book->drag > 0 && ship->thrust == 0) {
        const bool rests = vec_length(ship->body.vel) < REST_SPEED && vec_is_zero(pull);
        ship->body.vel = vec_scale(ship->body.vel, rests ? 0 : 1 - book->drag * TICK_SECONDS);
    }
    if (!vec_is_zero(pull))
        ship->body.vel = vec_step(ship->body.vel, pull, TICK_SECONDS);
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
           ship_shots_in_flight(field, seat) < asteroids_rulebook(field)->max_shots;
}

static void fire(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    if (asteroids_is_voyage(field)) {
        asteroids_increment(&field->tally.shots);
        upgrades_fire(field, seat);
        return;
    }
    if (!shoot(field, seat, ship->heading, false))
        return;
    ship->reload_ticks = SHIP_RELOAD_TICKS;
    asteroids_increment(&field->tally.shots);
    if (ship->triple_ticks > 0) {
        shoot(field, seat, ship->heading - TRIPLE_DEGREES, true);
        shoot(field, seat, ship->heading + TRIPLE_DEGREES, true);
    }
}

double ship_jump_risk(const Ship *ship)
{
    return MAX_JUMP_RISK * ship->heat_ticks / JUMP_HEAT_TICKS;
}

static void jump(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    if (asteroids_is_voyage(field) && ship->heat_ticks > 0)
        return;
    asteroids_increment(&field->tally.jumps);
    if (asteroids_is_voyage(field)) {
        upgrades_make_special_move(field, seat);
        return;
    }
    if (rng_between(&field->rng, 0, 1) < ship_jump_risk(ship)) {
        ship_destroy(field, seat);
        return;
    }
    ship->jump_ticks = JUMP_TICKS;
    ship->heat_ticks = JUMP_HEAT_TICKS;
    ship->thrust = 0;
    ship->body.vel = vec(0, 0);
}

void ship_apply_command(Asteroids *field, int seat, Command command)
{
    const Rulebook *book = asteroids_rulebook(field);
    Ship *ship = &field->ships[seat];
    const bool fires = (command.buttons & BUTTON_FIRE) && ship_can_fire(field, seat);
    const bool was_guarded = ship->guard_ticks > 0;
    fly(field, seat, command);
    if (ship->guard_ticks > 0 && !was_guarded)
        upgrades_react(ON_EDGE, &(Trigger){field, seat});
    upgrades_react(ON_TICK, &(Trigger){field, seat});
    if (command.turn != 0)
        asteroids_increment(&field->tally.turning_ticks);
    if (ship->thrust != 0)
        asteroids_increment(&field->tally.thrusting_ticks);
    ship->reload_ticks -= ship->reload_ticks > 0;
    ship->shield_ticks -= ship->shield_ticks > 0;
    ship->triple_ticks -= ship->triple_ticks > 0;
    ship->heat_ticks -= ship->heat_ticks > 0;
    if (fires)
        fire(field, seat);
    if ((command.buttons & BUTTON_JUMP) && book->extras)
        jump(field, seat);
}

void ship_project_command(Asteroids *field, int seat, Command command)
{
    Ship *ship = &field->ships[seat];
    const bool fires = (command.buttons & BUTTON_FIRE) && ship_can_fire(field, seat);
    fly(field, seat, command);
    ship->reload_ticks = fires ? SHIP_RELOAD_TICKS : int_max(ship->reload_ticks - 1, 0);
}

static bool is_occupied(const Asteroids *field, Vec spot)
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
    for (int tries = 1; tries < LANDING_TRIES && is_occupied(field, spot); tries++)
        spot = rng_point(&field->rng, LANDING_MARGIN, 1 - LANDING_MARGIN);
    return spot;
}

static void move(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    const Vec from = ship->body.pos;
    const Rebound flight =
        asteroids_move(field, ship->body, asteroids_rulebook(field)->ship_radius, true);
    const Obstacle *obstacles = field->sector.obstacles;
    ship->body = flight.body;
    if (greater(fabs(ship->body.pos.x - from.x), fabs(ship->body.pos.y - from.y)) > 0.5)
        upgrades_react(ON_EDGE, &(Trigger){field, seat});
    if (flight.obstacle != NO_OBSTACLE && obstacles[flight.obstacle].kind == OBSTACLE_STAR) {
        /* The star throws the ship clear, or it would burn again and again. */
        const Vec star = obstacles[flight.obstacle].from;
        ship->body.vel = vec_scale(vec_unit(vec_sub(ship->body.pos, star)), STAR_THROW_SPEED);
        if (ship_is_vulnerable(field, seat))
            ship_harm(field, seat, (Harm){HARM_STAR}, star, NULL);
    }
    asteroids_touch_obstacle(field, flight.obstacle);
}

void ship_advance(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    if (asteroids_has_resigned(field, seat))
        return;
    if (asteroids_has_ship(field, seat)) {
        move(field, seat);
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
    asteroids_increment(&field->tally.ships_lost);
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

void ship_resign(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    ship->jump_ticks = JUMP_FOR_GOOD;
    ship->away_ticks = ship->thrust = 0;
    for (int i = field->bullet_count - 1; i >= 0; i--)
        if (!field->bullets[i].hostile && field->bullets[i].owner == seat)
            field->bullets[i] = field->bullets[--field->bullet_count];
    for (int i = field->device_count - 1; i >= 0; i--)
        if (field->devices[i].owner == seat)
            field->devices[i] = field->devices[--field->device_count];
}

void ship_harm(Asteroids *field, int seat, Harm harm, Vec at, Bullet *shot)
{
    Ship *ship = &field->ships[seat];
    Trigger trigger = {field, seat, .at = at, .shot = shot, .damage = 1, .harm = harm.kind};
    if (!asteroids_is_voyage(field)) {
        ship_destroy(field, seat);
        return;
    }
    if (field->voyage.stage != STAGE_FLYING) /* a wave that is won stays won */
        return;
    upgrades_react(ON_HARM, &trigger);
    if (trigger.damage == 0)
        return;
    asteroids_increment(&field->tally.harms);
    ship->last_harm = harm;
    ship->streak = 0;
    ship->hull -= ship->hull > 0;
    if (ship->hull > 0)
        ship->shield_ticks = HARM_SHIELD_TICKS;
    else
        ship_destroy(field, seat);
}

enum {
    RESCUE_POINTS = 200,
    /* The shield after a rescue. A new wreck cannot be rescued for just as long, or two ships side
     * by side could never both be down. */
    RESCUE_SHIELD_TICKS = 150,
};

void crew_add_ship(Asteroids *field)
{
    if (asteroids_ship_count(field) == MAX_SHIPS)
        return;
    /* A lone ship that is away has already lost a life for its return, and must not become a
     * wreck. */
    if (!asteroids_is_crew(field) && field->ships[0].away_ticks > 0)
        ship_relaunch(field, 0);
    ship_relaunch(field, ++field->partner_count);
}

/* Whether a wreck that nobody rescues will be replaced. */
static bool has_spare_life(const Asteroids *field)
{
    return field->lives > 1 || asteroids_rulebook(field)->lives == 0;
}

int crew_rescuer(const Asteroids *field, int seat)
{
    const Body wreck = field->ships[seat].body;
    const int nearest = asteroids_nearest_ship(field, wreck.pos);
    const bool reaches = nearest != NO_SEAT &&
                         asteroids_meet(field, wreck, field->ships[nearest].body, RESCUE_REACH);
    return reaches ? nearest : NO_SEAT;
}

static void advance_wreck(Asteroids *field, int seat)
{
    Ship *wreck = &field->ships[seat];
    const bool ready = wreck->away_ticks <= asteroids_wreck_ticks(field) - RESCUE_SHIELD_TICKS;
    const int rescuer = crew_rescuer(field, seat);
    if (ready && (rescuer != NO_SEAT || field->wave_gap_ticks > 0)) {
        wreck->away_ticks = 0;
        wreck->shield_ticks = RESCUE_SHIELD_TICKS;
        wreck->hull = int_min(RESCUED_HULL, wreck->max_hull);
        if (rescuer != NO_SEAT && !asteroids_is_voyage(field))
            score_award(field, rescuer, RESCUE_POINTS);
    } else if (wreck->away_ticks > 1) {
        wreck->away_ticks--;
    } else if (has_spare_life(field)) {
        field->lives -= field->lives > 0;
        ship_relaunch(field, seat);
    } else if (asteroids_rulebook(field)->waves) {
        field->lives = 0;
    }
}

/* If all the ships that are left in the game are wrecks, returns the wreck that has waited longest.
 * Otherwise returns NULL. */
static Ship *first_of_all_wrecks(Asteroids *field)
{
    Ship *first = NULL;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (asteroids_has_resigned(field, seat))
            continue;
        if (!asteroids_is_wreck(field, seat))
            return NULL;
        if (!first || field->ships[seat].away_ticks < first->away_ticks)
            first = &field->ships[seat];
    }
    return first;
}

void crew_advance(Asteroids *field)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_is_wreck(field, seat))
            advance_wreck(field, seat);
    Ship *first = first_of_all_wrecks(field);
    if (first && has_spare_life(field)) { /* nobody is left to come to the rescue */
        first->away_ticks = int_min(first->away_ticks, SHIP_AWAY_TICKS);
    } else if (first) {
        field->lives = 0;
        field->status = STATUS_LOST;
    }
}
