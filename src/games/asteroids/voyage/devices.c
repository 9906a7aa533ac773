#include "games/asteroids/voyage/devices.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/voyage/upgrades.h"

enum {
    GRIND_TICKS = 30, /* between the hits of a device that stays in touch with its target */
    DRONE_RELOAD_TICKS = 108,
    TURRET_RELOAD_TICKS = 35,
};

#define DRONE_RANGE 0.5
#define DRONE_SHOT_SPEED 0.8
#define OWN_MINE_BLAST_RADIUS 0.12
#define MINE_CRAWL_SPEED 0.13
#define WELL_PULL_SPEED 0.09 /* faster than most enemies fly, and slower than a charge */
#define BREATH_PULL 0.13     /* the acceleration towards an enemy's well */
#define SATELLITE_TURN \
    ((Vec){1, 0.035})        /* the direction of one tick's turn: 200 degrees a second */
#define FLAIL_IDLE_SPEED 0.3 /* a flail never hangs still */
#define FLAIL_MAX_SPEED 1.0

static bool is_a_line(const Device *device)
{
    return device->kind == DEVICE_BEAM || device->kind == DEVICE_LANE;
}

double device_distance(const Asteroids *field, const Device *device, Vec point)
{
    const Vec from = device->body.pos;
    return (is_a_line(device) ? collide_path_distance(from, vec_add(from, device->along), &point, 1)
                              : vec_length(asteroids_offset(field, from, point))) -
           device->radius;
}

static bool touches(const Asteroids *field, const Device *device, Vec point, double radius)
{
    if (is_a_line(device))
        return device_distance(field, device, point) <= radius;
    return asteroids_meet(field, (Body){device->body.pos}, (Body){point}, device->radius + radius);
}

/* Motion. */

static void coast(const Asteroids *field, Device *device)
{
    const bool rests = vec_length(device->body.vel) < 0.005;
    device->body.vel = vec_scale(device->body.vel, rests ? 0 : 1 - DEVICE_DRAG * TICK_SECONDS);
    if (!rests)
        device->body = asteroids_move(field, device->body, 0, false).body;
}

static void move_mine(const Asteroids *field, Device *mine)
{
    const Enemy *enemy = mine->seeks && mine->wait == 0
                             ? asteroids_nearest_enemy(field, mine->body.pos, NO_ID)
                             : NULL;
    if (enemy)
        mine->body.vel =
            vec_scale(vec_unit(vec_sub(enemy->body.pos, mine->body.pos)), MINE_CRAWL_SPEED);
    coast(field, mine);
}

static Body owner_of(const Asteroids *field, const Device *device)
{
    return field->ships[device->owner].body;
}

static void stay_by_ship(const Asteroids *field, Device *device)
{
    device->body = owner_of(field, device);
    device->body.pos = asteroids_confine(field, vec_add(device->body.pos, device->along));
}

static void orbit(const Asteroids *field, Device *satellite)
{
    satellite->along = vec_rotate(satellite->along, vec_unit(SATELLITE_TURN));
    stay_by_ship(field, satellite);
}

static void fly_in_formation(const Asteroids *field, Device *drone)
{
    const Vec place = asteroids_confine(field, vec_add(owner_of(field, drone).pos, drone->along));
    drone->body.vel = vec_limit(vec_scale(asteroids_offset(field, drone->body.pos, place), 4), 0.6);
    drone->body.pos =
        asteroids_confine(field, vec_step(drone->body.pos, drone->body.vel, TICK_SECONDS));
}

/* The tether pulls only when it is taut, and then takes away the ball's speed outwards. */
static void swing(const Asteroids *field, Device *flail)
{
    const Body ship = owner_of(field, flail);
    const Vec moved = vec_step(flail->body.pos, flail->body.vel, TICK_SECONDS);
    const Vec tether = asteroids_offset(field, ship.pos, moved);
    const Vec outwards = vec_unit(tether);
    Vec relative = vec_scale(vec_sub(flail->body.vel, ship.vel), 1 - 0.15 * TICK_SECONDS);
    const double round = vec_cross(outwards, relative);
    if (vec_length(tether) >= TETHER_LENGTH)
        relative = vec_step(relative, outwards, -greater(vec_dot(relative, outwards), 0));
    if (fabs(round) < FLAIL_IDLE_SPEED)
        relative = vec_step(relative, vec_left(outwards), copysign(0.5 * TICK_SECONDS, round));
    flail->body.vel = vec_limit(vec_add(ship.vel, relative), FLAIL_MAX_SPEED);
    flail->body.pos = asteroids_confine(field, vec_add(ship.pos, vec_limit(tether, TETHER_LENGTH)));
}

/* What a ship's devices do. */

/* Hits every rock and enemy that the device touches. Returns whether there were any. */
static bool hit_targets(Asteroids *field, const Device *device, Blow blow)
{
    bool hit = false;
    for (int i = field->rock_count - 1; i >= 0; i--) {
        const Rock *rock = &field->rocks[i];
        if (rock->arriving_ticks == 0 && touches(field, device, rock->body.pos, rock->radius)) {
            rocks_hit(field, i, blow.seat);
            hit = true;
        }
    }
    for (int i = field->enemy_count - 1; i >= 0; i--) {
        const Enemy *enemy = &field->enemies[i];
        if (enemy->arriving_ticks == 0 &&
            touches(field, device, enemy->body.pos, enemy_radius(enemy))) {
            blow.from = asteroids_offset(field, enemy->body.pos, device->body.pos);
            enemy_hit(field, i, blow);
            hit = true;
        }
    }
    return hit;
}

static Blow blow_of(const Device *device)
{
    return (Blow){device->owner, device->damage, .interrupts = device->interrupts};
}

/* A blast or a beam hits once, and then only shows. */
static void burst(Asteroids *field, Device *device)
{
    if (device->damage > 0)
        hit_targets(field, device, blow_of(device));
    device->damage = 0;
}

static void grind(Asteroids *field, Device *device)
{
    if (hit_targets(field, device, blow_of(device)))
        device->wait = GRIND_TICKS;
}

static void smash(Asteroids *field, Device *flail)
{
    Blow blow = blow_of(flail);
    blow.damage =
        (int)lesser(flail->damage * vec_length(flail->body.vel) / FLAIL_IDLE_SPEED, MAX_DAMAGE);
    if (hit_targets(field, flail, blow))
        flail->wait = GRIND_TICKS;
}

static void watch_for_targets(Asteroids *field, Device *mine)
{
    bool near = false;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        near = near || (rock->arriving_ticks == 0 &&
                        touches(field, mine, rock->body.pos, rock->radius - mine->radius));
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        near = near || (enemy->arriving_ticks == 0 &&
                        touches(field, mine, enemy->body.pos, enemy_radius(enemy)));
    if (near)
        mine->ticks = 1;
}

static void shoot(Asteroids *field, Device *gun)
{
    const Vec from = gun->body.pos;
    const Body *target = asteroids_nearest_target(field, from, NO_ID);
    const double range = gun->seeks ? 2 * DRONE_RANGE : DRONE_RANGE;
    if (!target || !collide_circles(from, target->pos, range))
        return;
    const Vec vel = vec_scale(asteroids_lead(from, *target, DRONE_SHOT_SPEED), DRONE_SHOT_SPEED);
    asteroids_add_bullet(field,
                         (Bullet){{from, vel},
                                  .owner = gun->owner,
                                  .damage = gun->damage,
                                  .life = (int)(1.2 * range / DRONE_SHOT_SPEED * TICKS_PER_SECOND),
                                  .bounces = field->sector.mirrored,
                                  .last_hit = NO_ID,
                                  .seeks = gun->seeks});
    gun->wait = gun->kind == DEVICE_TURRET ? TURRET_RELOAD_TICKS : DRONE_RELOAD_TICKS;
}

static void drag_inwards(const Asteroids *field, const Device *well, Body *body, double radius)
{
    const Vec pull = vec_limit(vec_scale(asteroids_offset(field, body->pos, well->body.pos), 3),
                               WELL_PULL_SPEED);
    if (touches(field, well, body->pos, radius))
        body->pos = asteroids_move(field, (Body){body->pos, pull}, radius, true).body.pos;
}

/* An enemy that has marked its aim is not moved, or the mark would lie. */
static void pull_targets(Asteroids *field, const Device *well)
{
    for (Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        if (rock->arriving_ticks == 0)
            drag_inwards(field, well, &rock->body, rock->radius);
    for (Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        if (enemy->arriving_ticks == 0 && enemy->mode != ENEMY_WARNING &&
            enemy_type(enemy)->rank != RANK_BOSS)
            drag_inwards(field, well, &enemy->body, enemy_radius(enemy));
}

static void stop_shots(Asteroids *field, const Device *device)
{
    for (Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++)
        if (shot->hostile && touches(field, device, shot->body.pos, 0))
            shot->body.vel = vec(0, 0);
}

static const struct {
    void (*move)(const Asteroids *field, Device *device); /* may be NULL */
    void (*act)(Asteroids *field, Device *device);        /* called whenever its wait is over */
} HABITS[DEVICE_KINDS] = {
    [DEVICE_BLAST] = {NULL, burst},
    [DEVICE_BEAM] = {NULL, burst},
    [DEVICE_LANE] = {NULL, burst},
    [DEVICE_WELL] = {coast, grind},
    [DEVICE_MINE] = {move_mine, watch_for_targets},
    [DEVICE_FLAME] = {NULL, grind},
    [DEVICE_BOW] = {stay_by_ship, grind},
    [DEVICE_SATELLITE] = {orbit, grind},
    [DEVICE_FLAIL] = {swing, smash},
    [DEVICE_DRONE] = {fly_in_formation, shoot},
    [DEVICE_TURRET] = {NULL, shoot},
};

/* Returns whether the device is still there. */
static bool advance_friendly(Asteroids *field, Device *device)
{
    const bool waits_to_burst = device->wait > 0 && HABITS[device->kind].act == burst;
    if (HABITS[device->kind].move)
        HABITS[device->kind].move(field, device);
    if (device->kind == DEVICE_WELL)
        pull_targets(field, device);
    if (device->stops_shots && !waits_to_burst)
        stop_shots(field, device);
    if (device->wait > 0)
        device->wait--;
    else
        HABITS[device->kind].act(field, device);
    if (waits_to_burst || device->ticks == 0 || --device->ticks > 0)
        return true;
    if (device->kind == DEVICE_MINE)
        upgrades_add_device(
            field, device->owner,
            upgrades_blast(device->body.pos, OWN_MINE_BLAST_RADIUS, device->damage));
    upgrades_react(ON_EXPIRE, &(Trigger){field, device->owner, .device = device});
    return false;
}

/* What hostile devices do. */

static bool is_called_off(const Asteroids *field, const Device *device)
{
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        if (enemy->id == device->source)
            return enemy->mode != ENEMY_WARNING && enemy->mode != ENEMY_STRIKING;
    return device->source != NO_ID;
}

/* A blast harms a ship whose middle is inside its ring, so that the ring shows what is safe. */
static void threaten_ship(Asteroids *field, const Device *device, int seat)
{
    Body *ship = &field->ships[seat].body;
    const double reach = device->kind == DEVICE_BEAM ? asteroids_rulebook(field)->ship_radius : 0;
    if (device->kind == DEVICE_WELL)
        ship->vel = vec_step(ship->vel, vec_unit(vec_sub(device->body.pos, ship->pos)),
                             BREATH_PULL * TICK_SECONDS);
    else if (device->kind != DEVICE_LANE && ship_is_vulnerable(field, seat) &&
             touches(field, device, ship->pos, reach))
        ship_harm(field, seat, device->harm, device->body.pos, NULL);
}

static bool advance_hostile(Asteroids *field, Device *device)
{
    if (is_called_off(field, device))
        return false;
    if (device->wait > 0) {
        device->wait--;
        return true;
    }
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_has_ship(field, seat))
            threaten_ship(field, device, seat);
    if (device->damage > 0) { /* a sector's mine hurts enemies too, and the nearest ship scores */
        const int damage = (int)lesser(device->damage * enemy_toughness(field), MAX_DAMAGE);
        const int seat = int_max(asteroids_nearest_ship(field, device->body.pos), 0);
        hit_targets(field, device, (Blow){seat, damage, .dazes = true});
        device->damage = 0;
    }
    return --device->ticks > 0;
}

void devices_advance(Asteroids *field)
{
    for (int i = field->device_count - 1; i >= 0; i--) {
        Device *device = &field->devices[i];
        if (!(device->owner == NO_SEAT ? advance_hostile(field, device)
                                       : advance_friendly(field, device)))
            *device = field->devices[--field->device_count];
    }
}

void devices_project(Asteroids *field)
{
    for (Device *device = field->devices; device < field->devices + field->device_count; device++)
        if (device->owner != NO_SEAT && HABITS[device->kind].move)
            HABITS[device->kind].move(field, device);
}
