#include "games/asteroids/voyage/cards.h"

#include "games/asteroids/voyage/groups.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/upgrades.h"

#include <string.h>

enum { PRIZE_COUNT = 4 }; /* the prizes that revision 3 offers, after the first row */

bool cards_may_offer(const Asteroids *field, UpgradeSet held, int upgrade)
{
    const Upgrade *row = &UPGRADES[upgrade];
    if ((held & upgrade_bit(upgrade)) || row->since > field->revision)
        return false;
    if (row->crown)
        return upgrades_in_family(held, row->family) >= KIN_FOR_A_CROWN;
    return !row->after || (held & upgrade_bit(upgrade_find(row->after)));
}

/* Returns how likely an upgrade is to be the card at `position`, beside the cards before it. */
static double weight_of(UpgradeSet held, const int *cards, int position, int upgrade)
{
    const Upgrade *row = &UPGRADES[upgrade];
    const int kin = upgrades_in_family(held, row->family);
    for (int i = 0; i < position; i++)
        if (cards[i] == upgrade)
            return 0;
    if (held == 0)
        return row->opens;
    return position == 0 ? 0.01 + kin : 1;
}

/* Each upgrade draws a lot of its own, so a row that a later revision adds changes no other's. */
static int draw_card(const Asteroids *field, int seat, const int *cards, int position)
{
    const Ship *ship = &field->ships[seat];
    Rng rng = sectors_generator(field, "offer",
                                (ship->drafts * MAX_SHIPS + seat) * DRAFT_CARDS + position);
    int best = CARD_REPAIR;
    double highest = 0;
    for (int i = 0; i < UPGRADE_COUNT; i++) {
        const double lot = rng_between(&rng, 0.1, 1);
        const double weighted = cards_may_offer(field, ship->upgrades, i)
                                    ? lot * weight_of(ship->upgrades, cards, position, i)
                                    : 0;
        if (weighted > highest) {
            highest = weighted;
            best = i;
        }
    }
    return best;
}

void cards_offer(const Asteroids *field, int seat, int cards[DRAFT_CARDS])
{
    const Ship *ship = &field->ships[seat];
    for (int i = 0; i < DRAFT_CARDS; i++)
        cards[i] = draw_card(field, seat, cards, i);
    if (2 * ship->hull <= ship->max_hull)
        cards[DRAFT_CARDS - 1] = CARD_REPAIR;
}

static bool names_partner(const Upgrade *upgrade, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = upgrade->with; at; at = strchr(at, ',')) {
        at += strspn(at, ", ");
        if (strncmp(at, name, length) == 0 && (at[length] == ',' || at[length] == '\0'))
            return true;
    }
    return false;
}

int cards_partner(UpgradeSet held, int upgrade)
{
    const Upgrade *offered = &UPGRADES[upgrade];
    for (int i = 0; i < UPGRADE_COUNT; i++)
        if ((held & upgrade_bit(i)) && (names_partner(offered, UPGRADES[i].name) ||
                                        names_partner(&UPGRADES[i], offered->name)))
            return i;
    return offered->after && (held & upgrade_bit(upgrade_find(offered->after)))
               ? upgrade_find(offered->after)
               : -1;
}

static bool have_one_boss(int sector, int other)
{
    return strcmp(SECTOR_TYPES[sector].boss, SECTOR_TYPES[other].boss) == 0;
}

/* Draws a sector whose boss has not been met. If it can, it draws another boss than that of the
 * sector `beside`, which is -1 for none. */
static int draw_sector(const Asteroids *field, Rng rng, int beside)
{
    const Voyage *voyage = &field->voyage;
    int best = 0;
    double highest = 0;
    for (int i = 0; SECTOR_TYPES[i].name; i++) {
        double lot = rng_between(&rng, 1, 2) + (beside < 0 || !have_one_boss(i, beside));
        for (int leg = 0; leg < voyage->leg_count; leg++)
            lot *= !have_one_boss(i, voyage->legs[leg].sector);
        if (lot > highest && i != beside && SECTOR_TYPES[i].since <= field->revision) {
            highest = lot;
            best = i;
        }
    }
    return best;
}

/* Returns a number below `count` that is not `other`. */
static int draw_another(Rng *rng, int count, int other)
{
    return (other + 1 + rng_below(rng, count - 1)) % count;
}

void cards_routes(const Asteroids *field, Leg routes[ROUTE_CARDS])
{
    const int depth = field->voyage.leg_count;
    int roles[MAX_ROLES];
    const int role_count = groups_roles_by_wave(field, depth * WAVES_PER_SECTOR + 1, roles);
    Rng rng = sectors_generator(field, "route", depth);
    int prize = rng_below(&rng, PRIZE_COUNT);
    for (int i = 0; i < ROUTE_CARDS; i++) {
        const int first = rng_below(&rng, role_count);
        const int second = draw_another(&rng, role_count, first);
        const Rng lots = sectors_generator(field, "sector", depth * ROUTE_CARDS + i);
        prize = draw_another(&rng, PRIZE_COUNT, prize);
        routes[i] = (Leg){draw_sector(field, lots, i > 0 ? routes[0].sector : -1),
                          depth > 0 ? 1 + prize : 0,
                          {roles[first], roles[second]}};
    }
}
