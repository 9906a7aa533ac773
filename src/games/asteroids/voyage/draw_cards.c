#include "games/asteroids/draw.h"
#include "games/asteroids/enemy_types.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/groups.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/voyage.h"
#include "text/utf8.h"

#include <assert.h>

static_assert((int)DRAFT_CARDS <= (int)SCENE_MAX_CARDS, "a scene has room for a draft");

static int focus_percent(UpgradeSet upgrades)
{
    return (int)(100 * (upgrades_focus(upgrades) - 1) + 0.5);
}

static void draw_repair(const Ship *ship, Card *card)
{
    card->emblem = "repair";
    scene_caption(&card->name, ROLE_ACCENT, "repair");
    scene_caption(&card->kind, ROLE_ACCENT, "hull %d of %d", ship->hull, ship->max_hull);
    scene_panel_prose(&card->text, ROLE_PLAIN, "Mends %d hull, in the place of an upgrade.",
                      REPAIR_HULL);
}

static void draw_upgrade(const Ship *ship, int index, Card *card)
{
    const Upgrade *upgrade = &UPGRADES[index];
    const Role role = FAMILY_ROLES[upgrade->family];
    const int held = upgrades_in_family(ship->upgrades, upgrade->family);
    const int partner = cards_partner(ship->upgrades, index);
    const int gain =
        focus_percent(ship->upgrades | upgrade_bit(index)) - focus_percent(ship->upgrades);
    card->emblem = FAMILY_NAMES[upgrade->family];
    scene_caption(&card->name, role, "%s", upgrade->name);
    scene_caption(&card->kind, role, "%s", FAMILY_NAMES[upgrade->family]);
    if (held > 0)
        utf8_append(card->kind.text, SCENE_TEXT_SIZE, " · %d held", held);
    scene_panel_prose(&card->text, ROLE_PLAIN, "%s", upgrade->about);
    scene_panel_gap(&card->text);
    if (upgrade->price)
        scene_panel_prose(&card->text, ROLE_WARNING, "Price: %s", upgrade->price);
    if (partner >= 0)
        scene_panel_prose(&card->text, ROLE_ACCENT, "Combines with %s.", UPGRADES[partner].name);
    if (upgrade->crown)
        scene_caption(&card->text.footer, ROLE_FUEL, "★ crown · +%d%% ★", gain);
    else if (gain > 0)
        scene_caption(&card->text.footer, role, "+%d%% damage", gain);
}

static void draw_draft(const Asteroids *field, int seat, Scene *scene)
{
    const Ship *ship = &field->ships[seat];
    const int left = field->voyage.drafts - ship->drafts;
    int cards[DRAFT_CARDS];
    cards_offer(field, seat, cards);
    scene_caption(&scene->title, ROLE_ACCENT, "CHOOSE AN UPGRADE");
    if (left > 1)
        utf8_append(scene->title.text, SCENE_TEXT_SIZE, ", AND THEN %d MORE", left - 1);
    for (int i = 0; i < DRAFT_CARDS; i++) {
        if (cards[i] == CARD_REPAIR)
            draw_repair(ship, scene_card(scene));
        else
            draw_upgrade(ship, cards[i], scene_card(scene));
    }
}

/* Says what the ship has, what that is worth, and what comes next. */
static void remark_on_draft(const Asteroids *field, const Ship *ship, Scene *scene)
{
    const SectorType *sector = sectors_type(field);
    Family families[FAMILY_COUNT];
    const int count = voyage_families_by_size(ship->upgrades, families);
    char build[SCENE_TEXT_SIZE] = "";
    for (int i = 0; i < count; i++)
        utf8_append(build, sizeof build, "%s%s %d", i ? " · " : "", FAMILY_NAMES[families[i]],
                    upgrades_in_family(ship->upgrades, families[i]));
    if (groups_is_boss_wave(field))
        scene_remark(scene, ROLE_WARNING, "Next comes the %s.", sector->boss);
    else if (field->wave % WAVES_PER_SECTOR == 1)
        scene_remark(scene, ROLE_PLAIN, "%s", sector->about);

    if (count > 0)
        scene_remark(scene, FAMILY_ROLES[families[0]], "%s", build);
    scene_remark(scene, ROLE_FAINT,
                 "The more you hold of a card's family, the more damage it adds.");
}

static void draw_route(const Asteroids *field, const Leg *leg, int index, Card *card)
{
    const SectorType *sector = &SECTOR_TYPES[leg->sector];
    const Prize *prize = &PRIZES[leg->prize];
    const Role role = ENEMY_TYPES[enemy_kind_named(sector->boss)].role;
    card->emblem = sector->boss;
    scene_caption(&card->name, role, "%s", sector->name);
    scene_caption(&card->kind, role, "boss: the %s", sector->boss);
    scene_panel_prose(&card->text, ROLE_PLAIN, "%s", sector->about);
    scene_panel_gap(&card->text);
    scene_panel_prose(&card->text, ROLE_FUEL, "Prize: %s. %s", prize->name, prize->about);
    scene_panel_gap(&card->text);
    for (int i = 0; i < COMMON_ENEMIES; i++) {
        const EnemyType *type = &ENEMY_TYPES[leg->common[i]];
        scene_panel_legend(&card->text, type->name, type->role, "many %ss", type->name);
    }
    Caption *votes = &card->text.footer;
    votes->role = ROLE_ACCENT;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (field->ships[seat].voted && field->ships[seat].card == index)
            utf8_append(votes->text, SCENE_TEXT_SIZE, "%s P%d",
                        votes->text[0] ? "" : "votes:", seat + 1);
}

static void draw_routes(const Asteroids *field, Scene *scene)
{
    Leg routes[ROUTE_CARDS];
    char way[SCENE_TEXT_SIZE] = "";
    cards_routes(field, routes);
    scene_caption(&scene->title, ROLE_ACCENT, "CHOOSE THE WAY TO SECTOR %d",
                  field->voyage.leg_count + 1);
    for (int i = 0; i < ROUTE_CARDS; i++)
        draw_route(field, &routes[i], i, scene_card(scene));
    for (int i = 0; i < VOYAGE_SECTORS; i++)
        utf8_append(way, sizeof way, "%s → ",
                    i < field->voyage.leg_count ? SECTOR_TYPES[field->voyage.legs[i].sector].name
                                                : "?");
    scene_remark(scene, ROLE_FAINT, "%shome", way);
}

static void remark_on_crew(const Asteroids *field, const View *view, Scene *scene)
{
    char names[SCENE_TEXT_SIZE] = "";
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        const char *name = view->seats[seat].controls ? "you" : view->seats[seat].name;
        if (voyage_card_count(field, seat) > 0)
            utf8_append(names, sizeof names, "%s%.*s", names[0] ? ", " : "", utf8_fit(name, 10),
                        name);
    }
    scene_remark(scene, ROLE_WARNING, "%d s left for %s",
                 asteroids_whole_seconds(int_max(CREW_CHOICE_TICKS - field->voyage.stage_ticks, 0)),
                 names);
}

/* Whoever has finished their draft watches that of the first seat that has not. */
static int drafting_seat(const Asteroids *field, int own)
{
    for (int seat = 0; voyage_card_count(field, own) == 0 && seat < asteroids_ship_count(field);
         seat++)
        if (voyage_card_count(field, seat) > 0)
            return seat;
    return own;
}

void voyage_draw_cards(const Asteroids *field, const View *view, int seat, Scene *scene)
{
    const bool routes = field->voyage.stage == STAGE_ROUTE;
    const int shown = routes ? seat : drafting_seat(field, seat);
    const Ship *own = &field->ships[seat];
    scene_caption(&scene->left.brief, scene->left.brief.role, "hull %d/%d · score %d", own->hull,
                  own->max_hull, field->score);
    if (routes)
        scene_caption(&scene->right.brief, ROLE_PLAIN, "%s cleared", sectors_type(field)->name);
    else
        scene_caption(&scene->right.brief, ROLE_PLAIN, "%s, wave %d-%d", sectors_type(field)->name,
                      field->voyage.leg_count,
                      field->wave - WAVES_PER_SECTOR * asteroids_depth(field));
    if (asteroids_is_crew(field))
        remark_on_crew(field, view, scene);
    if (routes) {
        draw_routes(field, scene);
    } else {
        draw_draft(field, shown, scene);
        remark_on_draft(field, &field->ships[shown], scene);
    }
    if (!routes && asteroids_is_crew(field) && !view->seats[shown].controls)
        scene_caption(&scene->title, SHIP_ROLES[shown], "P%d %s is choosing", shown + 1,
                      view->seats[shown].name);
    scene->choice.pointed = int_min(field->ships[shown].card, scene->choice.count - 1);
}
