#include "games/asteroids/sight.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/torus.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rulebook.h"

#define SHOT_SECONDS 1.5 /* for which a hostile shot is followed ahead */
#define SURE_SHARE 0.7   /* of a radius: a shot nearer the rim may miss a target that turns */

/* Where it can be shot down, that is worth doing only if it is coming for the ship. */
static Object see_shot(const Asteroids *field, Body ship, Body shot)
{
    Object object = {torus_offset(ship.pos, shot.pos), shot.vel};
    if (asteroids_rulebook(field)->extras) {
        object.radius = PARRY_REACH / 2;
        object.shootable = sight_gap(field, &object, ship.vel, SHOT_SECONDS) < 0;
    }
    return object;
}

int sight_survey(const Asteroids *field, int seat, Object objects[SIGHT_MAX_OBJECTS])
{
    const Vec eye = field->ships[seat].body.pos;
    int count = 0;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        objects[count++] =
            (Object){torus_offset(eye, rock->body.pos), rocks_body(field, rock).vel, rock->radius,
                     rock->fuse_ticks == 0, rock->kind == ROCK_EXPLOSIVE};
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        objects[count++] =
            (Object){torus_offset(eye, enemy->body.pos), enemy->body.vel, enemy_radius(enemy),
                     enemy->mode != ENEMY_FLEEING && enemy->flee_ticks == 0};
    for (const Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++)
        if (shot->hostile)
            objects[count++] = see_shot(field, field->ships[seat].body, shot->body);
    return count;
}

double sight_gap(const Asteroids *field, const Object *object, Vec vel, double seconds)
{
    const Vec path = vec_scale(vec_sub(vel, object->vel), seconds);
    return collide_path_distance(vec(0, 0), path, &object->offset, 1) - object->radius -
           asteroids_rulebook(field)->ship_radius;
}

bool sight_lead(const Asteroids *field, int seat, const Object *object, Vec *aim)
{
    const Rulebook *book = asteroids_rulebook(field);
    const Vec eye = field->ships[seat].body.pos;
    /* A slow bullet is not worth sending the long way, across more than half of the field. */
    const Vec offset =
        book->extras ? vec_sub(torus_wrap(vec_add(eye, object->offset)), eye) : object->offset;
    *aim = offset;
    for (int i = 0; i < 3; i++)
        *aim = vec_step(offset, object->vel, vec_length(*aim) / book->bullet_speed);
    return collide_wall_distance(vec_add(eye, *aim)) > 0;
}

static double sine_per_tick(const Asteroids *field)
{
    return angle_direction(asteroids_rulebook(field)->turn_rate * TICK_SECONDS).y;
}

bool sight_lock(const Asteroids *field, int seat, Lock *lock)
{
    const Vec nose = angle_direction(field->ships[seat].heading);
    const double slack = sine_per_tick(field);
    Object objects[SIGHT_MAX_OBJECTS];
    const int count = sight_survey(field, seat, objects);
    double nearest = INFINITY;
    for (const Object *object = objects; object < objects + count; object++) {
        Vec aim;
        if (!sight_lead(field, seat, object, &aim))
            continue;
        const double ahead = vec_dot(nose, aim);
        if (ahead > 0 && ahead - object->radius < nearest &&
            fabs(vec_cross(nose, aim)) < SURE_SHARE * object->radius + slack * ahead) {
            nearest = ahead - object->radius;
            *lock = (Lock){*object, aim};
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
