#include "games/asteroids/voyage/voyage.h"

#include "games/asteroids/rewards.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/groups.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/upgrades.h"

/* No multiplier counts for these, so that getting further beats a good streak. A wave's points are
 * those for each sector reached. */
enum { WAVE_POINTS = 2000, BOSS_WAVE_POINTS = 15000, POINTS_PER_HULL_LEFT = 10000 };

static void set_stage(Asteroids *field, Stage stage)
{
    field->voyage.stage = stage;
    field->voyage.stage_ticks = 0;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        field->ships[seat].card = 0;
        field->ships[seat].voted = false;
    }
}

static void mend(Ship *ship, int hull)
{
    ship->hull = int_min(ship->hull + hull, ship->max_hull);
}

/* Clears the field, and puts the ships at their places in the sector. */
static void reset_field(Asteroids *field)
{
    field->rock_count = field->bullet_count = field->enemy_count = 0;
    field->pickup_count = field->device_count = field->freeze_ticks = 0;
    sectors_generate(field);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        Ship *ship = &field->ships[seat];
        ship->body = (Body){sectors_start(field, seat)};
        ship->heading = ship->body.pos.y < 0.5 ? 0 : 90; /* a low start is below a star */
        ship->thrust = ship->reload_ticks = ship->heat_ticks = ship->guard_ticks = 0;
        ship->shield_ticks = ship->triple_ticks = 0;
    }
}

/* Only a mission has anything on the field by now. Its enemies take the place of the wave's groups,
 * but not of a boss. */
static void begin_wave(Asteroids *field)
{
    const bool has_own_enemies = field->enemy_count > 0 && !groups_is_boss_wave(field);
    set_stage(field, STAGE_FLYING);
    field->voyage.groups = has_own_enemies ? groups_in_wave(field) : 0;
    field->voyage.group_ticks = 0;
    field->rng = sectors_generator(field, "wave", field->wave);
    if (asteroids_is_empty(field))
        reset_field(field);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (!asteroids_has_resigned(field, seat))
            upgrades_begin_wave(field, seat);
}

static void begin_draft(Asteroids *field, int drafts)
{
    field->voyage.drafts = int_min(field->voyage.drafts + drafts, MAX_DRAFTS);
    set_stage(field, STAGE_DRAFT);
    reset_field(field);
}

/* The draft that the last boss earned comes after the route, when the next sector is known. */
static void enter_sector(Asteroids *field, int route)
{
    Voyage *voyage = &field->voyage;
    Leg routes[ROUTE_CARDS];
    cards_routes(field, routes);
    const Prize *prize = &PRIZES[routes[route].prize];
    if (voyage->leg_count < VOYAGE_SECTORS)
        voyage->legs[voyage->leg_count++] = routes[route];
    for (Ship *ship = field->ships; ship < field->ships + asteroids_ship_count(field); ship++) {
        ship->max_hull = int_min(ship->max_hull + prize->hull, MAX_HULL);
        mend(ship, prize->mending);
    }
    begin_draft(field, 1 + prize->drafts);
}

void voyage_welcome(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    ship->hull = ship->max_hull =
        SHIP_TYPES[field->voyage.ship_type].hull + sectors_hardship(field).hull;
    ship->body.pos = sectors_start(field, seat);
}

void voyage_start(Asteroids *field, const Setup *setup)
{
    field->voyage = (Voyage){setup->ship, setup->difficulty, setup->day};
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        voyage_welcome(field, seat);
    enter_sector(field, 0);
}

void voyage_start_midway(Asteroids *field, const VoyageOutset *outset)
{
    Voyage *voyage = &field->voyage;
    voyage_start(field, &(Setup){.ship = outset->ship_type});
    if (outset->sector != USUAL_SECTOR)
        voyage->legs[0].sector = outset->sector;
    while (voyage->leg_count * WAVES_PER_SECTOR < field->wave)
        voyage->legs[voyage->leg_count++] = voyage->legs[0];
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        for (int upgrade = 0; upgrade < UPGRADE_COUNT; upgrade++)
            if (outset->upgrades & upgrade_bit(upgrade))
                upgrades_take(field, seat, upgrade);
        if (outset->hull != USUAL_HULL)
            field->ships[seat].hull = field->ships[seat].max_hull = outset->hull;
    }
    voyage->drafts = outset->drafts;
    reset_field(field);
}

void voyage_release(Asteroids *field)
{
    if (field->voyage.drafts == 0)
        begin_wave(field);
}

int voyage_card_count(const Asteroids *field, int seat)
{
    const Ship *ship = &field->ships[seat];
    if (!asteroids_is_choosing(field) || asteroids_has_resigned(field, seat))
        return 0;
    if (field->voyage.stage == STAGE_ROUTE)
        return ship->voted ? 0 : ROUTE_CARDS;
    return ship->drafts < field->voyage.drafts ? DRAFT_CARDS : 0;
}

static void take_card(Asteroids *field, int seat)
{
    Ship *ship = &field->ships[seat];
    int cards[DRAFT_CARDS];
    if (field->voyage.stage == STAGE_ROUTE) {
        ship->voted = true;
        return;
    }
    cards_offer(field, seat, cards);
    if (cards[ship->card] == CARD_REPAIR)
        mend(ship, REPAIR_HULL);
    else
        upgrades_take(field, seat, cards[ship->card]);
    ship->drafts++;
    ship->card = 0;
}

static bool abstains(const Asteroids *field, Command command)
{
    return field->voyage.stage == STAGE_ROUTE && (command.buttons & BUTTON_ABSTAIN);
}

/* The most votes win, and the first seat that votes breaks a tie. */
static int winning_route(const Asteroids *field, const Command *commands)
{
    int lead = 0;
    int first = 0;
    for (int seat = asteroids_ship_count(field) - 1; seat >= 0; seat--) {
        if (abstains(field, commands[seat]) || asteroids_has_resigned(field, seat))
            continue;
        first = field->ships[seat].card > 0;
        lead += first ? 1 : -1;
    }
    return lead == 0 ? first : lead > 0;
}

void voyage_choose(Asteroids *field, const Command *commands)
{
    Voyage *voyage = &field->voyage;
    const bool time_is_up = asteroids_is_crew(field) && voyage->stage_ticks >= CREW_CHOICE_TICKS;
    bool waiting = false;
    asteroids_increment(&voyage->stage_ticks);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        const int count = voyage_card_count(field, seat);
        for (int card = 0; card < count; card++)
            if (commands[seat].buttons & BUTTON_POINT << card)
                field->ships[seat].card = card;
        if (count > 0 && (time_is_up || (commands[seat].buttons & BUTTON_CHOOSE)))
            take_card(field, seat);
        waiting =
            waiting || (voyage_card_count(field, seat) > 0 && !abstains(field, commands[seat]));
    }
    if (!waiting && voyage->stage == STAGE_ROUTE)
        enter_sector(field, winning_route(field, commands));
    else if (!waiting)
        begin_wave(field);
}

/* Every danger goes, and every wreck flies again. The pick-ups stay a little longer. */
static void clear_wave(Asteroids *field)
{
    set_stage(field, STAGE_CLEARED);
    asteroids_increment(&field->tally.waves);
    field->rock_count = field->bullet_count = field->enemy_count = field->device_count = 0;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        Ship *ship = &field->ships[seat];
        if (asteroids_has_resigned(field, seat))
            continue;
        ship->away_ticks = 0;
        ship->hull = int_max(ship->hull, 1);
        score_add(field, seat,
                  field->voyage.leg_count *
                      (groups_is_boss_wave(field) ? BOSS_WAVE_POINTS : WAVE_POINTS));
        if (groups_is_boss_wave(field))
            mend(ship, sectors_hardship(field).mending);
    }
}

static void leave_wave(Asteroids *field)
{
    const bool sector_ends = groups_is_boss_wave(field);
    if (field->wave >= VOYAGE_WAVES) {
        for (int seat = 0; seat < asteroids_ship_count(field); seat++)
            if (!asteroids_has_resigned(field, seat))
                score_add(field, seat, POINTS_PER_HULL_LEFT * field->ships[seat].hull);
        field->status = STATUS_WON;
        return;
    }
    field->wave++;
    if (sector_ends) {
        set_stage(field, STAGE_ROUTE);
        reset_field(field);
    } else {
        begin_draft(field, 1);
    }
}

void voyage_advance(Asteroids *field)
{
    Voyage *voyage = &field->voyage;
    asteroids_increment(&voyage->stage_ticks);
    asteroids_increment(&voyage->flown_ticks);
    if (voyage->stage == STAGE_FLYING && !groups_advance(field))
        clear_wave(field);
    else if (voyage->stage == STAGE_CLEARED && voyage->stage_ticks >= WAVE_GAP_TICKS)
        leave_wave(field);
}
