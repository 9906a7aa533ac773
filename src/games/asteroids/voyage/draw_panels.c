#include "games/asteroids/controls.h"
#include "games/asteroids/draw.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/voyage/groups.h"
#include "games/asteroids/voyage/sectors.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <string.h>

/* How long after a wave's start each lesson is shown. */
enum { SECTOR_LESSON_TICKS = 700, GUN_LESSON_TICKS = 1200, BOSS_LESSON_TICKS = 2000 };

enum { LOW_HULL = 2, MAX_PIPS = 15, MAX_FAMILY_PIPS = 6, MAX_FAMILY_LINES = 5 };

const char *voyage_culprit(Harm harm)
{
    if (harm.kind < HARM_ROCK)
        return ENEMY_TYPES[harm.blame].name;
    return harm.kind == HARM_ROCK ? "rock" : harm.kind == HARM_MINE ? "mine" : "star";
}

int voyage_families_by_size(UpgradeSet upgrades, Family families[FAMILY_COUNT])
{
    int count = 0;
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        const int size = upgrades_in_family(upgrades, family);
        if (size == 0)
            continue;
        int place = count++;
        for (; place > 0 && upgrades_in_family(upgrades, families[place - 1]) < size; place--)
            families[place] = families[place - 1];
        families[place] = family;
    }
    return count;
}

static int wave_in_sector(const Asteroids *field)
{
    return (field->wave + WAVES_PER_SECTOR - 1) % WAVES_PER_SECTOR + 1;
}

/* The left panel: the ship. */

static Role hull_role(const Ship *ship, int seat)
{
    return ship->hull <= LOW_HULL ? ROLE_RED : SHIP_ROLES[seat];
}

static void draw_hull(const Asteroids *field, int seat, Panel *panel)
{
    const Ship *ship = &field->ships[seat];
    char text[SCENE_TEXT_SIZE];
    utf8_format(text, sizeof text, "of %d", ship->max_hull);
    if (!asteroids_is_crew(field))
        scene_panel_number(panel, "hull", hull_role(ship, seat), ship->hull, text);
    text[0] = '\0';
    for (int i = 0; i < int_min(ship->max_hull, MAX_PIPS); i++)
        utf8_append(text, sizeof text, i < ship->hull ? "●" : "·");
    if (asteroids_is_crew(field))
        scene_panel_value(panel, "hull", hull_role(ship, seat), "%d of %d", ship->hull,
                          ship->max_hull);
    scene_panel(panel, hull_role(ship, seat), "%s", text);
}

static void draw_special(const Asteroids *field, int seat, Panel *panel)
{
    const char *name = SHIP_TYPES[field->voyage.ship_type].special;
    const int ticks = field->ships[seat].heat_ticks;
    char text[SCENE_TEXT_SIZE];
    utf8_format(text, sizeof text, "%s ready", name);
    if (ticks == 0)
        scene_panel_alert(panel, ROLE_ACCENT, text);
    else
        scene_panel_value(panel, name, ROLE_PLAIN, "in %d s", asteroids_whole_seconds(ticks));
}

static void draw_score(const Asteroids *field, const Ship *ship, Panel *panel)
{
    const int multiplier = score_multiplier(field, ship->streak);
    char marks[SCENE_TEXT_SIZE] = "";
    for (int i = 0; multiplier < MAX_MULTIPLIER && i < HITS_PER_MULTIPLIER_STEP; i++)
        utf8_append(marks, sizeof marks, i < ship->streak % HITS_PER_MULTIPLIER_STEP ? "•" : "·");
    scene_panel_value(panel, "score", ROLE_PLAIN, "%d", field->score);
    scene_panel_value(panel, "bonus", multiplier > 1 ? ROLE_FUEL : ROLE_PLAIN, "x%d %s", multiplier,
                      marks[0] ? marks : "max");
}

/* Says the most pressing of the things that last only a moment, or else what last hit the
 * ship. */
static void draw_passing_state(const Asteroids *field, const Ship *ship, Panel *panel)
{
    if (ship->guard_ticks > 0)
        scene_panel(panel, ROLE_ACCENT, "guard brakes");
    else if (voyage_is_at_speed(ship))
        scene_panel(panel, ROLE_FUEL, "at speed");
    else if (ship->shield_ticks > 0)
        scene_panel_value(panel, "shield", ROLE_ACCENT, "%d s",
                          asteroids_whole_seconds(ship->shield_ticks));
    else if (ship->triple_ticks > 0)
        scene_panel_value(panel, "triple", ROLE_ACCENT, "%d s",
                          asteroids_whole_seconds(ship->triple_ticks));
    else if (field->freeze_ticks > 0)
        scene_panel_value(panel, "freeze", ROLE_ACCENT, "%d s",
                          asteroids_whole_seconds(field->freeze_ticks));
    else if (ship->hull < ship->max_hull)
        scene_panel(panel, ROLE_FAINT, "hit by %s", voyage_culprit(ship->last_harm));
}

static void draw_crew(const Asteroids *field, const View *view, Panel *panel)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        char name[SCENE_TEXT_SIZE] = "";
        utf8_append_column(
            name, sizeof name, view->seats[seat].name,
            asteroids_is_wreck(field, seat) || asteroids_has_resigned(field, seat) ? 7 : 9);
        if (asteroids_is_wreck(field, seat))
            scene_panel(panel, ROLE_WARNING, "P%d %s down", seat + 1, name);
        else if (asteroids_has_resigned(field, seat))
            scene_panel(panel, ROLE_FAINT, "P%d %s gone", seat + 1, name);
        else
            scene_panel(panel, SHIP_ROLES[seat], "P%d %s %2d", seat + 1, name,
                        field->ships[seat].hull);
    }
}

static void draw_left_panel(const Asteroids *field, const View *view, int seat, Panel *panel)
{
    const Ship *ship = &field->ships[seat];
    const AsteroidsControls *controls = view->seats[seat].controls;
    draw_hull(field, seat, panel);
    scene_panel_gap(panel);
    draw_special(field, seat, panel);
    if (field->unarmed)
        scene_panel_value(panel, "gun", ROLE_WARNING, "dead");
    else if (controls)
        scene_panel_value(panel, "gun", ROLE_PLAIN, controls->manual ? "by hand" : "auto");
    scene_panel_gap(panel);
    draw_score(field, ship, panel);
    if (asteroids_is_crew(field)) {
        scene_panel_gap(panel);
        draw_crew(field, view, panel);
    }
    scene_panel_gap(panel);
    draw_passing_state(field, ship, panel);
}

/* The right panel: the sector, and what is in it. */

static void draw_boss(const Enemy *boss, Panel *panel)
{
    const EnemyType *type = enemy_type(boss);
    scene_panel_legend(panel, type->name, type->role, "%s %d/%d", type->name, boss->phase + 1,
                       BOSS_PHASES);
    scene_panel_meter(panel, type->role, 1 - (double)boss->hits / int_max(boss->armour, 1));
    scene_caption(&panel->brief, type->role, "%s %d%%", type->name,
                  100 - 100 * boss->hits / int_max(boss->armour, 1));
}

int voyage_groups_beaten(const Asteroids *field)
{
    return int_max(field->voyage.groups - (field->enemy_count > 0), 0);
}

static void draw_progress(const Asteroids *field, Panel *panel)
{
    const Voyage *voyage = &field->voyage;
    const Enemy *boss = enemy_find_boss(field);
    scene_panel(panel, ROLE_ACCENT, "SECTOR %d of %d", voyage->leg_count, VOYAGE_SECTORS);
    scene_caption(&panel->brief, ROLE_PLAIN, "%d · wave %d-%d", field->score, voyage->leg_count,
                  wave_in_sector(field));
    if (boss) {
        draw_boss(boss, panel);
        return;
    }
    if (groups_is_boss_wave(field))
        scene_panel(panel, ROLE_PLAIN, "%s", sectors_type(field)->boss);
    else
        scene_panel(panel, ROLE_PLAIN, "wave %d of %d", wave_in_sector(field),
                    WAVES_PER_SECTOR - 1);
    scene_panel_meter(panel, ROLE_ACCENT,
                      (double)voyage_groups_beaten(field) / groups_in_wave(field));
}

/* A mission is seldom a whole sector, so its panel says only what is left to fight. */
static void draw_mission_progress(const Asteroids *field, Panel *panel)
{
    const Enemy *boss = enemy_find_boss(field);
    const bool all_have_come = field->voyage.groups >= groups_in_wave(field) ||
                               (asteroids_is_choosing(field) && field->enemy_count > 0);
    if (boss) {
        draw_boss(boss, panel);
    } else if (!all_have_come && !groups_is_boss_wave(field)) {
        draw_progress(field, panel);
    } else if (field->enemy_count > 0 && !field->unarmed) {
        scene_panel_value(panel, "enemies", ROLE_PLAIN, "%d", field->enemy_count);
        if (field->tally.wasted > 0)
            scene_panel_value(panel, "wasted", ROLE_PLAIN, "%d", field->tally.wasted);
    }
}

/* Tells of an enemy that is new, and of the sector as it begins. Returns whether it told any. */
static bool draw_lessons(const Asteroids *field, Panel *panel)
{
    const int ticks = field->voyage.stage_ticks;
    const int before = panel->count;
    const Enemy *boss = enemy_find_boss(field);
    const int kind = boss && ticks < BOSS_LESSON_TICKS ? boss->kind : groups_newcomer(field);
    if (field->voyage.stage != STAGE_FLYING)
        return false;
    if (kind != NO_KIND) {
        const EnemyType *type = &ENEMY_TYPES[kind];
        if (!boss)
            scene_panel_legend(panel, type->name, type->role, "%s", type->name);
        scene_panel_prose(panel, type->role, "%s", type->habit);
        scene_panel_prose(panel, ROLE_PLAIN, "%s", type->answer);
        scene_panel_gap(panel);
    } else if (wave_in_sector(field) == 1 && ticks < SECTOR_LESSON_TICKS &&
               field->voyage.groups > 0) {
        scene_panel_prose(panel, ROLE_PLAIN, "%s", sectors_type(field)->about);
    }
    return panel->count > before;
}

/* Names the kinds of enemy that are on the field, and the pick-ups. */
static void draw_legend(const Asteroids *field, Panel *panel)
{
    bool pickups[PICKUP_KINDS] = {0};
    for (int kind = 0; ENEMY_TYPES[kind].name && panel->count < SCENE_PANEL_LINES; kind++) {
        const EnemyType *type = &ENEMY_TYPES[kind];
        if (type->rank != RANK_BOSS && enemy_find(field, kind))
            scene_panel_legend(panel, type->name, type->role, "%s", type->name);
    }
    for (int i = 0; i < field->pickup_count; i++)
        pickups[field->pickups[i].kind] = true;
    for (int kind = 0; kind < PICKUP_SALVAGE && panel->count < SCENE_PANEL_LINES; kind++)
        if (pickups[kind])
            scene_panel(panel, ROLE_ACCENT, "[%c] %s", PICKUP_SIGNS[kind], PICKUP_NAMES[kind]);
    if (pickups[PICKUP_SALVAGE] && panel->count < SCENE_PANEL_LINES)
        scene_panel_legend(panel, "salvage", ROLE_FUEL, "salvage");
}

static void draw_families(UpgradeSet upgrades, int most, Panel *panel)
{
    Family families[FAMILY_COUNT];
    const int count = int_min(voyage_families_by_size(upgrades, families), most);
    for (int i = 0; i < count; i++) {
        char pips[SCENE_TEXT_SIZE];
        scene_tally(pips, "◆", upgrades_in_family(upgrades, families[i]), MAX_FAMILY_PIPS);
        scene_panel(panel, FAMILY_ROLES[families[i]], "%-8s %s", FAMILY_NAMES[families[i]], pips);
    }
}

/* The build comes before the legend, which changes more often and so moves nothing else. */
static void draw_right_panel(const Asteroids *field, const Ship *ship, Panel *panel)
{
    draw_progress(field, panel);
    scene_panel_gap(panel);
    if (draw_lessons(field, panel))
        return;
    draw_families(ship->upgrades, MAX_FAMILY_LINES, panel);
    scene_panel_gap(panel);
    draw_legend(field, panel);
}

/* The last card. */

static const char *article_for(const Harm *harm)
{
    if (harm->kind < HARM_ROCK && ENEMY_TYPES[harm->blame].rank == RANK_BOSS)
        return "the";
    return strchr("aeiou", voyage_culprit(*harm)[0]) ? "an" : "a";
}

static void tell_death(const Asteroids *field, const Ship *ship, Scene *scene)
{
    static const char *const sentences[][2] = {
        [HARM_COLLISION] = {"You collided with", ""},
        [HARM_SHOT] = {"You were shot by", ""},
        [HARM_BEAM] = {"You were caught in", "'s beam"},
        [HARM_SHELL] = {"You were under", "'s shell"},
        [HARM_ROCK] = {"You were hit by", ""},
        [HARM_MINE] = {"You were caught in", "'s blast"},
        [HARM_STAR] = {"You fell into", ""},
    };
    const Harm *harm = &ship->last_harm;
    scene_banner(scene, ROLE_RED, "LOST IN SECTOR %d", field->voyage.leg_count);
    if (ship->jump_ticks == JUMP_FOR_GOOD) {
        scene_banner(scene, ROLE_WARNING, "The pilot has left the ship.");
        return;
    }
    scene_banner(scene, ROLE_WARNING, "%s %s %s%s.", sentences[harm->kind][0], article_for(harm),
                 voyage_culprit(*harm), sentences[harm->kind][1]);
}

static void draw_result(const Asteroids *field, const Ship *ship, Scene *scene)
{
    const Voyage *voyage = &field->voyage;
    const int seconds = voyage->flown_ticks / TICKS_PER_SECOND;
    char origin[SCENE_TEXT_SIZE];
    if (field->status == STATUS_LOST) {
        tell_death(field, ship, scene);
        scene->focus_explains = true;
    } else {
        scene_banner(scene, ROLE_ACCENT, "HOME AT LAST");
        scene_banner(scene, ROLE_FUEL, "The %s is beaten. The way is clear.",
                     sectors_type(field)->boss);
    }
    scene_headline(scene, "%d", field->score);
    scene_banner(scene, ROLE_PLAIN, "%d points in %d:%02d", field->score, seconds / 60,
                 seconds % 60);
    if (voyage->day > 0)
        utf8_format(origin, sizeof origin, "%d-%02d-%02d", voyage->day / 10000,
                    voyage->day / 100 % 100, voyage->day % 100);
    else
        utf8_format(origin, sizeof origin, "seed %" PRIu64, field->seed);
    scene_banner(scene, ROLE_FAINT, "%s · level %d · %s", SHIP_TYPES[voyage->ship_type].name,
                 voyage->difficulty + 1, origin);
}

/* The route and the build are prose, so that a window without panels shows them too. */
static void draw_route(const Asteroids *field, Panel *panel)
{
    const Voyage *voyage = &field->voyage;
    scene_panel(panel, ROLE_ACCENT, "ROUTE");
    for (int i = 0; i < voyage->leg_count; i++) {
        const SectorType *sector = &SECTOR_TYPES[voyage->legs[i].sector];
        const bool passed = i + 1 < voyage->leg_count || field->status == STATUS_WON;
        scene_panel_prose(panel, passed ? ROLE_PLAIN : ROLE_RED, "%d %s", i + 1, sector->name);
        if (passed || groups_is_boss_wave(field))
            scene_panel_legend(panel, sector->boss,
                               ENEMY_TYPES[enemy_kind_named(sector->boss)].role, "%s",
                               sector->boss);
        else
            scene_panel(panel, ROLE_FAINT, "  wave %d of %d", wave_in_sector(field),
                        WAVES_PER_SECTOR - 1);
    }
}

/* Lists the upgrades, with the largest family's first, and returns their number. */
static int list_by_family(UpgradeSet upgrades, const Upgrade *rows[MAX_UPGRADES])
{
    Family families[FAMILY_COUNT];
    const int family_count = voyage_families_by_size(upgrades, families);
    int count = 0;
    for (int i = 0; i < family_count; i++)
        for (int upgrade = 0; upgrade < UPGRADE_COUNT; upgrade++)
            if ((upgrades & upgrade_bit(upgrade)) && UPGRADES[upgrade].family == families[i])
                rows[count++] = &UPGRADES[upgrade];
    return count;
}

/* Each upgrade has a line, unless there are too many. Then those of a family run on. */
static void draw_build(UpgradeSet upgrades, Panel *panel)
{
    const Upgrade *rows[MAX_UPGRADES];
    const int count = list_by_family(upgrades, rows);
    scene_panel(panel, ROLE_ACCENT, "BUILD");
    for (int i = 0; i < count; i++) {
        if (count >= SCENE_PANEL_LINES && i > 0 && rows[i]->family == rows[i - 1]->family)
            utf8_append(panel->lines[panel->count - 1].caption.text, SCENE_TEXT_SIZE, ", %s",
                        rows[i]->name);
        else
            scene_panel_prose(panel, FAMILY_ROLES[rows[i]->family], "%s", rows[i]->name);
    }
}

/* What is in the frame, and what a pause shows. */

static void add_notes(const Asteroids *field, UpgradeSet upgrades, Scene *scene)
{
    const ShipType *type = &SHIP_TYPES[field->voyage.ship_type];
    const Enemy *boss = enemy_find_boss(field);
    const Upgrade *rows[MAX_UPGRADES];
    const int count = list_by_family(upgrades, rows);
    for (int i = 0; i < count; i++)
        scene_note(scene, FAMILY_ROLES[rows[i]->family], rows[i]->name, rows[i]->about);
    if (boss)
        scene_note(scene, enemy_type(boss)->role, enemy_type(boss)->name, enemy_type(boss)->answer);
    else
        scene_note(scene, ROLE_PLAIN, type->name, type->about);
}

static void draw_title(const Asteroids *field, const View *view, int seat, Scene *scene)
{
    const Voyage *voyage = &field->voyage;
    const AsteroidsControls *controls = view->seats[seat].controls;
    const bool flying = field->status == STATUS_PLAYING && voyage->stage == STAGE_FLYING;
    if (!view->in_mission)
        scene_caption(&scene->title, ROLE_PLAIN, "%s%s", sectors_type(field)->name,
                      asteroids_demo_mark(field, &view->seats[seat]));
    if (field->status == STATUS_PLAYING && voyage->stage == STAGE_CLEARED)
        scene_caption(&scene->title, ROLE_ACCENT,
                      groups_is_boss_wave(field) ? "sector cleared" : "wave cleared");
    if (field->status == STATUS_LOST || (flying && field->ships[seat].hull <= 1))
        scene->frame = ROLE_RED;
    if (flying && controls && !controls->manual && !field->unarmed && field->wave == 1 &&
        voyage->stage_ticks < GUN_LESSON_TICKS && !scene->advice.text[0])
        scene_caption(&scene->advice, ROLE_ACCENT, "the gun fires by itself when + shows");
}

void voyage_draw_panels(const Asteroids *field, const View *view, int seat, Scene *scene)
{
    const Ship *ship = &field->ships[seat];
    scene->focus = ship->body.pos;
    draw_title(field, view, seat, scene);
    scene_caption(&scene->left.brief, hull_role(ship, seat), "hull %d/%d", ship->hull,
                  ship->max_hull);
    if (ship->heat_ticks == 0 && field->status == STATUS_PLAYING)
        utf8_append(scene->left.brief.text, SCENE_TEXT_SIZE, " [%s]",
                    SHIP_TYPES[field->voyage.ship_type].special);
    if (view->in_mission) { /* its goals and its result take the place of the rest */
        draw_left_panel(field, view, seat, &scene->left);
        draw_mission_progress(field, &scene->right);
        add_notes(field, ship->upgrades, scene);
        if (field->status == STATUS_LOST)
            tell_death(field, ship, scene);
    } else if (field->status == STATUS_PLAYING) {
        draw_left_panel(field, view, seat, &scene->left);
        draw_right_panel(field, ship, &scene->right);
        add_notes(field, ship->upgrades, scene);
    } else {
        draw_route(field, &scene->left);
        draw_build(ship->upgrades, &scene->right);
        draw_result(field, ship, scene);
    }
}
