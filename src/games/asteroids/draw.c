#include "games/asteroids/draw.h"

#include "engine/angle.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/state.h"

#include <inttypes.h>

enum {
    SHIELD_FADING_TICKS = 80,
    BLINK_TICKS = 20, /* on, and as long off: fewer than three flashes a second */
    FLICKER_TICKS = 7,
    TITLE_TICKS = 150,
};

static void draw_ship(const Asteroids *field, const View *view, Scene *scene)
{
    const Ship *ship = &field->ship;
    const Vec pos = ship->body.pos;
    const Vec nose = angle_direction(ship->heading);
    const double radius = asteroids_ship_radius(field);
    if (ship->thrust > 0)
        scene_halo(scene, ROLE_WARNING, vec_step(pos, nose, -0.08), 0.1, 0.45);
    scene_add(scene, (Shape){SHAPE_SHIP, ROLE_BLUE, pos, radius, nose, ship->body.vel,
                             vec_scale(nose, ship->thrust), .number = field->tick / FLICKER_TICKS});
    if (ship->shield_ticks > SHIELD_FADING_TICKS || ship->shield_ticks / BLINK_TICKS % 2)
        scene_ring(scene, ROLE_ACCENT, pos, radius + 0.055, ':');
    if (view->vectors)
        scene_line(scene, ROLE_ACCENT, pos, vec_limit(ship->body.vel, 0.5));
}

static Role mode_role(EnemyMode mode)
{
    static const Role roles[] = {ROLE_MINE, ROLE_RED, ROLE_ACCENT};
    return roles[mode];
}

static void draw_enemy(const Enemy *enemy, Scene *scene)
{
    const char sign = "?!~"[enemy->mode];
    const Role role = mode_role(enemy->mode);
    scene_add(scene, (Shape){SHAPE_RING, role, enemy->body.pos, ENEMY_SENSING,
                             .velocity = enemy->body.vel, .ascii_char = '\''});
    scene_add(scene,
              (Shape){SHAPE_SAUCER, role, enemy->body.pos, ENEMY_RADIUS,
                      .velocity = enemy->body.vel, .glyph = (uint32_t)sign, .ascii_char = sign});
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
    scene_panel_number(&scene->left, "score", ROLE_BLUE, field->score, "");
    scene_panel_value(&scene->left, "ships", ROLE_BLUE, "%s", lives);
    scene_panel_gap(&scene->left);
    if (controls) {
        scene_panel_value(&scene->left, "nose", ROLE_PLAIN, "%s", arrow);
        const double speed = vec_length(field->ship.body.vel);
        scene_panel_value(&scene->left, "speed", ROLE_PLAIN, "%.1f", speed);
        scene_panel_meter(&scene->left, ROLE_BLUE, speed / ARCADE_SPEED_LIMIT);
        scene_panel_value(&scene->left, "auto", ROLE_PLAIN, "%s",
                          controls->autofire ? "on" : "off");
    }
    scene_panel(&scene->right, ROLE_ACCENT, "WAVE %d", field->wave);
    scene_panel_gap(&scene->right);
    scene_panel_value(&scene->right, "rocks", ROLE_PLAIN, "%d", field->rock_count);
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
        scene_headline(scene, "%d", field->score);
        scene_banner(scene, ROLE_PLAIN, "%d points", field->score);
        scene_banner(scene, ROLE_FAINT, "wave %d · %d s", field->wave,
                     field->tick / TICKS_PER_SECOND);
    } else if (!asteroids_has_ship(field)) {
        scene_caption(&scene->title, ROLE_RED, "ship lost");
        scene->frame = ROLE_RED;
    } else if (field->wave_gap_ticks > WAVE_GAP_TICKS - TITLE_TICKS) {
        scene_caption(&scene->title, ROLE_ACCENT, "wave %d cleared", field->wave);
        scene->frame = ROLE_ACCENT;
    }
}

void asteroids_draw(const void *state, const View *view, Scene *scene)
{
    const Asteroids *field = state;
    scene->wraps = true;
    if (asteroids_has_ship(field))
        draw_ship(field, view, scene);
    for (int i = 0; i < field->bullet_count; i++) {
        const Bullet *bullet = &field->bullets[i];
        if (bullet->hostile)
            scene_glyph(scene, ROLE_RED, bullet->body.pos, 'x', 'x');
        else
            scene_glyph(scene, ROLE_PLAIN, bullet->body.pos, U'•', '*');
    }
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        scene_add(scene, (Shape){SHAPE_ROCK, ROLE_ROCK, rock->body.pos, rock->radius,
                                 .velocity = rock->body.vel, .number = rock->id});
    for (int i = 0; i < field->enemy_count; i++)
        draw_enemy(&field->enemies[i], scene);
    draw_panels(field, view, scene);
    draw_banner(field, scene);
}
