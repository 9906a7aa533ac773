#include "games/asteroids/saucer.h"

#include "engine/angle.h"
#include "engine/torus.h"

enum {
    WARNING_TICKS = 60,
    RELOAD_TICKS = 200,
    MOTHERSHIP_RELOAD_TICKS = 280,
    DASH_TICKS = 250,
    ARRIVAL_TRIES = 6,
    SHARPEST_SCORE = 80000, /* at which their aim stops improving */
};

#define SAUCER_SPEED 0.11
#define MOTHERSHIP_SPEED 0.035
#define DASH_SPEED 0.15
#define CIRCLE_RADIUS 0.3 /* from there, a shot takes longer to come than a person to react */
#define SHOT_SPEED 0.36
#define WIDEST_ERROR 22.0 /* degrees to either side */
#define MIN_ERROR 2.0
#define FAN_DEGREES 24.0 /* between shots: a ship fits through, unless it is close */
#define EDGE_MARGIN 0.06

Enemy saucer_new(const Asteroids *field, EnemyKind kind, Body body)
{
    const int wait = SAUCER_FIRST_RELOAD_TICKS + field->enemy_count * SAUCER_STAGGER_TICKS;
    return (Enemy){body, .reload_ticks = wait, .kind = kind};
}

static double clearance(const Asteroids *field, Vec spot)
{
    double least = INFINITY;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        least = lesser(least, vec_length(torus_offset(spot, field->ships[seat].body.pos)));
    return least;
}

Enemy saucer_arriving(Asteroids *field, EnemyKind kind)
{
    Vec best = {0};
    for (int i = 0; i < ARRIVAL_TRIES; i++) {
        const double along = rng_between(&field->rng, 0.15, 0.85);
        const Vec spot = i % 2 ? vec(0, along) : vec(along, 0);
        if (i == 0 || clearance(field, spot) > clearance(field, best))
            best = spot;
    }
    const Vec inwards = vec_unit(vec_sub(vec(0.5, 0.5), best));
    const double speed = kind == ENEMY_MOTHERSHIP ? MOTHERSHIP_SPEED : SAUCER_SPEED;
    return saucer_new(field, kind, (Body){best, vec_scale(inwards, speed)});
}

/* As a shot flies, which is never across an edge. NULL if no ship is on the field. */
static const Ship *nearest_ship(const Asteroids *field, Vec from)
{
    const Ship *nearest = NULL;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        const Ship *ship = &field->ships[seat];
        if (asteroids_has_ship(field, seat) &&
            (!nearest ||
             vec_distance(from, ship->body.pos) < vec_distance(from, nearest->body.pos)))
            nearest = ship;
    }
    return nearest;
}

/* As the score grows, they scatter their shots less and allow more for the ship's motion. */
static Vec take_aim(Asteroids *field, Vec from, Body target)
{
    const double skill = lesser((double)field->score / SHARPEST_SCORE, 1);
    const double error = WIDEST_ERROR + (MIN_ERROR - WIDEST_ERROR) * skill;
    const double seconds = vec_distance(from, target.pos) / SHOT_SPEED;
    const Vec aim = vec_sub(vec_step(target.pos, target.vel, skill * seconds), from);
    return vec_rotate(vec_unit(aim), angle_direction(rng_between(&field->rng, -error, error)));
}

/* Fires when it has reloaded: one shot at the target, and `sides` more on either side of it. */
static void attack(Asteroids *field, Enemy *enemy, const Ship *target, int sides, int reload_ticks)
{
    if (target)
        enemy->reload_ticks -= enemy->reload_ticks > 0;
    else /* so that a ship which comes back is warned too */
        enemy->reload_ticks = int_max(enemy->reload_ticks, WARNING_TICKS + 1);
    if (target && enemy->reload_ticks == 0) {
        const Vec aim = take_aim(field, enemy->body.pos, target->body);
        for (int side = -sides; side <= sides; side++) {
            const Vec direction = vec_rotate(aim, angle_direction(side * FAN_DEGREES));
            asteroids_add_bullet(
                field, (Bullet){{enemy->body.pos, vec_scale(direction, SHOT_SPEED)}, true});
        }
        enemy->reload_ticks = reload_ticks;
    }
    enemy->mode = enemy->reload_ticks <= WARNING_TICKS ? ENEMY_FOLLOWING : ENEMY_DRIFTING;
}

/* Round the centre, the way that it is going already; and back, if that leads off the field. */
static Vec circling_direction(Body saucer, Vec centre)
{
    const Vec towards = vec_unit(vec_sub(centre, saucer.pos));
    const double too_far = clamp(10 * (vec_distance(centre, saucer.pos) - CIRCLE_RADIUS), -2, 2);
    const Vec outwards = vec_sub(saucer.pos, vec(0.5, 0.5));
    const bool at_edge = greater(fabs(outwards.x), fabs(outwards.y)) > 0.5 - EDGE_MARGIN;
    const Vec wish = at_edge ? vec_scale(outwards, -1) : saucer.vel;
    const double side = vec_dot(wish, vec_left(towards)) >= 0 ? 1 : -1;
    return vec_unit(vec_step(vec_scale(vec_left(towards), side), towards, too_far));
}

void saucer_steer(Asteroids *field, Enemy *saucer)
{
    const Ship *target = nearest_ship(field, saucer->body.pos);
    if (target)
        saucer->body.vel =
            vec_scale(circling_direction(saucer->body, target->body.pos), SAUCER_SPEED);
    attack(field, saucer, target, 0, RELOAD_TICKS);
}

void saucer_steer_mothership(Asteroids *field, Enemy *mothership, bool angry)
{
    if (mothership->flee_ticks > 0 && --mothership->flee_ticks == 0)
        mothership->body.vel = vec_limit(mothership->body.vel, MOTHERSHIP_SPEED);
    attack(field, mothership, nearest_ship(field, mothership->body.pos), angry ? 2 : 1,
           angry ? RELOAD_TICKS : MOTHERSHIP_RELOAD_TICKS);
}

void saucer_dash(Enemy *mothership, Vec attacker)
{
    const Vec across = vec_left(vec_unit(vec_sub(attacker, mothership->body.pos)));
    const Vec inwards = vec_sub(vec(0.5, 0.5), mothership->body.pos);
    mothership->flee_ticks = DASH_TICKS;
    mothership->body.vel =
        vec_scale(across, vec_dot(across, inwards) >= 0 ? DASH_SPEED : -DASH_SPEED);
}
