#include "games/asteroids/pickups.h"

#include "engine/torus.h"
#include "games/asteroids/rulebook.h"

#define DRIFT_SPEED 0.02

void pickups_drop(Asteroids *field, Body from)
{
    if (field->pickup_count == MAX_PICKUPS)
        return;
    const PickupKind kind = (PickupKind)rng_below(&field->rng, PICKUP_KINDS);
    field->pickups[field->pickup_count++] =
        (Pickup){{from.pos, vec_limit(from.vel, DRIFT_SPEED)}, kind, PICKUP_TICKS};
}

static void take(Asteroids *field, int seat, PickupKind kind)
{
    asteroids_count(&field->feats.pickups);
    if (kind == PICKUP_SHIELD)
        field->ships[seat].shield_ticks = POWER_TICKS;
    else if (kind == PICKUP_TRIPLE)
        field->ships[seat].triple_ticks = POWER_TICKS;
    else
        field->freeze_ticks = POWER_TICKS;
}

/* Returns whether it is still there. */
static bool advance(Asteroids *field, Pickup *pickup)
{
    const double reach = asteroids_rulebook(field)->ship_radius + PICKUP_RADIUS;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (asteroids_has_ship(field, seat) &&
            torus_meet(field->ships[seat].body, pickup->body, reach)) {
            take(field, seat, pickup->kind);
            return false;
        }
    }
    pickup->body.pos = torus_wrap(vec_step(pickup->body.pos, pickup->body.vel, TICK_SECONDS));
    return pickup->ticks == 0 || --pickup->ticks > 0;
}

void pickups_advance(Asteroids *field)
{
    field->freeze_ticks -= field->freeze_ticks > 0;
    for (int i = field->pickup_count - 1; i >= 0; i--)
        if (!advance(field, &field->pickups[i]))
            field->pickups[i] = field->pickups[--field->pickup_count];
}
