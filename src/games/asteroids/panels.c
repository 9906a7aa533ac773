#include "games/asteroids/panels.h"

#include "engine/angle.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/crew_draw.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/score.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/styles.h"
#include "text/utf8.h"

#include <inttypes.h>

enum { TITLE_TICKS = 150, STALL_WARNING_TICKS = 300, LAST_SECONDS = 10 };

/* The seat that the left panel is about: that of the first person at this screen. */
static int own_seat(const Asteroids *field, const View *view)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (view->seats[seat].controls)
            return seat;
    return 0;
}

/* What is left to play with: ships, or else time. */
static void draw_reserve(const Asteroids *field, Panel *panel, Caption *brief)
{
    const char *reserve = asteroids_is_crew(field) ? "lives" : "ships";
    const int limit = asteroids_rulebook(field)->ticks;
    const int left = styles_seconds(int_max(limit - field->tick, 0));
    const Role role = limit > 0 && left <= LAST_SECONDS ? ROLE_WARNING : ROLE_BLUE;
    char text[SCENE_TEXT_SIZE];
    if (limit > 0)
        utf8_format(text, sizeof text, "%d:%02d", left / 60, left % 60);
    else
        scene_tally(text, "▲", field->lives, 6);
    scene_panel_value(panel, limit > 0 ? "time" : reserve, role, "%s", text);
    scene_caption(brief, role, "%s %d", text, field->score);
}

/* With a mark for each hit towards the next. */
static void draw_multiplier(const Asteroids *field, const Ship *ship, Panel *panel)
{
    const int multiplier = score_multiplier(field, ship->streak);
    char marks[SCENE_TEXT_SIZE] = "";
    for (int i = 0; multiplier < MAX_MULTIPLIER && i < HITS_PER_MULTIPLE; i++)
        utf8_append(marks, sizeof marks, i < ship->streak % HITS_PER_MULTIPLE ? "•" : "·");
    scene_panel_value(panel, "streak", multiplier > 1 ? ROLE_FUEL : ROLE_PLAIN, "x%d %s",
                      multiplier, marks[0] ? marks : "max");
    utf8_append(panel->brief.text, SCENE_TEXT_SIZE, " x%d", multiplier);
}

static void draw_gun(const Asteroids *field, const Ship *ship, Panel *panel)
{
    if (field->unarmed)
        scene_panel_value(panel, "gun", ROLE_WARNING, "dead");
    else if (asteroids_rulebook(field)->extras)
        draw_multiplier(field, ship, panel);
}

static void draw_instruments(const Asteroids *field, const Ship *ship,
                             const AsteroidsControls *controls, Panel *panel)
{
    const bool extras = asteroids_rulebook(field)->extras;
    const double speed = vec_length(ship->body.vel);
    const int risk = 10 * (int)ceil(10 * ship_jump_risk(ship)); /* in steps, to be readable */
    scene_panel_value(panel, "nose", ROLE_PLAIN, "%s", scene_arrow(angle_direction(ship->heading)));
    if (!extras || !asteroids_is_crew(field)) /* whose list leaves no room for it */
        scene_panel_value(panel, "speed", ROLE_PLAIN, "%.1f", speed);
    if (!extras)
        scene_panel_meter(panel, ROLE_BLUE, speed / ARCADE_SPEED_LIMIT);
    else if (risk > 0)
        scene_panel_value(panel, "jump", ROLE_WARNING, "%d%% risk", risk);
    else
        scene_panel_value(panel, "jump", ROLE_PLAIN, "ready");
    scene_panel_value(panel, "auto", ROLE_PLAIN, "%s", controls->autofire ? "on" : "off");
}

static void draw_left(const Asteroids *field, const Ship *ship, const AsteroidsControls *controls,
                      Panel *panel)
{
    scene_panel(panel, ROLE_BLUE, "ASTEROIDS");
    scene_panel_gap(panel);
    scene_panel_number(panel, "score", ROLE_BLUE, field->score, "");
    draw_reserve(field, panel, &panel->brief);
    draw_gun(field, ship, panel);
    if (controls) {
        scene_panel_gap(panel);
        draw_instruments(field, ship, controls, panel);
    }
}

/* The list fills the left panel, so what the crew shares goes in the right one. */
static void draw_crew(const Asteroids *field, const View *view, int seat, Scene *scene)
{
    const AsteroidsControls *controls = view->seats[seat].controls;
    scene_panel(&scene->left, ROLE_BLUE, "CREW");
    crew_draw_list(field, view, &scene->left);
    scene_panel_value(&scene->right, "score", ROLE_BLUE, "%d", field->score);
    draw_reserve(field, &scene->right, &scene->left.brief);
    if (controls) {
        scene_panel_gap(&scene->left);
        draw_gun(field, &field->ships[seat], &scene->left);
        draw_instruments(field, &field->ships[seat], controls, &scene->left);
    }
}

static void draw_enemies(const Asteroids *field, Panel *panel)
{
    int saucers = 0;
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count;
         enemy++) {
        const EnemyStyle style = styles_enemy(enemy);
        saucers += enemy->kind == ENEMY_SAUCER;
        if (enemy->kind == ENEMY_SENTRY) {
            scene_panel(panel, style.role, "<%c> %s", style.sign, ENEMY_MODE_NAMES[enemy->mode]);
        } else if (enemy->kind == ENEMY_MOTHERSHIP) {
            const int armour = enemy_armour(field, enemy);
            if (enemy->flee_ticks > 0)
                scene_panel(panel, ROLE_ACCENT, "shield up");
            else
                scene_panel(panel, ROLE_RED, "mothership %d", int_max(armour - enemy->hits, 1));
            scene_panel_meter(panel, ROLE_RED, 1 - (double)enemy->hits / armour);
        }
    }
    if (field->stall_ticks > STALL_TICKS - STALL_WARNING_TICKS)
        scene_panel(panel, ROLE_WARNING, "saucer in %d",
                    styles_seconds(STALL_TICKS - field->stall_ticks));
    else if (saucers > 0)
        scene_panel(panel, ROLE_MINE, "%d saucer%s", saucers, plural(saucers));
}

static void draw_powers(const Asteroids *field, const Ship *ship, Panel *panel)
{
    const int ticks[PICKUP_KINDS] = {[PICKUP_SHIELD] = ship->shield_ticks,
                                     [PICKUP_TRIPLE] = ship->triple_ticks,
                                     [PICKUP_FREEZE] = field->freeze_ticks};
    for (int kind = 0; kind < PICKUP_KINDS; kind++)
        if (ticks[kind] > 0)
            scene_panel_value(panel, PICKUP_NAMES[kind], ROLE_ACCENT, "%d s",
                              styles_seconds(ticks[kind]));
}

/* Says what the signs on the field mean, while they are there. */
static void draw_legend(const Asteroids *field, Panel *panel)
{
    bool rocks[ROCK_KINDS] = {0};
    bool pickups[PICKUP_KINDS] = {0};
    for (int i = 0; i < field->rock_count; i++)
        rocks[field->rocks[i].kind] = true;
    for (int i = 0; i < field->pickup_count; i++)
        pickups[field->pickups[i].kind] = true;
    for (int kind = ROCK_IRON; kind < ROCK_KINDS; kind++)
        if (rocks[kind])
            scene_panel(panel, ROCK_STYLES[kind].role, " %c  %s", ROCK_STYLES[kind].sign,
                        ROCK_KIND_NAMES[kind]);
    for (int kind = 0; kind < PICKUP_KINDS; kind++)
        if (pickups[kind])
            scene_panel(panel, ROLE_ACCENT, "[%c] %s", PICKUP_SIGNS[kind], PICKUP_NAMES[kind]);
}

/* The most urgent comes first, since a mission leaves room for only a few lines. */
static void draw_right(const Asteroids *field, const Ship *ship, bool in_mission, Panel *panel)
{
    scene_panel_value(panel, "rocks", ROLE_PLAIN, "%d", rocks_remaining(field));
    if (!in_mission)
        scene_panel_gap(panel);
    const int fixed_lines = panel->count;
    draw_enemies(field, panel);
    if (asteroids_rulebook(field)->extras)
        draw_powers(field, ship, panel);
    if (!in_mission && panel->count > fixed_lines)
        scene_panel_gap(panel);
    draw_legend(field, panel);
    scene_caption(&panel->brief, ROLE_PLAIN, "wave %d", field->wave);
    if (in_mission)
        panel->count = int_min(panel->count, VIEW_MISSION_LINES);
    else
        scene_caption(&panel->footer, ROLE_FAINT, "seed %" PRIu64, field->seed);
}

static void draw_result(const Asteroids *field, Scene *scene)
{
    const Rulebook *book = asteroids_rulebook(field);
    const Feats *feats = &field->feats;
    const char *won = book->ticks > 0 ? "TIME UP" : "YOU WIN";
    scene_banner(scene, ROLE_ACCENT, "%s", field->status == STATUS_WON ? won : "GAME OVER");
    scene_headline(scene, "%d", field->score);
    scene_banner(scene, ROLE_PLAIN, "%d points", field->score);
    if (book->extras && feats->shots > 0)
        scene_banner(scene, ROLE_FAINT, "wave %d · %.0f%% hits · best x%d", field->wave,
                     100.0 * feats->hits / feats->shots,
                     score_multiplier(field, feats->best_streak));
    else
        scene_banner(scene, ROLE_FAINT, "wave %d · %d s", field->wave,
                     field->tick / TICKS_PER_SECOND);
}

void asteroids_draw_panels(const Asteroids *field, const View *view, Scene *scene)
{
    const int seat = own_seat(field, view);
    const Ship *ship = &field->ships[seat];
    const AsteroidsControls *controls = view->seats[seat].controls;
    const bool crew = asteroids_is_crew(field);
    scene->focus = ship->body.pos;
    if (!view->in_mission)
        scene_caption(&scene->title, ROLE_PLAIN, "%s%s", ASTEROIDS_RULES_NAMES[field->rules],
                      controls || crew ? "" : " demo");
    scene_panel(&scene->right, ROLE_ACCENT, "WAVE %d", field->wave);
    if (!view->in_mission)
        scene_panel_gap(&scene->right);
    if (crew)
        draw_crew(field, view, seat, scene);
    else
        draw_left(field, ship, controls, &scene->left);
    draw_right(field, ship, view->in_mission, &scene->right);
    if (field->status != STATUS_PLAYING) {
        if (!view->in_mission)
            draw_result(field, scene);
    } else if (ship->away_ticks > 0 && (controls || !crew)) {
        scene_caption(&scene->title, ROLE_RED, "ship lost");
        scene->frame = ROLE_RED;
    } else if (asteroids_is_last_stand(field)) {
        scene_caption(&scene->title, ROLE_WARNING, "last stand: no lives left");
        scene->frame = ROLE_WARNING;
    } else if (field->wave_gap_ticks > WAVE_GAP_TICKS - TITLE_TICKS) {
        scene_caption(&scene->title, ROLE_ACCENT, "wave %d cleared", field->wave);
        scene->frame = ROLE_ACCENT;
    }
}
