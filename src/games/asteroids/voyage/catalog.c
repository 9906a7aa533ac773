#include "games/asteroids/voyage/catalog.h"

#include "games/asteroids/controls.h"
#include "games/asteroids/enemy_types.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/upgrades.h"
#include "games/asteroids/voyage/voyage.h"
#include "text/utf8.h"

#include <assert.h>

#define MIDDLE ((Vec){0.5, 0.5})
#define PORTRAIT_RADIUS 0.22 /* an enemy is enlarged to this, as a share of the picture */
#define MAX_ZOOM 4.5

static const char *const HELP[] = {
    "Cross five sectors. Each has three waves and then a boss.",
    "The gun fires by itself when the sight (+) shows, so point the ship and keep moving. One tap "
    "turns a little, and four quick taps turn you round. {hyperspace} is your ship's special move.",
    "Each hit costs a point of hull, which is seldom mended. Enemies show ! before they strike. "
    "Their salvage raises your multiplier, until you are hit.",
    "Before each wave, point at a card with the arrows and take it with {confirm}. The more "
    "upgrades "
    "you have of one family, the harder you hit. After a boss you choose the next sector.",
    "In a crew, each drafts for their own ship. Fly to a friend's wreck to bring them back.",
    NULL,
};

static const Action WORDS[MAX_ACTIONS] = {
    [ASTEROIDS_FIRE] = {.about = "fire, or take a card"},
    [ASTEROIDS_AUTOFIRE] = {.about = "auto-fire on or off"},
    [ASTEROIDS_HYPERSPACE] = {.about = "special move", .hint = "special"},
};

/* The items. */

static CatalogItem item_named(const char *name, const char *about)
{
    CatalogItem item = {.about = about, .role = ROLE_ACCENT};
    utf8_format(item.name, sizeof item.name, "%s", name);
    return item;
}

/* Adds nothing if `text` is NULL. */
static void add_fact(CatalogItem *item, const char *name, FactKind kind, const char *text)
{
    if (!text)
        return;
    assert(item->fact_count < CATALOG_MAX_FACTS);
    CatalogFact *fact = &item->facts[item->fact_count++];
    *fact = (CatalogFact){name, kind};
    utf8_format(fact->text, sizeof fact->text, "%s", text);
}

static void add_number(CatalogItem *item, const char *name, int number)
{
    char text[SCENE_WORD_SIZE];
    utf8_format(text, sizeof text, "%d", number);
    add_fact(item, name, FACT_NUMBER, text);
}

static CatalogItem upgrade_item(const Upgrade *row)
{
    CatalogItem item = item_named(row->name, row->about);
    char kin[SCENE_TEXT_SIZE];
    item.family = FAMILY_NAMES[row->family];
    utf8_format(kin, sizeof kin, "%d %s upgrades", KIN_FOR_A_CROWN, item.family);
    add_fact(&item, "kind", FACT_TEXT, row->crown ? "crown" : NULL);
    add_fact(&item, "price", FACT_TEXT, row->price);
    add_fact(&item, "needs", FACT_TEXT, row->crown ? kin : row->after);
    add_fact(&item, "combines", FACT_NAMES, row->with);
    return item;
}

static CatalogSection section_of(const EnemyType *type)
{
    if (type->rank == RANK_EARLIER)
        return CATALOG_SECTIONS;
    return type->rank == RANK_BOSS ? CATALOG_BOSSES : CATALOG_ENEMIES;
}

/* Returns the kind of the section's enemy at that index, or -1. */
static int enemy_kind_at(CatalogSection section, int index)
{
    for (int kind = 0; ENEMY_TYPES[kind].name; kind++)
        if (section_of(&ENEMY_TYPES[kind]) == section && index-- == 0)
            return kind;
    return -1;
}

static CatalogItem enemy_item(const EnemyType *row)
{
    CatalogItem item = item_named(row->name, row->habit);
    item.role = row->role;
    add_fact(&item, "habit", FACT_REPEAT, row->habit);
    add_fact(&item, "answer", FACT_TEXT, row->answer);
    add_number(&item, "armour", row->armour);
    add_number(&item, "points", row->points);
    return item;
}

static CatalogItem sector_item(const SectorType *row)
{
    CatalogItem item = item_named(row->name, row->about);
    add_fact(&item, "edges", FACT_TEXT, row->walled ? "walls" : "open");
    add_fact(&item, "boss", FACT_TEXT, row->boss);
    return item;
}

static CatalogItem ship_item(const ShipType *row)
{
    CatalogItem item = item_named(row->name, row->about);
    utf8_format(item.feat, sizeof item.feat, "%s", row->feat.about ? row->feat.about : "");
    add_number(&item, "hull", row->hull);
    add_fact(&item, "special", FACT_TEXT, row->special);
    return item;
}

static CatalogItem level_item(int index)
{
    CatalogItem item = item_named("level", HARDSHIPS[index].about);
    char below[SCENE_WORD_SIZE];
    utf8_append(item.name, sizeof item.name, " %d", index + 1);
    if (index == 0)
        return item;
    utf8_format(item.feat, sizeof item.feat, "Win a voyage at level %d.", index);
    utf8_format(below, sizeof below, "level %d", index);
    add_fact(&item, "includes", FACT_TEXT, below);
    return item;
}

static CatalogItem item_at(CatalogSection section, int index)
{
    const int kind = enemy_kind_at(section, index);
    if (kind >= 0)
        return enemy_item(&ENEMY_TYPES[kind]);
    if (section == CATALOG_UPGRADES && UPGRADES[index].name)
        return upgrade_item(&UPGRADES[index]);
    if (section == CATALOG_SECTORS && SECTOR_TYPES[index].name)
        return sector_item(&SECTOR_TYPES[index]);
    if (section == CATALOG_SHIPS && SHIP_TYPES[index].name)
        return ship_item(&SHIP_TYPES[index]);
    if (section == CATALOG_LEVELS && index < DIFFICULTY_LEVELS)
        return level_item(index);
    return (CatalogItem){0};
}

/* What a voyage has found. */

static bool recall(const void *state, Setup *setup)
{
    const Asteroids *field = state;
    if (!asteroids_is_voyage(field))
        return false;
    setup->rule_set = RULES_VOYAGE;
    setup->seed = field->seed;
    setup->ship = field->voyage.ship_type;
    setup->difficulty = field->voyage.difficulty;
    setup->day = field->voyage.day;
    return true;
}

static uint64_t bit(int index)
{
    return (uint64_t)1 << index;
}

static bool has_crown(UpgradeSet held)
{
    for (int i = 0; i < UPGRADE_COUNT; i++)
        if (UPGRADES[i].crown && (held & upgrade_bit(i)))
            return true;
    return false;
}

static bool has_done(const Asteroids *field, int seat, Feat feat)
{
    return feat.about && field->tally.motherships >= feat.bosses &&
           field->voyage.leg_count >= feat.sector &&
           (!feat.crown || has_crown(field->ships[seat].upgrades));
}

static UpgradeSet on_offer(const Asteroids *field, int seat)
{
    int cards[DRAFT_CARDS];
    UpgradeSet offered = 0;
    if (field->voyage.stage != STAGE_DRAFT || voyage_card_count(field, seat) == 0)
        return 0;
    cards_offer(field, seat, cards);
    for (int i = 0; i < DRAFT_CARDS; i++)
        offered |= cards[i] >= 0 ? upgrade_bit(cards[i]) : 0;
    return offered;
}

static Finds finds_of(const void *state, int seat)
{
    const Asteroids *field = state;
    const Voyage *voyage = &field->voyage;
    Finds finds = {0};
    int counts[CATALOG_SECTIONS] = {0};
    finds.bits[CATALOG_UPGRADES] = field->ships[seat].upgrades | on_offer(field, seat);
    finds.bits[CATALOG_UPGRADES] &= bit(UPGRADE_COUNT) - 1;
    for (int kind = 0; ENEMY_TYPES[kind].name; kind++) {
        const CatalogSection section = section_of(&ENEMY_TYPES[kind]);
        if (section != CATALOG_SECTIONS)
            finds.bits[section] |= (voyage->met >> kind & 1) << counts[section]++;
    }
    for (int leg = 0; leg < voyage->leg_count; leg++)
        finds.bits[CATALOG_SECTORS] |= bit(voyage->legs[leg].sector);
    for (int ship = 0; SHIP_TYPES[ship].name; ship++)
        finds.bits[CATALOG_SHIPS] |= has_done(field, seat, SHIP_TYPES[ship].feat) ? bit(ship) : 0;
    for (int level = 1; field->status == STATUS_WON && level < DIFFICULTY_LEVELS; level++)
        finds.bits[CATALOG_LEVELS] |= level <= voyage->difficulty + 1 ? bit(level) : 0;
    return finds;
}

static double pose(void *state, CatalogSection section, int index)
{
    Asteroids *field = state;
    Ship *ship = &field->ships[0];
    const int kind = enemy_kind_at(section, index);
    field->voyage.stage = STAGE_FLYING;
    field->sector = (Sector){0};
    if (kind >= 0) {
        ship->body.pos = vec(MIDDLE.x, 0.1); /* out of the picture */
        enemy_send(field, kind, MIDDLE);
        field->enemies[0].arriving_ticks = 0;
        return lesser(PORTRAIT_RADIUS / ENEMY_TYPES[kind].radius, MAX_ZOOM);
    }
    if (section != CATALOG_SECTORS)
        return 0;
    field->voyage.legs[0].sector = index;
    sectors_generate(field);
    ship->body.pos = sectors_start(field, 0);
    return 1;
}

const GameVoyage ASTEROIDS_VOYAGE = {
    .rule_set = RULES_VOYAGE,
    .title = "Voyage",
    .about = "five sectors and their bosses, with a new upgrade before each wave",
    .help = HELP,
    .words = WORDS,
    .item = item_at,
    .recall = recall,
    .finds = finds_of,
    .pose = pose,
};
