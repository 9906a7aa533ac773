#include "games/asteroids/state.h"

#include "engine/collide.h"

const char *const ENEMY_MODE_NAMES[] = {"drifting", "following", "fleeing", "warning",
                                        "striking", "dazed",     NULL};
const char *const ROCK_SIZE_NAMES[] = {"small", "medium", "large", NULL};
const char *const ROCK_KIND_NAMES[] = {"stone", "iron", "explosive", "gold", NULL};
const char *const PICKUP_NAMES[] = {"shield", "triple", "freeze", "salvage", NULL};
const char *const SHIELD_NAMES[] = {"none", "front", "all", NULL};
const char *const STAGE_NAMES[] = {"flying", "cleared", "draft", "route", NULL};
const char *const OBSTACLE_NAMES[] = {"platform", "bumper", "mine", "star", NULL};
const char *const DEVICE_NAMES[DEVICE_KINDS + 1] = {"blast", "beam",  "lane",  "well",
                                                    "mine",  "flame", "bow",   "satellite",
                                                    "flail", "drone", "turret"};

/* The ships of a voyage may not fill a list, or enemies could no longer fire. */
enum { MAX_FRIENDLY_BULLETS = 40, MAX_FRIENDLY_DEVICES = 76, MAX_LASTING_DEVICES = 60 };

enum { MINE_WARNING_TICKS = 150, MINE_DAMAGE = 60 };

#define MINE_BLAST_RADIUS 0.15

/* A star's pull is STAR_PULL / (distance + STAR_SOFTENING). It falls off more slowly than real
 * gravity, so that it is felt everywhere and can be escaped from anywhere. */
#define STAR_PULL 0.009
#define STAR_SOFTENING 0.05

Vec asteroids_confine(const Asteroids *field, Vec point)
{
    return field->sector.walled ? vec(clamp(point.x, 0, 1), clamp(point.y, 0, 1))
                                : torus_wrap(point);
}

Rebound asteroids_move(const Asteroids *field, Body body, double radius, bool may_wrap)
{
    const Sector *sector = &field->sector;
    const Enclosure enclosure = {sector->obstacles, sector->obstacle_count,
                                 sector->walled || !may_wrap};
    Rebound flight = {{vec_step(body.pos, body.vel, TICK_SECONDS), body.vel}, NO_OBSTACLE};
    if (enclosure.walled || enclosure.count > 0)
        flight = rebound_fly(&enclosure, body, radius, TICK_SECONDS);
    flight.body.pos = asteroids_confine(field, flight.body.pos);
    return flight;
}

Vec asteroids_ray(const Asteroids *field, Vec from, Vec direction)
{
    const double longest = ASTEROIDS_BEYOND_REACH;
    const Enclosure enclosure = {field->sector.obstacles, field->sector.obstacle_count, true};
    const Touch touch = rebound_first_touch(&enclosure, (Body){from, direction}, 0, longest);
    return vec_scale(direction, lesser(touch.seconds, longest));
}

Vec asteroids_gravity(const Asteroids *field, Vec place)
{
    Vec pull = {0};
    for (int i = 0; i < field->sector.obstacle_count; i++) {
        const Obstacle *star = &field->sector.obstacles[i];
        if (star->kind != OBSTACLE_STAR)
            continue;
        const Vec offset = vec_sub(star->from, place);
        const double distance = greater(vec_length(offset), star->radius);
        pull = vec_step(pull, offset, STAR_PULL / (distance * (distance + STAR_SOFTENING)));
    }
    return pull;
}

double asteroids_clearance(const Asteroids *field, Vec place)
{
    double least = collide_wall_distance(place);
    for (int i = 0; i < field->sector.obstacle_count; i++)
        least = lesser(least, obstacle_distance(&field->sector.obstacles[i], place));
    return least;
}

Space asteroids_space(const Asteroids *field, Vec mines[MAX_OBSTACLES], double radius,
                      double thrust)
{
    Space space = {mines, 0, SECTOR_MINE_RADIUS, radius, thrust};
    for (int i = 0; i < field->sector.obstacle_count; i++)
        if (field->sector.obstacles[i].kind == OBSTACLE_MINE)
            mines[space.mine_count++] = field->sector.obstacles[i].from;
    return space;
}

int asteroids_new_id(Asteroids *field)
{
    const int id = field->next_id;
    field->next_id = (id + 1) % ASTEROIDS_MAX_COUNT;
    return id;
}

/* Returns the owner's oldest bullet if the owner has no room for another, and otherwise NULL. */
static Bullet *bullet_to_replace(Asteroids *field, int owner)
{
    Bullet *oldest = NULL;
    int owned = 0;
    for (Bullet *it = field->bullets; it < field->bullets + field->bullet_count; it++) {
        if (it->hostile || it->owner != owner)
            continue;
        owned++;
        if (!oldest || it->age > oldest->age)
            oldest = it;
    }
    return owned >= MAX_FRIENDLY_BULLETS / asteroids_ship_count(field) ? oldest : NULL;
}

bool asteroids_add_bullet(Asteroids *field, Bullet bullet)
{
    Bullet *old = asteroids_is_voyage(field) && !bullet.hostile
                      ? bullet_to_replace(field, bullet.owner)
                      : NULL;
    if (vec_is_zero(bullet.body.vel) || (!old && field->bullet_count == MAX_BULLETS))
        return false;
    *(old ? old : &field->bullets[field->bullet_count++]) = bullet;
    return true;
}

void asteroids_add_enemy(Asteroids *field, Enemy enemy)
{
    if (field->enemy_count < int_min(asteroids_rulebook(field)->max_enemies, MAX_ENEMIES))
        field->enemies[field->enemy_count++] = enemy;
}

/* Blasts and beams soon go, so only the devices that last are shared out among the ships. */
static bool has_room_for_device(const Asteroids *field, const Device *device)
{
    int friendly = 0;
    int lasting = 0;
    for (const Device *it = field->devices; it < field->devices + field->device_count; it++) {
        friendly += it->owner != NO_SEAT;
        lasting += it->owner == device->owner && it->kind > DEVICE_BEAM;
    }
    if (device->owner == NO_SEAT || field->device_count == MAX_DEVICES)
        return field->device_count < MAX_DEVICES;
    return friendly < MAX_FRIENDLY_DEVICES &&
           (device->kind <= DEVICE_BEAM ||
            lasting < MAX_LASTING_DEVICES / asteroids_ship_count(field));
}

void asteroids_add_device(Asteroids *field, Device device)
{
    if (!has_room_for_device(field, &device))
        return;
    device.id = asteroids_new_id(field);
    device.body.pos = asteroids_confine(field, device.body.pos);
    field->devices[field->device_count++] = device;
}

void asteroids_touch_obstacle(Asteroids *field, int index)
{
    Sector *sector = &field->sector;
    if (index == NO_OBSTACLE || sector->obstacles[index].kind != OBSTACLE_MINE)
        return;
    asteroids_add_device(field, (Device){DEVICE_BLAST, .body = {sector->obstacles[index].from},
                                         MINE_BLAST_RADIUS, MINE_DAMAGE, .wait = MINE_WARNING_TICKS,
                                         .owner = NO_SEAT, .source = NO_ID, .harm = {HARM_MINE}});
    sector->obstacles[index] = sector->obstacles[--sector->obstacle_count];
}

int asteroids_nearest_ship(const Asteroids *field, Vec spot)
{
    int nearest = NO_SEAT;
    double least = INFINITY;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        const double distance =
            vec_length(asteroids_offset(field, spot, field->ships[seat].body.pos));
        if (asteroids_has_ship(field, seat) && distance < least) {
            nearest = seat;
            least = distance;
        }
    }
    return nearest;
}

/* Whether the body is nearer to the spot than `*least_square` says, which is then updated. */
static bool is_nearest_so_far(Body body, Vec spot, double *least_square)
{
    const Vec offset = vec_sub(body.pos, spot);
    if (vec_dot(offset, offset) >= *least_square)
        return false;
    *least_square = vec_dot(offset, offset);
    return true;
}

const Enemy *asteroids_nearest_enemy(const Asteroids *field, Vec spot, int except)
{
    const Enemy *nearest = NULL;
    double least = INFINITY;
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        if (enemy->arriving_ticks == 0 && enemy->id != except &&
            is_nearest_so_far(enemy->body, spot, &least))
            nearest = enemy;
    return nearest;
}

const Body *asteroids_nearest_target(const Asteroids *field, Vec spot, int except)
{
    const Enemy *enemy = asteroids_nearest_enemy(field, spot, except);
    const Body *nearest = NULL;
    double least = INFINITY;
    if (enemy)
        return &enemy->body;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        if (rock->arriving_ticks == 0 && rock->id != except &&
            is_nearest_so_far(rock->body, spot, &least))
            nearest = &rock->body;
    return nearest;
}

Vec asteroids_lead(Vec from, Body target, double shot_speed)
{
    const Vec offset = vec_sub(target.pos, from);
    return vec_unit(vec_step(offset, target.vel, vec_length(offset) / shot_speed));
}

static bool is_near_a_ship(const Asteroids *field, Vec spot, double distance)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (vec_length(torus_offset(field->ships[seat].body.pos, spot)) < distance)
            return true;
    return false;
}

Vec asteroids_spot_far_from_ships(Asteroids *field, double distance)
{
    const int max_tries = 1000;
    /* Several ships can cover the whole field, so for a crew each try accepts a slightly smaller
     * distance. */
    const double shrink = asteroids_is_crew(field) ? 0.99 : 1;
    Vec spot = rng_point(&field->rng, 0, 1);
    for (int tries = 1; tries < max_tries && is_near_a_ship(field, spot, distance); tries++) {
        spot = rng_point(&field->rng, 0, 1);
        distance *= shrink;
    }
    return spot;
}

/* A crew that rescued every wreck would never lose. So each wave shortens the time for a rescue by
 * WRECK_SPEEDUP_TICKS for each partner, since in a larger crew a friend is nearer. */
enum { WRECK_SPEEDUP_TICKS = 8, MIN_WRECK_TICKS = 300 };

bool asteroids_is_last_stand(const Asteroids *field)
{
    return asteroids_is_crew(field) && !asteroids_is_voyage(field) && field->lives == 0 &&
           asteroids_rulebook(field)->lives > 0;
}

int asteroids_wreck_ticks(const Asteroids *field)
{
    /* Capped, so that the product cannot overflow. */
    const int waves = int_min(field->wave - 1, WRECK_TICKS);
    return int_max(WRECK_TICKS - WRECK_SPEEDUP_TICKS * waves * field->partner_count,
                   MIN_WRECK_TICKS);
}
