#include "games/asteroids/earlier/saucers.h"

#include "engine/angle.h"

/* The sentry. */

enum { SENTRY_WARNING_TICKS = 70 };

/* A new sentry's distance from the ships: well outside its sensing range. */
#define SENTRY_ENTRY_DISTANCE 0.42

Enemy sentry_new(Asteroids *field)
{
    const Vec pos = asteroids_spot_far_from_ships(field, SENTRY_ENTRY_DISTANCE);
    const Vec vel = vec_scale(rng_direction(&field->rng), ENEMY_SPEED);
    return (Enemy){.body = {pos, vel}, .kind = ENEMY_SENTRY};
}

static void choose_sentry_mode(Enemy *sentry, bool senses, int warning_ticks)
{
    if (sentry->flee_ticks > 0) {
        sentry->flee_ticks--;
        sentry->mode = ENEMY_FLEEING;
        return;
    }
    /* Gives the player time to react to the first shot. */
    if (senses && sentry->mode != ENEMY_FOLLOWING)
        sentry->reload_ticks = warning_ticks;
    sentry->mode = senses ? ENEMY_FOLLOWING : ENEMY_DRIFTING;
}

void sentry_follow(Asteroids *field, Enemy *sentry, const SentryHabit *habit)
{
    const int seat = asteroids_nearest_ship(field, sentry->body.pos);
    const Vec offset = seat == NO_SEAT
                           ? vec(0, 0)
                           : asteroids_offset(field, sentry->body.pos, field->ships[seat].body.pos);
    const Vec towards = vec_unit(offset);
    const bool senses = seat != NO_SEAT && vec_length(offset) <= SENTRY_RANGE;
    Bullet shot = habit->shot;
    shot.body = (Body){sentry->body.pos, vec_scale(towards, habit->shot_speed)};
    choose_sentry_mode(sentry, senses, habit->warning_ticks);
    /* Out of range the sentry keeps its course. Otherwise a fleeing sentry would dither at the far
     * side of the field. */
    if (senses && !vec_is_zero(towards))
        sentry->body.vel =
            vec_scale(towards, sentry->mode == ENEMY_FLEEING ? -habit->speed : habit->speed);
    sentry->reload_ticks -= sentry->reload_ticks > 0;
    if (sentry->mode == ENEMY_FOLLOWING && sentry->reload_ticks == 0 &&
        asteroids_add_bullet(field, shot))
        sentry->reload_ticks = habit->reload_ticks;
}

void sentry_act(Asteroids *field, Enemy *sentry)
{
    static const SentryHabit habit = {
        ENEMY_SPEED, BULLET_SPEED, SENTRY_WARNING_TICKS, ENEMY_RELOAD_TICKS, {.hostile = true}};
    sentry_follow(field, sentry, &habit);
}

void sentry_flee(Asteroids *field, Enemy *sentry, int seat)
{
    const Vec away =
        vec_unit(asteroids_offset(field, field->ships[seat].body.pos, sentry->body.pos));
    sentry->mode = ENEMY_FLEEING;
    sentry->flee_ticks = ENEMY_FLEE_TICKS;
    if (!vec_is_zero(away))
        sentry->body.vel = vec_scale(away, ENEMY_SPEED);
}

/* One burst of fire counts as one hit, so that the sentry always gets the chance to flee. */
void sentry_struck(Asteroids *field, Enemy *sentry, int seat)
{
    if (sentry->mode != ENEMY_FLEEING)
        sentry->hits = int_min(sentry->hits + 1, ENEMY_ARMOUR);
    sentry_flee(field, sentry, seat);
}

/* Saucers and the mothership. */

enum {
    SAUCER_WARNING_TICKS = 60, /* how long the `!` shows before a shot */
    SAUCER_RELOAD_TICKS = 200,
    MOTHERSHIP_RELOAD_TICKS = 280,
    DASH_TICKS = 250,  /* how long the mothership is shielded after every HITS_PER_DASH hits */
    ARRIVAL_TRIES = 6, /* random places on the edge, of which the farthest from the ships is used */
    BEST_AIM_SCORE = 80000, /* the score at which the saucers' aim stops improving */
};

#define SAUCER_SPEED 0.11
#define MOTHERSHIP_SPEED 0.035
#define DASH_SPEED 0.15
/* A saucer's distance from the ship: a shot from there leaves time to react. */
#define CIRCLE_RADIUS 0.3
#define SHOT_SPEED 0.36
#define MAX_AIM_ERROR 22.0 /* the error of aim at a score of 0, in degrees to either side */
#define MIN_AIM_ERROR 2.0
#define FAN_DEGREES 24.0 /* between the shots of a fan: a ship fits through, unless it is close */
#define EDGE_MARGIN 0.06 /* a circling saucer turns back this near to an edge */

Enemy saucer_new(const Asteroids *field, int kind, Body body)
{
    const int wait = SAUCER_FIRST_RELOAD_TICKS + field->enemy_count * SAUCER_STAGGER_TICKS;
    return (Enemy){body, .reload_ticks = wait, .kind = kind};
}

static double distance_to_ships(const Asteroids *field, Vec spot)
{
    double least = INFINITY;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        least = lesser(least, vec_length(torus_offset(spot, field->ships[seat].body.pos)));
    return least;
}

Enemy saucer_arriving(Asteroids *field, int kind)
{
    Vec best = {0};
    for (int i = 0; i < ARRIVAL_TRIES; i++) {
        const double along = rng_between(&field->rng, 0.15, 0.85);
        const Vec spot = i % 2 ? vec(0, along) : vec(along, 0);
        if (i == 0 || distance_to_ships(field, spot) > distance_to_ships(field, best))
            best = spot;
    }
    const Vec inwards = vec_unit(vec_sub(vec(0.5, 0.5), best));
    const double speed = kind == ENEMY_MOTHERSHIP ? MOTHERSHIP_SPEED : SAUCER_SPEED;
    return saucer_new(field, kind, (Body){best, vec_scale(inwards, speed)});
}

/* Returns the nearest ship on the field, or NULL. Distances do not wrap, because shots never cross
 * an edge. */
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

/* Returns the unit direction of a shot. As the score grows, saucers scatter their shots less and
 * allow more for the ship's motion. */
static Vec take_aim(Asteroids *field, Vec from, Body target)
{
    const double skill = lesser((double)field->score / BEST_AIM_SCORE, 1);
    const double error = MAX_AIM_ERROR + (MIN_AIM_ERROR - MAX_AIM_ERROR) * skill;
    const double seconds = vec_distance(from, target.pos) / SHOT_SPEED;
    const Vec aim = vec_sub(vec_step(target.pos, target.vel, skill * seconds), from);
    return vec_rotate(vec_unit(aim), angle_direction(rng_between(&field->rng, -error, error)));
}

/* Once the enemy has reloaded, fires one shot at the target and `sides` more on either side. */
static void attack(Asteroids *field, Enemy *enemy, const Ship *target, int sides, int reload_ticks)
{
    if (target)
        enemy->reload_ticks -= enemy->reload_ticks > 0;
    else /* a ship that comes back gets the full warning too */
        enemy->reload_ticks = int_max(enemy->reload_ticks, SAUCER_WARNING_TICKS + 1);
    if (target && enemy->reload_ticks == 0) {
        const Vec aim = take_aim(field, enemy->body.pos, target->body);
        for (int side = -sides; side <= sides; side++) {
            const Vec direction = vec_rotate(aim, angle_direction(side * FAN_DEGREES));
            asteroids_add_bullet(
                field, (Bullet){{enemy->body.pos, vec_scale(direction, SHOT_SPEED)}, true});
        }
        enemy->reload_ticks = reload_ticks;
    }
    enemy->mode = enemy->reload_ticks <= SAUCER_WARNING_TICKS ? ENEMY_FOLLOWING : ENEMY_DRIFTING;
}

/* Returns the direction that takes a saucer round `centre`, the way that it is already going. At
 * the edge of the field the saucer turns back. */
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

void saucer_act(Asteroids *field, Enemy *saucer)
{
    const Ship *target = nearest_ship(field, saucer->body.pos);
    if (target)
        saucer->body.vel =
            vec_scale(circling_direction(saucer->body, target->body.pos), SAUCER_SPEED);
    attack(field, saucer, target, 0, SAUCER_RELOAD_TICKS);
}

/* An angry mothership fires wider fans, and fires more often. */
void mothership_act(Asteroids *field, Enemy *mothership)
{
    const bool angry = 2 * mothership->hits >= saucer_armour(field, mothership);
    if (mothership->flee_ticks > 0 && --mothership->flee_ticks == 0)
        mothership->body.vel = vec_limit(mothership->body.vel, MOTHERSHIP_SPEED);
    attack(field, mothership, nearest_ship(field, mothership->body.pos), angry ? 2 : 1,
           angry ? SAUCER_RELOAD_TICKS : MOTHERSHIP_RELOAD_TICKS);
}

/* Raises the mothership's shield for a while, and sends the mothership across the line of fire. */
static void start_dash(Enemy *mothership, Vec attacker)
{
    const Vec across = vec_left(vec_unit(vec_sub(attacker, mothership->body.pos)));
    const Vec inwards = vec_sub(vec(0.5, 0.5), mothership->body.pos);
    mothership->flee_ticks = DASH_TICKS;
    mothership->body.vel =
        vec_scale(across, vec_dot(across, inwards) >= 0 ? DASH_SPEED : -DASH_SPEED);
}

enum {
    SAUCER_ARMOUR = 1,
    MOTHERSHIP_MIN_ARMOUR = 16,
    MOTHERSHIP_ARMOUR_STEP = 8, /* the hits that each further mothership adds */
    HITS_PER_DASH = 4,
};

void saucer_struck(Asteroids *field, Enemy *saucer, int seat)
{
    (void)field;
    (void)seat;
    saucer->hits = SAUCER_ARMOUR;
}

/* The mothership dashes off after every few hits, or one volley would be the whole fight. At half
 * its armour it launches a saucer. */
void mothership_struck(Asteroids *field, Enemy *mothership, int seat)
{
    if (mothership->flee_ticks > 0)
        return;
    mothership->hits = int_min(mothership->hits + 1, MOTHERSHIP_MAX_ARMOUR);
    if (mothership->hits % HITS_PER_DASH == 0)
        start_dash(mothership, field->ships[seat].body.pos);
    if (2 * mothership->hits == saucer_armour(field, mothership))
        asteroids_add_enemy(field, saucer_new(field, ENEMY_SAUCER, mothership->body));
}

int saucer_armour(const Asteroids *field, const Enemy *enemy)
{
    const int earlier_motherships = int_clamp(field->wave / WAVES_PER_MOTHERSHIP - 1, 0, 100);
    if (enemy->kind == ENEMY_MOTHERSHIP)
        return int_min(MOTHERSHIP_MIN_ARMOUR + MOTHERSHIP_ARMOUR_STEP * earlier_motherships,
                       MOTHERSHIP_MAX_ARMOUR);
    return enemy->kind == ENEMY_SENTRY ? ENEMY_ARMOUR : SAUCER_ARMOUR;
}
