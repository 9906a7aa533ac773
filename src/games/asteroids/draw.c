#include "games/asteroids/draw.h"

#include "engine/angle.h"
#include "games/asteroids/crew_draw.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/panels.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/sight.h"
#include "games/asteroids/styles.h"

enum {
    SHIELD_FADING_TICKS = 80,
    PICKUP_FADING_TICKS = 300,
    BLINK_TICKS = 20, /* on, and as long off: fewer than three flashes a second */
    FLICKER_TICKS = 7,
};

#define MOTHERSHIP_SHIELD 0.16 /* its radius, clear of the hull */

/* Whether a thing with that much time left shows: it blinks towards the end. */
static bool shows(int ticks, int fading_ticks)
{
    return ticks > fading_ticks || ticks / BLINK_TICKS % 2;
}

/* Marks where a shot fired now would hit, and what that would blow up. */
static void draw_sight(const Asteroids *field, int seat, Scene *scene)
{
    const Vec pos = field->ships[seat].body.pos;
    Lock lock;
    if (!asteroids_rulebook(field)->extras || field->unarmed || !sight_lock(field, seat, &lock))
        return;
    /* On its near side, clear of the sign in its middle. */
    const Vec rim = vec_step(lock.aim, vec_unit(lock.aim), -lock.object.radius - 0.02);
    if (lock.object.shootable)
        scene_glyph(scene, ROLE_ACCENT, vec_add(pos, rim), '+', '+');
    if (lock.object.explosive)
        scene_ring(scene, ROLE_WARNING, vec_add(pos, lock.object.offset), BLAST_RADIUS, ':');
}

static void draw_ship(const Asteroids *field, int seat, const View *view, Scene *scene)
{
    const Ship *ship = &field->ships[seat];
    const Vec pos = ship->body.pos;
    const Vec nose = angle_direction(ship->heading);
    const double radius = asteroids_rulebook(field)->ship_radius;
    if (ship->thrust > 0)
        scene_halo(scene, ROLE_WARNING, vec_step(pos, nose, -0.08), 0.1, 0.45);
    scene_add(scene, (Shape){SHAPE_SHIP, SHIP_ROLES[seat], pos, radius, nose, ship->body.vel,
                             vec_scale(nose, ship->thrust), .number = field->tick / FLICKER_TICKS});
    if (shows(ship->shield_ticks, SHIELD_FADING_TICKS))
        scene_ring(scene, ROLE_ACCENT, pos, radius + 0.055, ':');
    if (view->seats[seat].controls && view->seats[seat].aim)
        draw_sight(field, seat, scene);
    if (view->vectors)
        scene_line(scene, ROLE_ACCENT, pos, vec_limit(ship->body.vel, 0.5));
}

static void draw_bullet(const Asteroids *field, const Bullet *bullet, Scene *scene)
{
    const Role role = asteroids_is_crew(field) ? SHIP_ROLES[bullet->owner] : ROLE_PLAIN;
    if (bullet->hostile)
        scene_glyph(scene, ROLE_RED, bullet->body.pos, 'x', 'x');
    else
        scene_glyph(scene, role, bullet->body.pos, U'•', '*');
}

static void draw_rock(const Asteroids *field, const Rock *rock, Scene *scene)
{
    const RockStyle *style = &ROCK_STYLES[rock->kind];
    const bool frosted = rock->kind == ROCK_STONE && field->freeze_ticks > 0;
    const int sign = rock->kind == ROCK_IRON ? style->sign - rock->hits : style->sign;
    scene_add(scene, (Shape){SHAPE_ROCK, frosted ? ROLE_PLAIN : style->role, rock->body.pos,
                             rock->radius, .velocity = rock->body.vel, .number = rock->id,
                             .glyph = (uint32_t)sign, .ascii_char = style->fill});
    if (rock->fuse_ticks > 0)
        scene_ring(scene, ROLE_WARNING, rock->body.pos, BLAST_RADIUS, ':');
}

static void draw_enemy(const Enemy *enemy, Scene *scene)
{
    const EnemyStyle style = styles_enemy(enemy);
    if (enemy->kind == ENEMY_SENTRY)
        scene_add(scene, (Shape){SHAPE_RING, style.role, enemy->body.pos, ENEMY_SENSING,
                                 .velocity = enemy->body.vel, .ascii_char = '\''});
    if (enemy->kind == ENEMY_MOTHERSHIP && enemy->flee_ticks > 0)
        scene_add(scene, (Shape){SHAPE_RING, ROLE_ACCENT, enemy->body.pos, MOTHERSHIP_SHIELD,
                                 .velocity = enemy->body.vel, .ascii_char = ':'});
    scene_add(scene, (Shape){SHAPE_SAUCER, style.role, enemy->body.pos, enemy_radius(enemy),
                             .velocity = enemy->body.vel, .glyph = (uint32_t)style.sign,
                             .ascii_char = style.sign, .marked = enemy->kind == ENEMY_MOTHERSHIP});
}

static void draw_pickup(const Pickup *pickup, Scene *scene)
{
    const char sign = PICKUP_SIGNS[pickup->kind];
    if (pickup->ticks > 0 && !shows(pickup->ticks, PICKUP_FADING_TICKS))
        return;
    scene_add(scene,
              (Shape){SHAPE_GLYPH, ROLE_ACCENT, pickup->body.pos, .velocity = pickup->body.vel,
                      .glyph = (uint32_t)sign, .ascii_char = sign, .marked = true});
}

void asteroids_draw(const void *state, const View *view, Scene *scene)
{
    const Asteroids *field = state;
    scene->wraps = true;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_has_ship(field, seat))
            draw_ship(field, seat, view, scene);
    for (int i = 0; i < field->pickup_count; i++)
        draw_pickup(&field->pickups[i], scene);
    for (int i = 0; i < field->bullet_count; i++)
        draw_bullet(field, &field->bullets[i], scene);
    for (int i = 0; i < field->rock_count; i++)
        draw_rock(field, &field->rocks[i], scene);
    for (int i = 0; i < field->enemy_count; i++)
        draw_enemy(&field->enemies[i], scene);
    if (asteroids_is_crew(field))
        crew_draw_arena(field, view, scene);
    asteroids_draw_panels(field, view, scene);
}
