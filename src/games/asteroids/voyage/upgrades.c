#include "games/asteroids/voyage/upgrades.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/asteroids/enemy_types.h"

#include <assert.h>
#include <string.h>

enum { BLAST_TICKS = 20, BEAM_TICKS = 15 };

#define SIDE_SHOT_DEGREES 7.0 /* between the shots of a fan: all hit a target that is near */

const char *const FAMILY_NAMES[] = {"sniper", "ricochet", "rammer", "miner",
                                    "drones", "gravity",  "storm"};

/* The parts that upgrades are made of. */

static int scaled(double damage, double factor)
{
    return (int)lesser(damage * factor + 0.5, MAX_DAMAGE);
}

static Vec nose_of(const Ship *ship)
{
    return angle_direction(ship->heading);
}

static bool has_ramming_speed(const Ship *ship)
{
    return vec_length(ship->body.vel) >= RAM_SPEED;
}

static bool is_a_crash(const Trigger *trigger)
{
    return trigger->harm == HARM_COLLISION || trigger->harm == HARM_ROCK;
}

static void shield_for(Ship *ship, int ticks)
{
    ship->shield_ticks = int_max(ship->shield_ticks, ticks);
}

/* Returns a shot with the numbers of the ship's gun. */
static Bullet new_shot(const Trigger *trigger, Vec from, Vec direction)
{
    const Fit fit = upgrades_fit(trigger->field, trigger->seat);
    return (Bullet){{from, vec_scale(direction, fit.shot_speed)},
                    .owner = trigger->seat,
                    .damage = scaled(fit.damage, 1),
                    .life = (int)(fit.range / fit.shot_speed * TICKS_PER_SECOND),
                    .pierce = fit.pierce,
                    .bounces = fit.bounces + trigger->field->sector.mirrored,
                    .last_hit = NO_ID};
}

static void launch(const Trigger *trigger, Bullet shot)
{
    upgrades_react(ON_LAUNCH, &(Trigger){trigger->field, trigger->seat, .shot = &shot});
    asteroids_add_bullet(trigger->field, shot);
}

static Bullet turned(Bullet shot, double degrees)
{
    shot.body.vel = vec_rotate(shot.body.vel, angle_direction(degrees));
    return shot;
}

static void launch_ring(const Trigger *trigger, Bullet first, int count)
{
    for (int i = 0; i < count; i++)
        launch(trigger, turned(first, 360.0 * i / count));
}

static void add(const Trigger *trigger, Device device)
{
    upgrades_add_device(trigger->field, trigger->seat, device);
}

Device upgrades_blast(Vec place, double radius, int damage)
{
    return (Device){DEVICE_BLAST, .body = {place}, .radius = radius, .damage = damage,
                    .ticks = BLAST_TICKS};
}

static void add_sweeping_blast(const Trigger *trigger, double radius, int damage)
{
    Device blast = upgrades_blast(trigger->ship->body.pos, radius, damage);
    blast.stops_shots = blast.interrupts = true;
    add(trigger, blast);
}

static void add_beam(const Trigger *trigger, Vec along, int damage)
{
    add(trigger,
        (Device){DEVICE_BEAM, .body = {trigger->ship->body.pos}, .radius = 0.02, .damage = damage,
                 .ticks = BEAM_TICKS, .along = along, .stops_shots = true});
}

/* `degrees` is the drone's place round the ship. */
static void add_drone(const Trigger *trigger, double degrees)
{
    add(trigger, (Device){DEVICE_DRONE, .body = {trigger->ship->body.pos}, .radius = 0.055,
                          .damage = 9, .along = vec_scale(angle_direction(degrees), 0.1)});
}

static void add_satellite(const Trigger *trigger, double degrees)
{
    add(trigger,
        (Device){DEVICE_SATELLITE, .body = {trigger->ship->body.pos}, .radius = 0.03, .damage = 20,
                 .along = vec_scale(angle_direction(degrees), 0.13), .stops_shots = true});
}

static double distance_flown(const Bullet *shot)
{
    return vec_length(shot->body.vel) * shot->age * TICK_SECONDS;
}

/* The sniper's upgrades. */

static void long_shot(Trigger *trigger)
{
    if (trigger->shot)
        trigger->damage *= 1 + 1.8 * lesser(distance_flown(trigger->shot), 1);
}

static void quick_draw(Trigger *trigger)
{
    trigger->ship->reload_ticks = 0;
}

static void steady_aim(Trigger *trigger)
{
    if (vec_length(trigger->ship->body.vel) < 0.06)
        trigger->shot->damage = scaled(trigger->shot->damage, 1.6);
}

static void stun_rounds(Trigger *trigger)
{
    if (!trigger->shot || trigger->enemy->mode != ENEMY_WARNING)
        return;
    trigger->interrupts = true;
    trigger->damage *= 1.5;
}

static void breaker(Trigger *trigger)
{
    trigger->shield_share = 0.6;
}

static void sunbeam(Trigger *trigger)
{
    const Body ship = trigger->ship->body;
    add_beam(trigger, asteroids_ray(trigger->field, ship.pos, nose_of(trigger->ship)),
             scaled(trigger->shot->damage, 2));
}

/* The ricochet's upgrades. */

static void ricochet(Trigger *trigger)
{
    trigger->shot->leaps = true;
}

static void bank_shot(Trigger *trigger)
{
    trigger->shot->damage = scaled(trigger->shot->damage, 1.34);
}

static void seeker(Trigger *trigger)
{
    trigger->shot->seeks = true;
}

static void shrapnel(Trigger *trigger)
{
    Bullet splinter = new_shot(trigger, trigger->at, vec_left(nose_of(trigger->ship)));
    splinter.life /= 2;
    launch_ring(trigger, splinter, trigger->enemy ? 4 : 2);
}

static void mirror_hull(Trigger *trigger)
{
    Ship *ship = trigger->ship;
    if (trigger->harm != HARM_SHOT || trigger->damage == 0 || ship->heat_ticks > 0)
        return;
    Bullet shot =
        new_shot(trigger, ship->body.pos, vec_scale(vec_unit(trigger->shot->body.vel), -1));
    shot.damage = scaled(shot.damage, 4);
    launch(trigger, shot);
    trigger->damage = 0;
    ship->heat_ticks = (int)upgrades_fit(trigger->field, trigger->seat).recharge;
    shield_for(ship, 50);
}

static void prism(Trigger *trigger)
{
    if (trigger->shot->bounced != 1)
        return;
    trigger->shot->damage = scaled(trigger->shot->damage, 0.7);
    asteroids_add_bullet(trigger->field, turned(*trigger->shot, 35));
}

/* The rammer's upgrades. */

static void ram(Trigger *trigger)
{
    Body *ship = &trigger->ship->body;
    if (!is_a_crash(trigger) || !has_ramming_speed(trigger->ship))
        return;
    const Vec away = vec_unit(asteroids_offset(trigger->field, trigger->at, ship->pos));
    add(trigger, upgrades_blast(trigger->at, 0.03, scaled(580, vec_length(ship->vel))));
    if (trigger->harm == HARM_COLLISION) /* a rock just breaks */
        ship->vel = vec_step(ship->vel, away, -2 * lesser(vec_dot(ship->vel, away), 0));
    ship->vel = vec_scale(ship->vel, 0.7);
    trigger->damage = 0;
    shield_for(trigger->ship, 90);
}

static void afterburner(Trigger *trigger)
{
    if (has_ramming_speed(trigger->ship))
        add(trigger, (Device){DEVICE_FLAME, .body = {trigger->ship->body.pos}, .radius = 0.045,
                              .damage = 12, .ticks = 220, .stops_shots = true});
}

static void shockwave(Trigger *trigger)
{
    if (is_a_crash(trigger) && trigger->damage == 0)
        add_sweeping_blast(trigger, 0.24, 55);
}

static void flail(Trigger *trigger)
{
    add(trigger, (Device){DEVICE_FLAIL, .body = {vec_add(trigger->ship->body.pos, vec(0, -0.1))},
                          .radius = 0.04, .damage = 52});
}

static void plating(Trigger *trigger)
{
    Ship *ship = trigger->ship;
    ship->max_hull = int_min(ship->max_hull + 2, MAX_HULL);
    ship->hull = int_min(ship->hull + 2, ship->max_hull);
}

static void flywheel(Trigger *trigger)
{
    const Vec from = trigger->ship->body.pos;
    const Enemy *enemy = asteroids_nearest_enemy(trigger->field, from, NO_ID);
    if (!has_ramming_speed(trigger->ship))
        return;
    trigger->ship->heat_ticks /= 2;
    if (enemy)
        add_beam(trigger, vec_sub(enemy->body.pos, from), 120);
}

static void juggernaut(Trigger *trigger)
{
    if (!is_a_crash(trigger) || trigger->damage > 0)
        return;
    add(trigger, upgrades_blast(trigger->at, 0.06, 260));
    if (trigger->harm == HARM_COLLISION)
        trigger->ship->heat_ticks = 0;
}

/* The miner's upgrades. */

static void mine_layer(Trigger *trigger)
{
    const Body thrown = {trigger->ship->body.pos, vec_scale(nose_of(trigger->ship), -0.35)};
    add(trigger, (Device){DEVICE_MINE, .body = thrown, .radius = 0.05, .damage = 34, .ticks = 1400,
                          .wait = 40});
}

static void magnet_mines(Trigger *trigger)
{
    trigger->device->seeks = trigger->device->seeks || trigger->device->kind == DEVICE_MINE;
}

static void heavy_charge(Trigger *trigger)
{
    Device *blast = trigger->device;
    if (blast->kind != DEVICE_BLAST)
        return;
    blast->radius *= 1.3;
    blast->damage = scaled(blast->damage, 1.45);
}

static void flak(Trigger *trigger)
{
    if (trigger->shot)
        add(trigger, upgrades_blast(trigger->enemy->body.pos, 0.07, 8));
}

static void volatile_wrecks(Trigger *trigger)
{
    add(trigger, upgrades_blast(trigger->at, trigger->enemy ? 0.16 : 0.08, 30));
}

static void concussion(Trigger *trigger)
{
    if (trigger->device->kind == DEVICE_BLAST)
        trigger->device->stops_shots = true;
}

static void cluster_mines(Trigger *trigger)
{
    for (int i = 0; trigger->device->kind == DEVICE_MINE && i < 3; i++) {
        const Vec place = vec_step(trigger->device->body.pos, angle_direction(90 + 120 * i), 0.06);
        Device bomblet = upgrades_blast(place, 0.08, 18);
        bomblet.wait = 25 * (i + 1);
        add(trigger, bomblet);
    }
}

/* The drones' upgrades. */

static void wingman(Trigger *trigger)
{
    add_drone(trigger, 210);
}

static void squadron(Trigger *trigger)
{
    add_drone(trigger, 330);
    add_drone(trigger, 90);
}

static void point_defence(Trigger *trigger)
{
    if (trigger->device->kind == DEVICE_DRONE || trigger->device->kind == DEVICE_TURRET)
        trigger->device->stops_shots = true;
}

static void satellite(Trigger *trigger)
{
    add_satellite(trigger, 0);
}

static void constellation(Trigger *trigger)
{
    add_satellite(trigger, 120);
    add_satellite(trigger, 240);
}

static void turret(Trigger *trigger)
{
    add(trigger,
        (Device){DEVICE_TURRET, .body = {trigger->at}, .radius = 0.06, .damage = 8, .ticks = 1200});
}

static void hive_mind(Trigger *trigger)
{
    Device *device = trigger->device;
    if (device->kind != DEVICE_DRONE && device->kind != DEVICE_TURRET &&
        device->kind != DEVICE_SATELLITE)
        return;
    device->damage = scaled(device->damage, 1.4);
    device->seeks = true;
}

/* The upgrades of gravity. */

static void gravity_well(Trigger *trigger)
{
    const Vec from = trigger->ship->body.pos;
    const Body *target = asteroids_nearest_target(trigger->field, from, NO_ID);
    /* The well slows down, and stops where the target is now. */
    if (target)
        add(trigger, (Device){DEVICE_WELL,
                              .body = {from, vec_scale(vec_sub(target->pos, from), DEVICE_DRAG)},
                              .radius = 0.13, .damage = 6, .ticks = 340});
}

static void event_horizon(Trigger *trigger)
{
    Device *well = trigger->device;
    if (well->kind != DEVICE_WELL)
        return;
    well->stops_shots = well->interrupts = true;
    well->ticks += 200;
}

static void collapse(Trigger *trigger)
{
    if (trigger->device->kind == DEVICE_WELL)
        add(trigger, upgrades_blast(trigger->device->body.pos, trigger->device->radius, 100));
}

static void lens(Trigger *trigger)
{
    const Asteroids *field = trigger->field;
    bool inside = false;
    for (const Device *well = field->devices; well < field->devices + field->device_count; well++)
        inside =
            inside || (well->kind == DEVICE_WELL && well->owner != NO_SEAT &&
                       collide_circles(well->body.pos, trigger->enemy->body.pos, well->radius));
    if (trigger->shot && inside)
        trigger->damage *= 2;
}

/* A shot that is coming is bent aside, and one that has passed becomes the ship's. */
static void deflector(Trigger *trigger)
{
    Asteroids *field = trigger->field;
    const Vec ship = trigger->ship->body.pos;
    for (Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++) {
        const Body body = shot->body;
        const Vec towards = vec_sub(ship, body.pos);
        if (!shot->hostile || vec_is_zero(body.vel) || !collide_circles(ship, body.pos, 0.17))
            continue;
        if (vec_dot(towards, body.vel) > 0) {
            *shot = turned(*shot, vec_cross(body.vel, towards) > 0 ? -3.5 : 3.5);
            continue;
        }
        const Body *target = asteroids_nearest_target(field, body.pos, NO_ID);
        const double speed = upgrades_fit(field, trigger->seat).shot_speed;
        Bullet slung =
            new_shot(trigger, body.pos,
                     target ? asteroids_lead(body.pos, *target, speed) : vec_unit(body.vel));
        slung.damage = 40;
        shot->body.vel = vec(0, 0);
        launch(trigger, slung);
    }
}

static void tides(Trigger *trigger)
{
    const Vec ship = trigger->ship->body.pos;
    const Enemy *enemy = asteroids_nearest_enemy(trigger->field, ship, NO_ID);
    if (enemy && collide_circles(ship, enemy->body.pos, 0.27))
        add(trigger, upgrades_blast(ship, 0.24, 35));
}

static void black_hole(Trigger *trigger)
{
    Device *well = trigger->device;
    if (well->kind != DEVICE_WELL)
        return;
    well->radius *= 1.5;
    well->damage = scaled(well->damage, 2);
}

/* The storm's upgrades. */

static void tail_gun(Trigger *trigger)
{
    const Asteroids *field = trigger->field;
    const Vec from = trigger->ship->body.pos;
    const Vec nose = nose_of(trigger->ship);
    const double speed = vec_length(trigger->shot->body.vel);
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count;
         enemy++) {
        if (enemy->arriving_ticks == 0 &&
            vec_dot(nose, vec_unit(vec_sub(enemy->body.pos, from))) < 0.85) {
            Bullet shot = new_shot(trigger, from, asteroids_lead(from, enemy->body, speed));
            shot.damage = scaled(shot.damage, 2);
            launch(trigger, shot);
            return;
        }
    }
}

static void point_blank(Trigger *trigger)
{
    if (trigger->shot && distance_flown(trigger->shot) < 0.25)
        trigger->damage *= 2;
}

static void gatling(Trigger *trigger)
{
    Body *ship = &trigger->ship->body;
    ship->vel = vec_step(ship->vel, nose_of(trigger->ship), -0.003);
}

static void nova(Trigger *trigger)
{
    const Asteroids *field = trigger->field;
    const Vec from = trigger->ship->body.pos;
    const Fit fit = upgrades_fit(field, trigger->seat);
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count;
         enemy++) {
        Bullet shot = new_shot(trigger, from, asteroids_lead(from, enemy->body, fit.shot_speed));
        shot.damage = scaled(shot.damage, 6);
        shot.life = (int)(1.5 / fit.shot_speed * TICKS_PER_SECOND); /* it crosses the field */
        launch(trigger, shot);
    }
}

static void fury(Trigger *trigger)
{
    trigger->damage *= 1 + 0.16 * int_max(trigger->ship->max_hull - trigger->ship->hull, 0);
}

static void lightning(Trigger *trigger)
{
    const Asteroids *field = trigger->field;
    const Vec from = trigger->ship->body.pos;
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        if (enemy->arriving_ticks == 0 && collide_circles(from, enemy->body.pos, 0.36))
            add_beam(trigger, vec_sub(enemy->body.pos, from), 22);
}

/* Functions are called in the order of the rows, and some rely on that: a shockwave, for one, sees
 * whether the ram has just worked. */
// clang-format off
const Upgrade UPGRADES[] = {
    {"railgun", FAMILY_SNIPER, "Fast, heavy shots go right through two things.",
     "The gun is slow.", .opens = true,
     .fit = {.damage = 2.8, .reload = 1.8, .shot_speed = 1.8, .pierce = 2}},
    {"long shot", FAMILY_SNIPER, "The farther a shot has flown, the harder it hits.",
     .after = "railgun", .with = "ricochet, pinball", .when = ON_HIT, .react = long_shot},
    {"quick draw", FAMILY_SNIPER, "Whatever you destroy reloads the gun at once.",
     .after = "railgun", .with = "flak, wingman, mine layer", .when = ON_KILL, .react = quick_draw},
    {"steady aim", FAMILY_SNIPER, "While the ship is nearly still, its shots hit far harder.",
     .with = "railgun, triple, deflector", .when = ON_SHOT, .react = steady_aim},
    {"stun rounds", FAMILY_SNIPER, "Shots hit harder during a warning, and cut most attacks short.",
     .after = "steady aim", .with = "ricochet, tail gun, wingman",
     .when = ON_HIT, .react = stun_rounds},
    {"breaker", FAMILY_SNIPER, "Most of your damage gets through shields.",
     .after = "steady aim", .when = ON_HIT, .react = breaker},
    {"sunbeam", FAMILY_SNIPER, "Every third shot is also a beam that burns all in its line.",
     .with = "railgun, steady aim, gatling", .crown = true,
     .when = ON_SHOT, .every = 3, .react = sunbeam},

    {"ricochet", FAMILY_RICOCHET, "Shots leap from target to target, and bounce off the edges.",
     "Each leap is weaker.", .with = "seeker, triple, flak", .opens = true,
     .fit = {.range = 1.3, .bounces = 2}, .when = ON_LAUNCH, .react = ricochet},
    {"bank shot", FAMILY_RICOCHET, "A shot hits harder after each bounce, and no leap weakens it.",
     .after = "ricochet", .with = "pinball, seeker", .when = ON_BOUNCE, .react = bank_shot},
    {"pinball", FAMILY_RICOCHET, "Shots bounce or leap two more times.",
     "The gun is slower.", "ricochet", .fit = {.reload = 1.35, .range = 1.5, .bounces = 2}},
    {"seeker", FAMILY_RICOCHET, "Shots curve towards the nearest enemy.",
     "They are slower, and weaker.", .with = "triple, nova",
     .fit = {.damage = 0.85, .shot_speed = 0.85}, .when = ON_LAUNCH, .react = seeker},
    {"shrapnel", FAMILY_RICOCHET, "Whatever you destroy bursts into shots like your own.",
     .after = "seeker", .with = "ricochet, railgun", .when = ON_KILL, .react = shrapnel},
    {"mirror hull", FAMILY_RICOCHET, "While your special is ready, a shot that hits flies back.",
     "That spends the special.", "seeker", "nova, flywheel", .when = ON_HARM, .react = mirror_hull},
    {"prism", FAMILY_RICOCHET, "A shot splits in two at its first bounce or leap.",
     .with = "ricochet, bank shot", .crown = true, .when = ON_BOUNCE, .react = prism},

    {"ram", FAMILY_RAMMER, "At speed, you smash what you fly into, and are not hurt.",
     "Each ram slows you.", .with = "flail", .opens = true, .fit = {.thrust = 1.3},
     .when = ON_HARM, .react = ram},
    {"afterburner", FAMILY_RAMMER, "At speed, you leave a trail of fire that stops shots.",
     .after = "ram", .with = "gravity well", .when = ON_TICK, .every = 30, .react = afterburner},
    {"shockwave", FAMILY_RAMMER, "Each ram sets off a wide blast that stops shots and attacks.",
     .after = "ram", .with = "heavy charge", .when = ON_HARM, .react = shockwave},
    {"flail", FAMILY_RAMMER, "A ball swings on a tether. The faster it goes, the harder it hits.",
     .with = "gravity well", .when = ON_WAVE, .react = flail},
    {"plating", FAMILY_RAMMER, "The hull gains two points.",
     "The gun is slower.", "flail", "fury", .fit = {.reload = 1.15},
     .when = ON_TAKE, .react = plating},
    {"flywheel", FAMILY_RAMMER, "Rush at a wall or an edge to loose a bolt at an enemy.",
     .after = "flail", .with = "ram", .when = ON_EDGE, .react = flywheel},
    {"juggernaut", FAMILY_RAMMER, "Rams hit far harder, and ramming an enemy readies your special.",
     .with = "ram", .crown = true, .when = ON_HARM, .react = juggernaut},

    {"mine layer", FAMILY_MINER, "The ship keeps throwing mines out behind it.",
     .with = "gravity well", .opens = true, .when = ON_TICK, .every = 310, .react = mine_layer},
    {"magnet mines", FAMILY_MINER, "Your mines crawl towards enemies.",
     .after = "mine layer", .when = ON_DEVICE, .react = magnet_mines},
    {"heavy charge", FAMILY_MINER, "All your blasts are wider and harder.",
     "The gun is slower.", "mine layer", "flak, volatile, collapse, tides",
     .fit = {.reload = 1.25}, .when = ON_DEVICE, .react = heavy_charge},
    {"flak", FAMILY_MINER, "A shot that hits an enemy bursts.",
     "The gun is slower.", .with = "triple, wingman", .fit = {.reload = 1.42},
     .when = ON_HIT, .react = flak},
    {"volatile", FAMILY_MINER, "Whatever you destroy blows up, and that can spread.",
     .after = "flak", .with = "gravity well", .when = ON_KILL, .react = volatile_wrecks},
    {"concussion", FAMILY_MINER, "Your blasts wipe out enemy shots.",
     .after = "flak", .with = "mine layer, collapse, tides",
     .when = ON_DEVICE, .react = concussion},
    {"cluster mines", FAMILY_MINER, "Three more blasts follow each of your mines.",
     .with = "mine layer, heavy charge", .crown = true, .when = ON_EXPIRE, .react = cluster_mines},

    {"wingman", FAMILY_DRONES, "A drone flies beside you, and fires at what is near.",
     .opens = true, .when = ON_WAVE, .react = wingman},
    {"squadron", FAMILY_DRONES, "Two more drones fly with you.",
     "Your own shots are weaker.", "wingman", .fit = {.damage = 0.7},
     .when = ON_WAVE, .react = squadron},
    {"point defence", FAMILY_DRONES, "Drones and turrets stop the shots that pass them.",
     .after = "wingman", .with = "squadron, turret", .when = ON_DEVICE, .react = point_defence},
    {"satellite", FAMILY_DRONES, "A satellite circles you. It stops shots, and hits what it meets.",
     .with = "ram", .when = ON_WAVE, .react = satellite},
    {"constellation", FAMILY_DRONES, "Two more satellites circle you.",
     .after = "satellite", .when = ON_WAVE, .react = constellation},
    {"turret", FAMILY_DRONES, "Your special leaves a turret, which fires quickly for 12 s.",
     .after = "satellite", .with = "nova, flywheel", .when = ON_SPECIAL, .react = turret},
    {"hive mind", FAMILY_DRONES, "Drones, turrets and satellites hit harder; their shots seek.",
     .with = "wingman, satellite", .crown = true, .when = ON_DEVICE, .react = hive_mind},

    {"gravity well", FAMILY_GRAVITY, "The ship keeps throwing wells, which trap and grind.",
     .with = "flak, railgun", .opens = true, .when = ON_TICK, .every = 400, .react = gravity_well},
    {"event horizon", FAMILY_GRAVITY, "Wells last longer, swallow shots, and cut attacks short.",
     .after = "gravity well", .when = ON_DEVICE, .react = event_horizon},
    {"collapse", FAMILY_GRAVITY, "Each of your wells ends in a blast.",
     .after = "gravity well", .when = ON_EXPIRE, .react = collapse},
    {"lens", FAMILY_GRAVITY, "Shots hit twice as hard inside your wells.",
     .after = "gravity well", .with = "railgun, wingman, gatling", .when = ON_HIT, .react = lens},
    {"deflector", FAMILY_GRAVITY, "Most enemy shots curve past you, and fly back as yours.",
     .when = ON_TICK, .every = 4, .react = deflector},
    {"tides", FAMILY_GRAVITY, "An enemy that comes near you is crushed, again and again.",
     .after = "deflector", .with = "ram, point blank",
     .when = ON_TICK, .every = 150, .react = tides},
    {"black hole", FAMILY_GRAVITY, "Your wells are far wider, and grind twice as hard.",
     "The engine is weaker.", .with = "gravity well, collapse", .crown = true,
     .fit = {.thrust = 0.85}, .when = ON_DEVICE, .react = black_hole},

    {"triple", FAMILY_STORM, "The gun fires a fan of three.",
     "Each shot is weaker.", .opens = true, .fit = {.damage = 0.66, .side_shots = 1}},
    {"tail gun", FAMILY_STORM, "As you fire, a heavier gun aims at an enemy that is not ahead.",
     .after = "triple", .with = "gatling", .when = ON_SHOT, .react = tail_gun},
    {"point blank", FAMILY_STORM, "Shots hit twice as hard up close.",
     "They fly half as far.", "triple", .fit = {.range = 0.5},
     .when = ON_HIT, .react = point_blank},
    {"gatling", FAMILY_STORM, "The gun fires much faster.",
     "It kicks the ship backwards.", .with = "triple, flak", .fit = {.reload = 0.66},
     .when = ON_SHOT, .react = gatling},
    {"nova", FAMILY_STORM, "Your special is quicker, and fires a heavy shot at each enemy.",
     .after = "gatling", .fit = {.recharge = 0.7}, .when = ON_SPECIAL, .react = nova},
    {"fury", FAMILY_STORM, "The more hull you have lost, the harder you hit.",
     .after = "gatling", .when = ON_HIT, .react = fury},
    {"lightning", FAMILY_STORM, "Every fourth shot, lightning strikes each enemy near you.",
     .with = "gatling, point blank", .crown = true,
     .when = ON_SHOT, .every = 4, .react = lightning},
    {0},
};
// clang-format on

const int UPGRADE_COUNT = COUNT_OF(UPGRADES) - 1;

static_assert(COUNT_OF(UPGRADES) <= MAX_UPGRADES, "an UpgradeSet has a bit for each row");

/* The ships. */

/* Returns how good a place is to land in. A gap from something that stays put counts for more. */
static double room_at(const Asteroids *field, Vec place)
{
    double room = 3 * asteroids_clearance(field, place);
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        room = lesser(room, 2 * (vec_distance(place, rock->body.pos) - rock->radius));
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        room = lesser(room, vec_distance(place, enemy->body.pos) - enemy_radius(enemy) -
                                enemy_type(enemy)->sense_range / 2);
    for (const Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++)
        if (shot->hostile) /* its path for the next two seconds */
            room = lesser(room, 2 * collide_path_distance(
                                        shot->body.pos, vec_step(shot->body.pos, shot->body.vel, 2),
                                        &place, 1));
    for (const Device *device = field->devices; device < field->devices + field->device_count;
         device++) {
        const Vec end = vec_add(device->body.pos, device->along);
        if (device->owner == NO_SEAT)
            room = lesser(room, 3 * (collide_path_distance(device->body.pos, end, &place, 1) -
                                     device->radius));
    }
    return room;
}

static void blink(Trigger *trigger)
{
    const Vec from = trigger->ship->body.pos;
    Vec best = from;
    double most = -INFINITY;
    for (int degrees = 0; degrees < 360; degrees += 45) {
        const Vec place = vec_step(from, angle_direction(trigger->ship->heading + degrees), 0.22);
        const double room = room_at(trigger->field, place);
        if (room > most && asteroids_clearance(trigger->field, place) >
                               asteroids_rulebook(trigger->field)->ship_radius) {
            most = room;
            best = place;
        }
    }
    trigger->ship->body = (Body){best};
    shield_for(trigger->ship, 80);
}

static void flash(Trigger *trigger)
{
    const int ticks = 220;
    Asteroids *field = trigger->field;
    field->freeze_ticks = int_max(field->freeze_ticks, ticks);
    for (int i = 0; i < field->enemy_count; i++)
        field->enemies[i].stun_ticks = ticks;
    for (int i = 0; i < field->bullet_count; i++)
        if (field->bullets[i].hostile)
            field->bullets[i].body.vel = vec(0, 0);
}

static void charge(Trigger *trigger)
{
    const int ticks = 110;
    Ship *ship = trigger->ship;
    ship->body.vel = vec_scale(nose_of(ship), asteroids_rulebook(trigger->field)->max_speed);
    shield_for(ship, ticks + 30);
    add(trigger, (Device){DEVICE_BOW, .body = {ship->body.pos}, .radius = 0.055, .damage = 35,
                          .ticks = ticks, .stops_shots = true});
}

static void pulse(Trigger *trigger)
{
    add_sweeping_blast(trigger, 0.27, 40);
    shield_for(trigger->ship, 130);
}

static void escort(Trigger *trigger)
{
    add_drone(trigger, 270);
    add_drone(trigger, 150);
}

/* After the hull, a fit gives the damage, reload, shot speed, range, thrust and recharge. */
const ShipType SHIP_TYPES[] = {
    {"wren",
     "An all-rounder. Its special blinks it to the safest place nearby.",
     "blink",
     6,
     {10, 32, 0.9, 1.2, 1.2, 800},
     blink},
    {"heron",
     "Frail, with a slow gun that pierces. Its special stuns everything for 2 s.",
     "flash",
     5,
     {20, 60, 1.3, 1.5, 1.1, 1100, .pierce = 1},
     flash,
     .feat = {"Beat a boss.", .bosses = 1}},
    {"ox",
     "Tough, with a shotgun of short range. Its special is a charge that nothing stops.",
     "charge",
     7,
     {8, 48, 0.9, 0.45, 1.3, 800, .side_shots = 1},
     charge,
     .feat = {"Reach the fourth sector.", .sector = 4}},
    {"moth",
     "A weak gun, and two drones. Its special is a pulse that clears the space round it.",
     "pulse",
     5,
     {8, 34, 0.9, 1.0, 1.2, 750},
     pulse,
     escort,
     .feat = {"Take a crown, the last upgrade of a family.", .crown = true}},
    {0},
};

/* How the tables are used. */

int upgrade_find(const char *name)
{
    for (int i = 0; i < UPGRADE_COUNT; i++)
        if (strcmp(UPGRADES[i].name, name) == 0)
            return i;
    return -1;
}

int upgrades_in_family(UpgradeSet upgrades, Family family)
{
    int count = 0;
    for (int i = 0; i < UPGRADE_COUNT; i++)
        count += (upgrades & upgrade_bit(i)) && UPGRADES[i].family == family;
    return count;
}

/* Removes the first upgrade from a set, and returns its row. Returns NULL if there is none. */
static const Upgrade *take_first(UpgradeSet *upgrades)
{
    const int first = *upgrades ? __builtin_ctzll(*upgrades) : UPGRADE_COUNT;
    *upgrades &= *upgrades - 1;
    return first < UPGRADE_COUNT ? &UPGRADES[first] : NULL;
}

double upgrades_focus(UpgradeSet upgrades)
{
    int held[FAMILY_COUNT] = {0};
    int pairs = 0;
    for (const Upgrade *upgrade = take_first(&upgrades); upgrade; upgrade = take_first(&upgrades))
        pairs += held[upgrade->family]++;
    return 1 + pairs * KIN_PERCENT / 100.0;
}

static double times(double value, double factor)
{
    return factor > 0 ? value * factor : value;
}

Fit upgrades_fit(const Asteroids *field, int seat)
{
    Fit fit = SHIP_TYPES[field->voyage.ship_type].fit;
    UpgradeSet left = field->ships[seat].upgrades;
    for (const Upgrade *upgrade = take_first(&left); upgrade; upgrade = take_first(&left)) {
        const Fit *change = &upgrade->fit;
        fit = (Fit){times(fit.damage, change->damage),
                    times(fit.reload, change->reload),
                    times(fit.shot_speed, change->shot_speed),
                    times(fit.range, change->range),
                    times(fit.thrust, change->thrust),
                    times(fit.recharge, change->recharge),
                    fit.side_shots + change->side_shots,
                    fit.pierce + change->pierce,
                    fit.bounces + change->bounces};
    }
    return fit;
}

void upgrades_call(Occasion occasion, Trigger *trigger)
{
    const Ship *ship = trigger->ship;
    const int count = occasion == ON_SHOT ? ship->shots_fired : trigger->field->voyage.flown_ticks;
    UpgradeSet left = ship->upgrades;
    for (const Upgrade *upgrade = take_first(&left); upgrade; upgrade = take_first(&left))
        if (upgrade->when == occasion && (upgrade->every == 0 || count % upgrade->every == 0))
            upgrade->react(trigger);
}

static Trigger trigger_for(Asteroids *field, int seat)
{
    return (Trigger){field, seat, &field->ships[seat], field->ships[seat].body.pos};
}

void upgrades_take(Asteroids *field, int seat, int upgrade)
{
    Trigger trigger = trigger_for(field, seat);
    trigger.ship->upgrades |= upgrade_bit(upgrade);
    if (UPGRADES[upgrade].when == ON_TAKE)
        UPGRADES[upgrade].react(&trigger);
}

void upgrades_begin_wave(Asteroids *field, int seat)
{
    const ShipType *type = &SHIP_TYPES[field->voyage.ship_type];
    Trigger trigger = trigger_for(field, seat);
    if (type->begin_wave)
        type->begin_wave(&trigger);
    upgrades_react(ON_WAVE, &trigger);
}

void upgrades_fire(Asteroids *field, int seat)
{
    const Fit fit = upgrades_fit(field, seat);
    Trigger trigger = trigger_for(field, seat);
    Ship *ship = trigger.ship;
    Bullet shot = new_shot(&trigger, ship->body.pos, nose_of(ship));
    const int sides = fit.side_shots + (ship->triple_ticks > 0);
    ship->reload_ticks = (int)fit.reload;
    asteroids_increment(&ship->shots_fired);
    trigger.shot = &shot;
    upgrades_react(ON_SHOT, &trigger);
    launch(&trigger, shot);
    for (int side = 1; side <= sides; side++) {
        launch(&trigger, turned(shot, side * SIDE_SHOT_DEGREES));
        launch(&trigger, turned(shot, -side * SIDE_SHOT_DEGREES));
    }
}

void upgrades_make_special_move(Asteroids *field, int seat)
{
    Trigger trigger = trigger_for(field, seat);
    trigger.ship->heat_ticks = (int)upgrades_fit(field, seat).recharge;
    SHIP_TYPES[field->voyage.ship_type].make_special_move(&trigger);
    upgrades_react(ON_SPECIAL, &trigger);
}

void upgrades_add_device(Asteroids *field, int seat, Device device)
{
    device.owner = seat;
    device.source = NO_ID;
    upgrades_react(ON_DEVICE, &(Trigger){field, seat, .device = &device});
    asteroids_add_device(field, device);
}
