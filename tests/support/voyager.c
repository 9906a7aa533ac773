#include "support/voyager.h"

#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/voyage.h"

enum {
    WRONG_KEY_PERCENT = 3,
    LATE_KEY_PERCENT = 8,
    MAX_LATE_TICKS = 20,
    REPEAT_TICKS = 3, /* between the repeats of a held key */
    DESPERATE_HULL = 2,
};

const char *const VOYAGER_NAMES[] = {"plans", "drafts at random", "spins and fires",
                                     "sweeps in taps", "spins, fires and thrusts"};

Voyager voyager_new(VoyagerKind kind, int seat, int opening, uint64_t seed)
{
    const Rng rng = {rng_hash(seed * DRAFT_CARDS + (uint64_t)opening, "voyager") + (uint64_t)seat};
    return (Voyager){kind, seat, opening, .rng = rng, .key = NO_KEY, .card = -1};
}

static void tap(Voyager *voyager, const Asteroids *field, int key)
{
    if (key != NO_KEY)
        ASTEROIDS_CONTROLS.input(&voyager->controls, field, voyager->seat, (Input){INPUT_TAP, key});
}

static bool is_blind(const Voyager *voyager)
{
    return voyager->kind >= VOYAGER_SPINNER;
}

/* Whoever looks at the cards repairs when that is offered, which is when the hull is low. Only a
 * crown tempts a planner more. */
static double card_worth(const Voyager *voyager, const Ship *ship, int card)
{
    if (card == CARD_REPAIR && !is_blind(voyager))
        return ship->hull <= DESPERATE_HULL ? 200 : 90;
    if (voyager->kind != VOYAGER_PLANNER)
        return 0;
    const Upgrade *upgrade = &UPGRADES[card];
    return (upgrade->crown ? 100 : 0) + (upgrade->family == voyager->plan ? 40 : 0) +
           4 * upgrades_in_family(ship->upgrades, upgrade->family) +
           6 * (cards_partner(ship->upgrades, card) >= 0);
}

static double route_worth(const Voyager *voyager, const Ship *ship, const Prize *prize)
{
    const int lost = ship->max_hull - ship->hull;
    if (is_blind(voyager))
        return 0;
    return 2 * int_min(prize->mending, lost + prize->hull) + 2 * prize->hull +
           (lost <= 1 ? 4 : 2) * prize->drafts - prize->group_size;
}

static int choose_card(Voyager *voyager, const Asteroids *field)
{
    const Ship *ship = &field->ships[voyager->seat];
    const bool is_route = field->voyage.stage == STAGE_ROUTE;
    int cards[DRAFT_CARDS];
    Leg routes[ROUTE_CARDS];
    cards_offer(field, voyager->seat, cards);
    if (voyager->kind == VOYAGER_PLANNER && ship->drafts == 0 && !is_route) {
        voyager->plan = UPGRADES[cards[voyager->opening]].family;
        return voyager->opening;
    }
    if (is_route)
        cards_routes(field, routes);
    int best = 0;
    double most = -INFINITY;
    for (int i = 0; i < (is_route ? ROUTE_CARDS : DRAFT_CARDS); i++) {
        const double worth = rng_between(&voyager->rng, 0, 1) +
                             (is_route ? route_worth(voyager, ship, &PRIZES[routes[i].prize])
                                       : card_worth(voyager, ship, cards[i]));
        if (worth > most) {
            most = worth;
            best = i;
        }
    }
    return best;
}

static void play_cards(Voyager *voyager, const Asteroids *field)
{
    voyager->key = NO_KEY;
    voyager->wait = BEAT_TICKS;
    if (voyage_card_count(field, voyager->seat) == 0)
        return;
    if (voyager->card < 0)
        voyager->card = choose_card(voyager, field);
    tap(voyager, field,
        field->ships[voyager->seat].card == voyager->card ? ASTEROIDS_FIRE : ASTEROIDS_RIGHT);
    if (voyager->controls.choose)
        voyager->card = -1;
}

/* Presses the key that the last look decided on, and looks again. After a special move it takes a
 * beat to see where things stand. */
static void fly_with_care(Voyager *voyager, const Asteroids *field)
{
    Rng *rng = &voyager->rng;
    tap(voyager, field, voyager->key);
    voyager->key =
        voyager->key == ASTEROIDS_HYPERSPACE
            ? NO_KEY
            : tactics_next_key(&voyager->tactics, field, voyager->seat, &voyager->controls, rng);
    voyager->wait = BEAT_TICKS;
    if (voyager->key == NO_KEY)
        return;
    if (rng_below(rng, 100) < WRONG_KEY_PERCENT)
        voyager->key = (voyager->key + 1 + rng_below(rng, ASTEROIDS_BACK)) % ASTEROIDS_FIRE;
    if (rng_below(rng, 100) < LATE_KEY_PERCENT)
        voyager->wait += 1 + rng_below(rng, MAX_LATE_TICKS);
}

static void fly_blind(Voyager *voyager, const Asteroids *field)
{
    const bool sweeps = voyager->kind == VOYAGER_SWEEPER;
    voyager->wait = sweeps ? ASTEROIDS_QUICK_TAP_TICKS + 2 : REPEAT_TICKS;
    if (rng_below(&voyager->rng, 5 * TICKS_PER_SECOND) < voyager->wait)
        tap(voyager, field, ASTEROIDS_HYPERSPACE);
    if (voyager->kind == VOYAGER_ROAMER &&
        rng_below(&voyager->rng, TICKS_PER_SECOND) < voyager->wait)
        tap(voyager, field, ASTEROIDS_FORWARD);
    if (!sweeps)
        tap(voyager, field, ASTEROIDS_FIRE);
    tap(voyager, field, ASTEROIDS_LEFT);
}

Command voyager_command(Voyager *voyager, const Asteroids *field)
{
    if (--voyager->wait <= 0) {
        if (asteroids_is_choosing(field))
            play_cards(voyager, field);
        else if (is_blind(voyager))
            fly_blind(voyager, field);
        else
            fly_with_care(voyager, field);
    }
    return ASTEROIDS_CONTROLS.command(&voyager->controls, field, voyager->seat, true);
}
