#include "games/asteroids/rewards.h"

#include "games/asteroids/voyage/sectors.h"

enum { SCORE_PERCENT_PER_LEVEL = 20, SALVAGE_CHARGE_TICKS = 150 };

int score_multiplier(const Asteroids *field, int streak)
{
    if (!asteroids_rulebook(field)->extras)
        return 1;
    return int_min(1 + streak / HITS_PER_MULTIPLIER_STEP, MAX_MULTIPLIER);
}

/* Returns the extra lives that a score has earned. With a multiplier points come ever faster, so
 * each further life then needs twice the score. A crew needs that score for each of its ships. */
static int lives_earned(const Asteroids *field, int score)
{
    const Rulebook *book = asteroids_rulebook(field);
    const int needed = book->extra_life_points * asteroids_ship_count(field);
    const int steps = needed > 0 ? score / needed : 0;
    int doublings = 0;
    while (steps >> doublings > 0)
        doublings++;
    return book->extras ? doublings : steps;
}

/* A harder voyage pays more, and so may a route. */
static int score_percent(const Asteroids *field)
{
    return (100 + SCORE_PERCENT_PER_LEVEL * field->voyage.difficulty) *
           (100 + PRIZES[sectors_leg(field)->prize].score_percent) / 100;
}

void score_add(Asteroids *field, int seat, int points)
{
    const int before = field->score;
    Ship *ship = &field->ships[seat];

    field->score = int_min(before + points * score_percent(field) / 100, ASTEROIDS_MAX_COUNT);
    if (seat > 0)
        ship->points = int_min(ship->points + field->score - before, ASTEROIDS_MAX_COUNT);
    if (lives_earned(field, field->score) > lives_earned(field, before) &&
        !asteroids_is_last_stand(field))
        field->lives = int_min(field->lives + 1, MAX_LIVES);
}

void score_award(Asteroids *field, int seat, int points)
{
    score_add(field, seat, points * score_multiplier(field, field->ships[seat].streak));
}

int score_share(const Asteroids *field, int seat)
{
    int rest = field->score;
    for (int partner = 1; partner <= field->partner_count; partner++)
        rest = int_max(rest - field->ships[partner].points, 0);
    return seat > 0 ? field->ships[seat].points : rest;
}

void score_hit(Asteroids *field, const Bullet *bullet)
{
    Ship *ship = &field->ships[bullet->owner];
    if (bullet->spare)
        return;
    asteroids_increment(&ship->streak);
    asteroids_increment(&field->tally.hits);
    field->tally.best_streak = int_max(field->tally.best_streak, ship->streak);
}

void score_miss(Asteroids *field, const Bullet *bullet)
{
    if (bullet->spare)
        return;
    field->ships[bullet->owner].streak = 0;
    asteroids_increment(&field->tally.misses);
}

#define MAX_PICKUP_SPEED 0.02 /* slow enough to catch with taps of thrust */

void pickups_drop(Asteroids *field, Body from)
{
    if (field->pickup_count == MAX_PICKUPS)
        return;
    const PickupKind kind =
        (PickupKind)rng_below(&field->rng, asteroids_rulebook(field)->dropped_kinds);
    field->pickups[field->pickup_count++] =
        (Pickup){{from.pos, vec_limit(from.vel, MAX_PICKUP_SPEED)}, kind, PICKUP_TICKS};
}

void pickups_drop_salvage(Asteroids *field, Vec place)
{
    if (field->pickup_count < MAX_PICKUPS)
        field->pickups[field->pickup_count++] = (Pickup){{place}, PICKUP_SALVAGE, PICKUP_TICKS};
}

static void take_salvage(Asteroids *field, Ship *ship)
{
    asteroids_increment(&ship->streak);
    field->tally.best_streak = int_max(field->tally.best_streak, ship->streak);
    ship->heat_ticks = int_max(ship->heat_ticks - SALVAGE_CHARGE_TICKS, 0);
}

static void apply_pickup(Asteroids *field, int seat, PickupKind kind)
{
    asteroids_increment(&field->tally.pickups);
    if (kind == PICKUP_SHIELD)
        field->ships[seat].shield_ticks = POWER_TICKS;
    else if (kind == PICKUP_TRIPLE)
        field->ships[seat].triple_ticks = POWER_TICKS;
    else if (kind == PICKUP_FREEZE)
        field->freeze_ticks = POWER_TICKS;
    else
        take_salvage(field, &field->ships[seat]);
}

/* Moves a pick-up, or gives it to a ship that touches it. Returns whether the pick-up is still
 * there. */
static bool advance_pickup(Asteroids *field, Pickup *pickup)
{
    const double reach = asteroids_rulebook(field)->ship_radius + PICKUP_RADIUS;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (asteroids_has_ship(field, seat) &&
            asteroids_meet(field, field->ships[seat].body, pickup->body, reach)) {
            apply_pickup(field, seat, pickup->kind);
            return false;
        }
    }
    pickup->body = asteroids_move(field, pickup->body, 0, true).body;
    return pickup->ticks == 0 || --pickup->ticks > 0;
}

void pickups_advance(Asteroids *field)
{
    field->freeze_ticks -= field->freeze_ticks > 0;
    for (int i = field->pickup_count - 1; i >= 0; i--)
        if (!advance_pickup(field, &field->pickups[i]))
            field->pickups[i] = field->pickups[--field->pickup_count];
}
