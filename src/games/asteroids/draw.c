#include "games/asteroids/draw.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/state.h"

#include <inttypes.h>

enum {
    ROCK_CORNERS = 9,
    SIGHT_MARKS = 3,
    SHIELD_FADING_TICKS = 80,
    BLINK_TICKS = 16,
    TITLE_TICKS = 150
};

static bool has_rock(const Asteroids *field, int id)
{
    for (int i = 0; i < field->rock_count; i++)
        if (field->rocks[i].id == id)
            return true;
    return false;
}

void asteroids_add_effects(const void *before, const void *after, Effects *effects)
{
    const Asteroids *old = before;
    const Asteroids *now = after;
    if (now->seed != old->seed) {
        *effects = (Effects){0};
        return;
    }
    for (int i = 0; now->score != old->score && i < old->rock_count; i++)
        if (!has_rock(now, old->rocks[i].id))
            effects_burst(effects, ROLE_FUEL, old->rocks[i].body.pos, 0.03 + old->rocks[i].radius,
                          30);
    for (int i = 0; now->enemy_count < old->enemy_count && i < old->enemy_count; i++) {
        if (i == now->enemy_count || now->enemies[i].hits != old->enemies[i].hits ||
            vec_distance(now->enemies[i].body.pos, old->enemies[i].body.pos) > ENEMY_RADIUS) {
            effects_burst(effects, ROLE_RED, old->enemies[i].body.pos, 0.14, 70);
            break;
        }
    }
    if (asteroids_has_ship(old) && !asteroids_has_ship(now))
        effects_burst(effects, ROLE_WARNING, now->ship.body.pos, 0.2, 120);
}

static void draw_outline(Scene *scene, Role role, Vec at, const Vec *corners, int count)
{
    for (int i = 0; i < count; i++)
        scene_line(scene, role, at, corners[i], corners[(i + 1) % count]);
}

static void draw_rock(const Rock *rock, const View *view, Scene *scene)
{
    /* Too small for an outline, in dots or in letters, it is solid. */
    if (view->ascii || rock->radius < 0.4 * view->row_height) {
        scene_disc(scene, ROLE_PLAIN, rock->body.pos, rock->radius,
                   rock->radius < 0.7 * view->row_height ? 'o' : '#');
        return;
    }
    /* The outline comes from the id, so it needs no place in the state. */
    Rng rng = {(uint64_t)rock->id};
    Vec corners[ROCK_CORNERS];
    const double start = rng_between(&rng, 0, 360);
    for (int i = 0; i < ROCK_CORNERS; i++)
        corners[i] = vec_scale(angle_direction(start + 360.0 * i / ROCK_CORNERS),
                               rock->radius * rng_between(&rng, 0.78, 1.1));
    draw_outline(scene, ROLE_PLAIN, rock->body.pos, corners, ROCK_CORNERS);
}

static void draw_ship(const Asteroids *field, const View *view, Scene *scene)
{
    static const Vec hull[] = {{1.35, 0}, {-0.75, 0.75}, {-0.3, 0}, {-0.75, -0.75}};
    const Ship *ship = &field->ship;
    const Vec pos = ship->body.pos;
    const Vec nose = angle_direction(ship->heading);
    const double radius = asteroids_ship_radius(field);
    const double spacing = greater(view->row_height, 0.035);
    Vec corners[COUNT_OF(hull)];
    for (int i = 0; i < COUNT_OF(hull); i++)
        corners[i] = vec_scale(vec_rotate(hull[i], nose), radius);
    if (!view->ascii || radius > 2 * view->row_height) {
        draw_outline(scene, ROLE_BLUE, pos, corners, COUNT_OF(hull));
    } else {
        scene_line(scene, ROLE_BLUE, pos, vec(0, 0), vec_scale(nose, greater(radius, spacing)));
        scene_glyph(scene, ROLE_BLUE, pos, '@', ">@^@<@v@"[angle_octant(nose)]);
    }
    /* A hull a few dots long shows its heading only roughly; the sight shows it exactly. */
    for (int i = 1; i <= SIGHT_MARKS; i++)
        scene_dot(scene, ROLE_BLUE, vec_step(pos, nose, 1.35 * radius + i * spacing), '.');
    for (int i = 2; ship->thrust != 0 && i <= 4; i++)
        scene_dot(scene, ROLE_WARNING,
                  vec_step(pos, nose, -ship->thrust * (radius + i * spacing / 4)), '~');
    if (ship->shield_ticks > SHIELD_FADING_TICKS || ship->shield_ticks / BLINK_TICKS % 2)
        scene_ring(scene, ROLE_ACCENT, pos, radius + spacing / 1.5, ':');
    if (view->vectors)
        scene_line(scene, ROLE_ACCENT, pos, vec(0, 0), vec_limit(ship->body.vel, 0.5));
}

static Role mode_role(EnemyMode mode)
{
    static const Role roles[] = {ROLE_FUEL, ROLE_RED, ROLE_ACCENT};
    return roles[mode];
}

static void draw_enemy(const Enemy *enemy, const View *view, Scene *scene)
{
    static const Vec hull[] = {
        {ENEMY_RADIUS, 0}, {0, ENEMY_RADIUS}, {-ENEMY_RADIUS, 0}, {0, -ENEMY_RADIUS}};
    const char sign = "?!~"[enemy->mode];
    const Role role = mode_role(enemy->mode);
    const Vec pos = enemy->body.pos;
    /* The circle moves a row at a time: following every dot would double a frame's bytes. */
    const double grid = view->row_height;
    const Vec centre = vec(round(pos.x / grid) * grid, round(pos.y / grid) * grid);
    scene_ring(scene, role, centre, ENEMY_SENSING, '\'');
    if (view->ascii)
        scene_disc(scene, role, pos, ENEMY_RADIUS, '=');
    else
        draw_outline(scene, role, pos, hull, COUNT_OF(hull));
    scene_glyph(scene, role, pos, (uint32_t)sign, sign);
}

static void draw_panels(const Asteroids *field, const View *view, Scene *scene)
{
    const AsteroidsControls *controls = view->seats[0].controls;
    const char *arrow = scene_arrow(angle_direction(field->ship.heading));
    char lives[SCENE_TEXT_SIZE];
    scene_tally(lives, "▲", field->lives, 6);
    scene_caption(&scene->title, ROLE_PLAIN, "%s%s", ASTEROIDS_RULES_NAMES[field->rules],
                  controls ? "" : " demo");
    scene_panel(&scene->left, ROLE_BLUE, "ASTEROIDS");
    scene_panel_gap(&scene->left);
    scene_panel(&scene->left, ROLE_FUEL, "score  %d", field->score);
    scene_panel(&scene->left, ROLE_BLUE, "ships  %s", lives);
    scene_panel_gap(&scene->left);
    scene_panel(&scene->left, ROLE_PLAIN, "nose   %s", arrow);
    if (controls) {
        scene_panel(&scene->left, ROLE_PLAIN, "speed  %.1f", vec_length(field->ship.body.vel));
        scene_panel(&scene->left, ROLE_PLAIN, "auto   %s", controls->autofire ? "on" : "off");
    }
    scene_panel(&scene->right, ROLE_PLAIN, "WAVE %d", field->wave);
    scene_panel_gap(&scene->right);
    scene_panel(&scene->right, ROLE_PLAIN, "rocks  %d", field->rock_count);
    scene_panel_gap(&scene->right);
    for (int i = 0; i < field->enemy_count; i++)
        scene_panel(&scene->right, mode_role(field->enemies[i].mode), "<%c> %s",
                    "?!~"[field->enemies[i].mode], ENEMY_MODE_NAMES[field->enemies[i].mode]);
    scene_caption(&scene->left.brief, ROLE_BLUE, "%s %d", lives, field->score);
    scene_caption(&scene->right.brief, ROLE_PLAIN, "wave %d", field->wave);
    scene_caption(&scene->right.footer, ROLE_FAINT, "seed %" PRIu64, field->seed);
}

static void draw_banner(const Asteroids *field, Scene *scene)
{
    scene->focus = field->ship.body.pos;
    if (field->status != STATUS_PLAYING) {
        scene_banner(scene, ROLE_ACCENT, field->status == STATUS_WON ? "YOU WIN" : "GAME OVER");
        scene_banner(scene, ROLE_PLAIN, "%d points", field->score);
    } else if (field->wave_gap_ticks > WAVE_GAP_TICKS - TITLE_TICKS && field->enemy_count == 0) {
        scene_banner(scene, ROLE_ACCENT, "wave %d cleared", field->wave);
    }
}

void asteroids_draw(const void *state, const View *view, Scene *scene)
{
    const Asteroids *field = state;
    scene->wraps = true;
    if (asteroids_has_ship(field))
        draw_ship(field, view, scene);
    for (int i = 0; i < field->enemy_count; i++)
        draw_enemy(&field->enemies[i], view, scene);
    for (int i = 0; i < field->bullet_count; i++) {
        const Bullet *bullet = &field->bullets[i];
        if (bullet->hostile)
            scene_glyph(scene, ROLE_RED, bullet->body.pos, 'x', 'x');
        else if (!collide_circles(bullet->body.pos, field->ship.body.pos,
                                  asteroids_ship_radius(field)))
            scene_glyph(scene, ROLE_PLAIN, bullet->body.pos, U'•', '*');
    }
    for (int i = 0; i < field->rock_count; i++)
        draw_rock(&field->rocks[i], view, scene);
    effects_draw_bursts(view->effects, scene);
    draw_panels(field, view, scene);
    draw_banner(field, scene);
}
