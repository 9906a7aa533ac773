#include "games/bounce/draw.h"

#include "engine/collide.h"
#include "engine/flight.h"
#include "games/bounce/controls.h"
#include "games/bounce/rules.h"

enum {
    MAX_FUEL_MARKS = 7,
    WARNING_SECONDS = 3,
};

#define PREVIEW_DOT_SECONDS 0.015

/* `sample` is the legend's text: it looks like a horizontal piece of the surface in the arena. */
static const struct {
    ShapeKind kind;
    Role role;
    const char *sample;
} SURFACES[] = {
    [SURFACE_PLAIN] = {SHAPE_PLATFORM, ROLE_ROCK},
    [SURFACE_ICY] = {SHAPE_ICE, ROLE_BLUE, "════"},
    [SURFACE_SPRINGY] = {SHAPE_SPRING, ROLE_WARNING, "⠔⠢⠔⠢"},
    [SURFACE_STICKY] = {SHAPE_GLUE, ROLE_ACCENT, "⠗⠗⠗⠗"},
    [SURFACE_BUMPER] = {SHAPE_BUMPER, ROLE_WARNING, "(○) "},
};

static void draw_terrain(const Terrain *terrain, Scene *scene)
{
    for (Surface surface = SURFACE_PLAIN; surface < SURFACE_BUMPER; surface++) {
        for (int i = 0; i < terrain_count(terrain, surface); i++) {
            const Platform platform = terrain->platforms[surface][i];
            scene_add(scene, (Shape){SURFACES[surface].kind, SURFACES[surface].role, platform.from,
                                     .along = vec_sub(platform.to, platform.from)});
        }
    }
    for (int i = 0; i < terrain->bumper_count; i++)
        scene_add(scene, (Shape){SHAPE_BUMPER, SURFACES[SURFACE_BUMPER].role, terrain->bumpers[i],
                                 TERRAIN_BUMPER_RADIUS});
}

static void draw_legend(const Terrain *terrain, Panel *panel)
{
    scene_panel_gap(panel);
    for (Surface surface = SURFACE_ICY; surface <= SURFACE_BUMPER; surface++)
        if (terrain_count(terrain, surface) > 0)
            scene_panel_value(panel, LEVEL_SURFACE_NAMES[surface], SURFACES[surface].role, "%s",
                              SURFACES[surface].sample);
}

static void draw_preview(const Bounce *bounce, Shot shot, Scene *scene)
{
    const Level *level = &bounce->level;
    Body ball = {bounce->ball.pos, level_shot_velocity(shot)};
    for (long dots = lround(level->preview / PREVIEW_DOT_SECONDS); dots > 0; dots--) {
        Flight flight = {&level->terrain, &level->physics, ball, PREVIEW_DOT_SECONDS};
        flight_finish(&flight);
        ball = flight.ball;
        if (collide_any(ball.pos, level->mines, level->mine_count, LEVEL_MINE_REACH) >= 0) {
            scene_glyph(scene, ROLE_WARNING, ball.pos, '!', '!');
            return;
        }
        if (flight.at_rest) {
            scene_glyph(scene, ROLE_RED, ball.pos, U'○', 'o');
            return;
        }
        scene_dot(scene, ROLE_PLAIN, ball.pos, ':');
    }
}

static void draw_field(const Bounce *bounce, const View *view, Scene *scene)
{
    const Level *level = &bounce->level;
    const BounceControls *controls = view->seats[0].controls;
    Vec course = bounce->flying ? bounce->ball.vel : vec(0, 0);
    if (controls && controls->grip != GRIP_CARRY && !bounce->flying && !bounce_cleared(bounce)) {
        draw_preview(bounce, bounce_controls_shot(controls), scene);
        course = level_shot_velocity(bounce_controls_shot(controls));
    }
    draw_terrain(&level->terrain, scene);
    for (int i = 0; i < level->mine_count; i++)
        scene_sphere(scene, ROLE_MINE, level->mines[i], LEVEL_MINE_RADIUS);
    for (int i = 0; i < level->fuel_count; i++) {
        if (!bounce_has_taken(bounce, i)) {
            scene_halo(scene, ROLE_FUEL, level->fuel[i], 0.085, 0.25);
            scene_glyph(scene, ROLE_FUEL, level->fuel[i], U'◆', '*');
        }
    }
    scene_halo(scene, ROLE_RED, bounce->ball.pos, 0.1, 0.35);
    scene_add(scene, (Shape){SHAPE_BALL, ROLE_RED, bounce->ball.pos, BALLISTIC_RADIUS, course,
                             .glyph = U'●', .ascii_char = '@', .badge = BADGE_OWN});
    scene->frame = ROLE_ACCENT; /* the walls are safe to hit in this game */
}

static void draw_aim(const Bounce *bounce, const BounceControls *controls, Panel *panel)
{
    scene_panel(panel, ROLE_RED, "BOUNCE");
    scene_panel_gap(panel);
    if (controls) {
        const Shot shot = bounce_controls_shot(controls);
        const char *arrow = scene_arrow(level_shot_velocity(shot));
        scene_panel_value(panel, "angle", ROLE_PLAIN, "%d %s", shot.angle, arrow);
        scene_panel_value(panel, "power", ROLE_PLAIN, "%d%%", shot.power);
        scene_panel_meter(panel, ROLE_RED, (double)shot.power / SHOT_FULL_POWER);
        scene_caption(&panel->brief, ROLE_PLAIN, "%d%s %d%%", shot.angle, arrow, shot.power);
    }
    scene_panel(panel, ROLE_FAINT, bounce->flying ? "in flight" : "at rest");
    if (!terrain_is_empty(&bounce->level.terrain))
        draw_legend(&bounce->level.terrain, panel);
}

static void draw_physics(const Physics *physics, Role role, Panel *panel)
{
    scene_panel_value(panel, "gravity ", role, "%.1f", physics->gravity);
    scene_panel_value(panel, "bounce  ", role, "%.2f", physics->restitution);
    scene_panel_value(panel, "friction", role, "%.2f", physics->friction);
}

static void draw_sandbox(const Bounce *bounce, Panel *panel)
{
    const Physics *physics = &bounce->level.physics;
    scene_panel(panel, ROLE_ACCENT, "SANDBOX");
    scene_panel_gap(panel);
    draw_physics(physics, ROLE_PLAIN, panel);
    scene_panel_gap(panel);
    scene_panel_value(panel, "throws  ", ROLE_PLAIN, "%d", bounce->throws);
    scene_caption(&panel->brief, ROLE_PLAIN, "grav %.1f bnce %.2f fric %.2f", physics->gravity,
                  physics->restitution, physics->friction);
}

static void draw_progress(const Bounce *bounce, const View *view, Panel *panel)
{
    const int par = bounce->level.par;
    const Role role = bounce->throws > par ? ROLE_WARNING : ROLE_ACCENT;
    char fuel[SCENE_TEXT_SIZE];
    scene_tally(fuel, "◆", bounce_fuel_left(bounce), MAX_FUEL_MARKS);
    if (view->in_challenge)
        scene_panel(panel, ROLE_ACCENT, "CHALLENGE");
    else if (bounce_is_own_level(bounce))
        scene_panel(panel, ROLE_ACCENT, "CUSTOM LEVEL");
    else
        scene_panel(panel, ROLE_ACCENT, "LEVEL %d of %d", bounce->number, level_built_in_count());
    scene_panel_gap(panel);
    scene_panel_number(panel, "throws", role, bounce->throws, "");
    scene_panel_value(panel, "par", ROLE_PLAIN, "%d", par);
    scene_panel_value(panel, "fuel", ROLE_FUEL, "%s", fuel);
    const int first_minor = panel->count;
    scene_panel_gap(panel);
    draw_physics(&bounce->level.physics, ROLE_FAINT, panel);
    scene_panel_demote(panel, first_minor);
    scene_caption(&panel->brief, ROLE_PLAIN, "◆%d throws %d par %d", bounce_fuel_left(bounce),
                  bounce->throws, par);
}

/* In a mission the panel leaves out par, since the mission's goals replace it. */
static void draw_mission_progress(const Bounce *bounce, Panel *panel)
{
    char fuel[SCENE_TEXT_SIZE];
    scene_tally(fuel, "◆", bounce_fuel_left(bounce), MAX_FUEL_MARKS);
    scene_panel_value(panel, "throws", ROLE_ACCENT, "%d", bounce->throws);
    scene_panel_value(panel, "fuel", ROLE_FUEL, "%s", fuel);
    scene_caption(&panel->brief, ROLE_PLAIN, "◆%d throws %d", bounce_fuel_left(bounce),
                  bounce->throws);
}

/* Warnings go in the title, where they hide nothing that the next throw needs. */
static void draw_title(const Bounce *bounce, const View *view, Caption *title)
{
    const int seconds =
        (BOUNCE_MAX_THROW_TICKS - bounce->throw_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    if (bounce->put_back_cause == PUT_BACK_MINE)
        scene_caption(title, ROLE_WARNING, "mine: a throw lost");
    else if (bounce->put_back_cause == PUT_BACK_TIMEOUT)
        scene_caption(title, ROLE_WARNING, "ball put back");
    else if (bounce->flying && seconds <= WARNING_SECONDS)
        scene_caption(title, ROLE_WARNING, "back in %d", seconds);
    else if (!view->in_mission)
        scene_caption(title, ROLE_PLAIN, "%s", bounce->name);
}

/* Offers a fresh start once par is out of reach, and after a throw that was of no use. */
static void advise_restart(const Bounce *bounce, const View *view, Caption *advice)
{
    const int least_throws = bounce->throws + !bounce->flying;
    const char *why = NULL;
    if (!view->seats[0].controls || bounce_is_sandbox(bounce) || bounce_cleared(bounce))
        return;
    if (!view->in_mission && least_throws > bounce->level.par)
        why = "par is gone";
    else if (bounce->put_back_cause == PUT_BACK_MINE)
        why = "that cost a throw";
    else if (!bounce->flying && bounce->throws > 0 && bounce->tally.throw_fuel == 0)
        why = "that took no fuel";
    if (why)
        scene_caption(advice, ROLE_ACCENT, "%s · {retry} starts again", why);
}

static void draw_result(const Bounce *bounce, Scene *scene)
{
    const int over = bounce->throws - bounce->level.par;
    if (over == 0)
        scene_banner(scene, ROLE_ACCENT, "CLEARED ON PAR");
    else
        scene_banner(scene, ROLE_ACCENT, "CLEARED %d %s PAR", int_max(over, -over),
                     over > 0 ? "OVER" : "UNDER");
    scene_headline(scene, over <= 0 ? "★ CLEAR" : "CLEAR");
    scene_banner(scene, ROLE_PLAIN, "in %d throw%s", bounce->throws, plural(bounce->throws));
    if (over > 0)
        scene_banner(scene, ROLE_FAINT, "par %d wins the star", bounce->level.par);
    if (bounce->number == level_built_in_count())
        scene_banner(scene, ROLE_PLAIN, "that was the last level");
}

void bounce_draw(const void *state, const View *view, Scene *scene)
{
    const Bounce *bounce = state;
    draw_field(bounce, view, scene);
    draw_title(bounce, view, &scene->title);
    advise_restart(bounce, view, &scene->advice);
    draw_aim(bounce, view->seats[0].controls, &scene->left);
    if (view->in_mission)
        draw_mission_progress(bounce, &scene->right);
    else if (bounce_is_sandbox(bounce))
        draw_sandbox(bounce, &scene->right);
    else
        draw_progress(bounce, view, &scene->right);
    if (bounce_cleared(bounce) && !view->in_mission)
        draw_result(bounce, scene);
    scene->focus = bounce->ball.pos;
}

/* The effects of what happens in a tick. */

enum { TRAIL_INTERVAL_TICKS = 1 };

/* The change of velocity in one tick that makes sparks; gravity gives at most 0.1. */
#define HARD_IMPACT 0.6
/* The widest gap between the ball and a mine that counts as a near miss. */
#define NEAR_MISS_GAP 0.012

static void add_flight_effects(const Bounce *old, const Bounce *now, Effects *effects)
{
    const Vec velocity_change = vec_sub(now->ball.vel, old->ball.vel);
    if (vec_length(velocity_change) > HARD_IMPACT)
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_ACCENT, now->ball.pos,
                                      lesser(0.04 + vec_length(velocity_change) / 40, 0.16),
                                      velocity_change});
    for (int i = 0; i < now->level.mine_count; i++) {
        const Vec mine = now->level.mines[i];
        if (collide_passed((Body){vec_sub(old->ball.pos, mine), old->ball.vel},
                           (Body){vec_sub(now->ball.pos, mine), now->ball.vel},
                           LEVEL_MINE_REACH + NEAR_MISS_GAP))
            effects_add(effects,
                        (Effect){EFFECT_GRAZE, ROLE_PLAIN, now->ball.pos, 0.07, .text = "close!"});
    }
}

static void add_terrain_effects(const Bounce *old, const Bounce *now, Effects *effects)
{
    const Terrain *terrain = &now->level.terrain;
    const int bumper = collide_nearest(now->ball.pos, terrain->bumpers, terrain->bumper_count);
    if (bumper >= 0 && now->tally.impacts[SURFACE_BUMPER] > old->tally.impacts[SURFACE_BUMPER])
        effects_add(effects, (Effect){EFFECT_BUMP, ROLE_WARNING, terrain->bumpers[bumper],
                                      3 * TERRAIN_BUMPER_RADIUS});
    if (now->tally.impacts[SURFACE_STICKY] > old->tally.impacts[SURFACE_STICKY])
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_ACCENT, now->ball.pos, 0.06});
}

void bounce_add_effects(const void *before, const void *after, Effects *effects)
{
    const Bounce *old = before;
    const Bounce *now = after;
    if (now->number != old->number) {
        *effects = (Effects){0};
        return;
    }
    for (int i = 0; i < now->level.fuel_count; i++)
        if (bounce_has_taken(now, i) && !bounce_has_taken(old, i))
            effects_add(effects,
                        (Effect){EFFECT_PICKUP, ROLE_FUEL, now->level.fuel[i], 0.09, .text = "+1"});
    if (now->put_back_cause == PUT_BACK_MINE && now->throws > old->throws)
        effects_add(effects, (Effect){EFFECT_EXPLOSION, ROLE_RED, old->ball.pos, 0.16});
    if (bounce_cleared(now) && !bounce_cleared(old) && now->throws <= now->level.par)
        effects_celebrate(effects);
    if (old->flying && now->flying && now->throws == old->throws)
        add_flight_effects(old, now, effects);
    add_terrain_effects(old, now, effects);
    if (now->flying)
        effects_track(effects, 0, ROLE_RED, now->ball.pos, TRAIL_INTERVAL_TICKS);
    else
        effects->trails[0].count = 0;
}
