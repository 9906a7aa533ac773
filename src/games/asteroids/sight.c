#include "games/asteroids/sight.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"

#define SHOT_SECONDS 1.5 /* how far ahead a hostile shot's path is followed */
/* The share of a target's radius to aim within: a shot nearer the rim may miss if the target
 * turns. */
#define SURE_SHARE 0.7

/* A distant player must wait to see each turn before firing, which no picture can hide. So in a
 * picture that is drawn ahead, the sight looks up to this much further: about a person's reaction
 * time. Shots and the aim assist are as they always are. */
enum { EARLY_SIGHT_TICKS = 20 };

/* Describes a hostile shot. It is worth shooting down only if the rules allow that and the shot
 * would hit the ship. */
static Hazard see_shot(const Asteroids *field, Body ship, Body shot)
{
    Hazard hazard = {asteroids_offset(field, ship.pos, shot.pos), shot.vel};
    if (asteroids_rulebook(field)->extras && !asteroids_is_voyage(field)) {
        hazard.radius = SHOOT_DOWN_REACH / 2;
        hazard.shootable = sight_gap(field, &hazard, ship.vel, SHOT_SECONDS) < 0;
    }
    return hazard;
}

/* An enemy of the earlier rules takes no harm while it flees. */
static bool is_worth_hitting(const Enemy *enemy)
{
    if (enemy_type(enemy)->rank != RANK_EARLIER)
        return enemy->arriving_ticks == 0;
    return enemy->mode != ENEMY_FLEEING && enemy->flee_ticks == 0;
}

int sight_list_hazards(const Asteroids *field, int seat, Hazard hazards[MAX_HAZARDS])
{
    const Vec eye = field->ships[seat].body.pos;
    int count = 0;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        hazards[count++] = (Hazard){
            asteroids_offset(field, eye, rock->body.pos), rocks_body(field, rock).vel, rock->radius,
            rock->fuse_ticks == 0 && rock->arriving_ticks == 0, rock->kind == ROCK_EXPLOSIVE};
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        hazards[count++] =
            (Hazard){asteroids_offset(field, eye, enemy->body.pos), enemy_body(enemy).vel,
                     enemy_radius(enemy), is_worth_hitting(enemy)};
    for (const Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++)
        if (shot->hostile)
            hazards[count++] = see_shot(field, field->ships[seat].body, shot->body);
    return count;
}

double sight_gap(const Asteroids *field, const Hazard *hazard, Vec vel, double seconds)
{
    const Vec path = vec_scale(vec_sub(vel, hazard->vel), seconds);
    return collide_path_distance(vec(0, 0), path, &hazard->offset, 1) - hazard->radius -
           asteroids_rulebook(field)->ship_radius;
}

static bool lead(const Asteroids *field, Vec eye, const Fit *gun, const Hazard *hazard, Vec *aim)
{
    /* Bullets do not wrap. With `extras` they are fast enough to send the long way, across more
     * than half of the field. */
    const Vec offset = asteroids_rulebook(field)->extras
                           ? vec_sub(asteroids_confine(field, vec_add(eye, hazard->offset)), eye)
                           : hazard->offset;
    *aim = offset;
    for (int i = 0; i < 3 && !vec_is_zero(hazard->vel); i++)
        *aim = vec_step(offset, hazard->vel, vec_length(*aim) / gun->shot_speed);
    return collide_wall_distance(vec_add(eye, *aim)) > 0;
}

/* Whether a shot can get to the hazard's rim: it has the range, and no obstacle is in its way. */
static bool can_reach(const Asteroids *field, Vec eye, const Fit *gun, const Hazard *hazard,
                      Vec aim)
{
    const double distance = vec_length(aim) - hazard->radius;
    return distance <= gun->range &&
           (field->sector.obstacle_count == 0 ||
            vec_length(asteroids_ray(field, eye, vec_unit(aim))) >= distance);
}

bool sight_lead(const Asteroids *field, int seat, const Hazard *hazard, Vec *aim)
{
    const Vec eye = field->ships[seat].body.pos;
    const Fit gun = ship_fit(field, seat);
    return lead(field, eye, &gun, hazard, aim) && can_reach(field, eye, &gun, hazard, *aim);
}

static double sine_per_tick(const Asteroids *field)
{
    return angle_direction(asteroids_rulebook(field)->turn_rate * TICK_SECONDS).y;
}

bool sight_lock(const Asteroids *field, int seat, AimLock *lock)
{
    const Vec nose = angle_direction(field->ships[seat].heading);
    const Vec eye = field->ships[seat].body.pos;
    const Fit gun = ship_fit(field, seat);
    const double slack = sine_per_tick(field);
    Hazard hazards[MAX_HAZARDS];
    const int count = sight_list_hazards(field, seat, hazards);
    const double early = int_min(field->ticks_ahead, EARLY_SIGHT_TICKS) * TICK_SECONDS;
    double nearest = INFINITY;
    for (Hazard *hazard = hazards; hazard < hazards + count; hazard++) {
        Vec aim;
        hazard->offset = vec_step(hazard->offset, hazard->vel, early);
        if ((asteroids_is_voyage(field) && !hazard->shootable) ||
            !lead(field, eye, &gun, hazard, &aim))
            continue;
        const double ahead = vec_dot(nose, aim);
        if (ahead > 0 && ahead - hazard->radius < nearest &&
            fabs(vec_cross(nose, aim)) < SURE_SHARE * hazard->radius + slack * ahead &&
            can_reach(field, eye, &gun, hazard, aim)) {
            nearest = ahead - hazard->radius;
            *lock = (AimLock){*hazard, aim};
        }
    }
    return nearest < INFINITY;
}

double sight_turn(const Asteroids *field, int seat, Vec direction)
{
    const Vec nose = angle_direction(field->ships[seat].heading);
    const double sine = vec_cross(nose, vec_unit(direction));
    if (vec_dot(nose, direction) > 0)
        return clamp(sine / sine_per_tick(field), -1, 1);
    return sine >= 0 ? 1 : -1;
}
