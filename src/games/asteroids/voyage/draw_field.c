#include "engine/angle.h"
#include "games/asteroids/draw.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/voyage/sectors.h"

enum {
    IMMINENT_TICKS = 60, /* the end of a warning, in which it is shown more strongly */
    WELL_STEP_TICKS = 35,
    TETHER_DOTS = 3,
    BOW_DOTS = 7,
};

#define STAR_PULL_SHOWN 0.2 /* the radius at which a star's pull is marked */

/* A device that has no name here is a zone. */
static const char *const DEVICE_FIGURES[DEVICE_KINDS] = {
    [DEVICE_MINE] = "own mine", [DEVICE_FLAME] = "flame", [DEVICE_SATELLITE] = "satellite",
    [DEVICE_FLAIL] = "flail",   [DEVICE_DRONE] = "drone", [DEVICE_TURRET] = "turret",
};

static void draw_obstacle(const Obstacle *obstacle, Scene *scene)
{
    const Vec at = obstacle->from;
    const double radius = obstacle->radius;
    if (obstacle->kind == OBSTACLE_PLATFORM) {
        scene_add(scene,
                  (Shape){SHAPE_PLATFORM, ROLE_SILVER, at, .along = vec_sub(obstacle->to, at)});
    } else if (obstacle->kind == OBSTACLE_BUMPER) {
        scene_add(scene, (Shape){SHAPE_BUMPER, ROLE_SILVER, at, radius});
    } else if (obstacle->kind == OBSTACLE_MINE) {
        scene_sphere(scene, ROLE_MINE, at, radius);
    } else {
        scene_halo(scene, ROLE_FUEL, at, STAR_PULL_SHOWN, 0.5);
        scene_add(scene, (Shape){SHAPE_WELL, ROLE_FUEL, at, STAR_PULL_SHOWN, .strength = 0.5});
        scene_add(scene, (Shape){SHAPE_FIGURE, ROLE_FUEL, at, radius, .figure = "star"});
    }
}

static void draw_sector(const Asteroids *field, Scene *scene)
{
    const Sector *sector = &field->sector;
    scene->backdrop = sectors_type(field)->name;
    scene->wind = sector->wind;
    scene->edges = sector->mirrored ? EDGES_MIRRORS : sector->walled ? EDGES_WALLS : EDGES_OPEN;
    for (int i = 0; i < sector->obstacle_count; i++)
        draw_obstacle(&sector->obstacles[i], scene);
}

static void draw_enemy(const Enemy *enemy, Scene *scene)
{
    static const Shielded shields[] = {[SHIELD_NONE] = SHIELDED_NOWHERE,
                                       [SHIELD_FRONT] = SHIELDED_IN_FRONT,
                                       [SHIELD_ALL] = SHIELDED_ALL_ROUND};
    const EnemyType *type = enemy_type(enemy);
    const Body body = enemy_body(enemy);
    const EnemyLook look = asteroids_enemy_look(enemy);
    if (enemy->arriving_ticks > MAX_MARKED_TICKS)
        return;
    if (enemy->arriving_ticks > 0) {
        scene_add(scene, (Shape){SHAPE_ARRIVAL, type->role, body.pos, type->radius,
                                 .ascii_char = look.sign == '!' ? '!' : '?'});
        return;
    }
    if (type->sense_range > 0 && enemy->mode != ENEMY_FLEEING)
        scene_add(scene, (Shape){SHAPE_RING, type->role, body.pos, type->sense_range,
                                 .velocity = body.vel, .large = true, .ascii_char = '\''});
    scene_add(scene,
              (Shape){SHAPE_FIGURE, type->role, body.pos, type->radius, enemy->facing, body.vel,
                      .ascii_char = look.sign, .dim = look.sign == 'z', .cracked = look.cracked,
                      .badge = BADGE_HUNTER, .shield = shields[look.shield], .figure = type->name});
}

/* Draws an arc of dots ahead of a point. */
static void draw_bow(Scene *scene, Role role, Vec centre, Vec way, double radius)
{
    for (int i = 0; i < BOW_DOTS; i++) {
        const Vec outwards = vec_rotate(way, angle_direction(20 * (i - (BOW_DOTS - 1) / 2.0)));
        scene_dot(scene, role, vec_step(centre, outwards, radius), '=');
    }
}

bool voyage_is_zone(const Device *device)
{
    return device->owner == NO_SEAT ||
           (!DEVICE_FIGURES[device->kind] && device->kind != DEVICE_BOW);
}

/* A lane only marks the way of a charge, and so never strikes. */
ZoneStage voyage_zone_stage(const Device *device)
{
    if (device->wait == 0 && device->kind != DEVICE_LANE)
        return ZONE_ACTIVE;
    return device->wait <= IMMINENT_TICKS ? ZONE_IMMINENT : ZONE_WAITING;
}

static void draw_zone(const Asteroids *field, const Device *device, Scene *scene)
{
    const bool hostile = device->owner == NO_SEAT;
    Shape zone = {SHAPE_AREA,
                  hostile ? ROLE_WARNING : SHIP_ROLES[device->owner],
                  device->body.pos,
                  device->radius,
                  .strength = 1,
                  .number = field->tick / WELL_STEP_TICKS,
                  .badge = hostile ? BADGE_HUNTER : BADGE_OWN,
                  .stage = voyage_zone_stage(device)};
    if (device->kind == DEVICE_BEAM || device->kind == DEVICE_LANE) {
        zone.kind = SHAPE_BAND;
        zone.along = device->along;
    } else if (device->kind == DEVICE_WELL) {
        zone.kind = SHAPE_WELL;
        zone.glyph = U'◎';
        zone.ascii_char = 'o';
    }
    if (device->kind == DEVICE_WELL && hostile) { /* it pulls from all over the field */
        scene_add(scene, zone);
        zone.radius *= 2;
    }
    scene_add(scene, zone);
}

static void draw_device(const Asteroids *field, const Device *device, Scene *scene)
{
    const char *figure = DEVICE_FIGURES[device->kind];
    if (voyage_is_zone(device)) {
        draw_zone(field, device, scene);
        return;
    }
    const Body ship = field->ships[device->owner].body;
    const Role role = SHIP_ROLES[device->owner];
    const Vec tether = asteroids_offset(field, ship.pos, device->body.pos);
    for (int i = 1; device->kind == DEVICE_FLAIL && i <= TETHER_DOTS; i++)
        scene_dot(scene, role, vec_step(ship.pos, tether, (i + 1.0) / (TETHER_DOTS + 2)), '.');
    if (figure)
        scene_add(scene,
                  (Shape){SHAPE_FIGURE, role, device->body.pos, device->radius,
                          .velocity = device->body.vel, .badge = BADGE_OWN, .figure = figure});
    else
        draw_bow(scene, role, device->body.pos, vec_unit(ship.vel), 2 * device->radius);
}

bool voyage_is_at_speed(const Ship *ship)
{
    return vec_length(ship->body.vel) >= RAM_SPEED &&
           upgrades_in_family(ship->upgrades, FAMILY_RAMMER) > 0;
}

static void draw_ship_marks(const Asteroids *field, const View *view, int seat, Scene *scene)
{
    const Ship *ship = &field->ships[seat];
    if (field->status == STATUS_LOST && !asteroids_is_crew(field)) {
        scene_add(scene, (Shape){SHAPE_GLYPH, ROLE_RED, ship->body.pos, .glyph = 'x',
                                 .ascii_char = 'x', .boxed = true});
        scene_label(scene, ROLE_RED, ship->body.pos, view->seats[seat].controls ? "YOU" : "wreck");
    }
    if (!asteroids_has_ship(field, seat))
        return;
    if (voyage_is_at_speed(ship))
        draw_bow(scene, ROLE_FUEL, ship->body.pos, vec_unit(ship->body.vel), 0.1);
    if (ship->guard_ticks > 0)
        scene_label(scene, ROLE_ACCENT, ship->body.pos, "guard");
}

void voyage_draw_field(const Asteroids *field, const View *view, Scene *scene)
{
    draw_sector(field, scene);
    for (int i = 0; i < field->device_count; i++)
        draw_device(field, &field->devices[i], scene);
    for (int i = 0; i < field->enemy_count; i++)
        draw_enemy(&field->enemies[i], scene);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        draw_ship_marks(field, view, seat, scene);
}
