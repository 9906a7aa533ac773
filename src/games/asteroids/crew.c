#include "games/asteroids/crew.h"

#include "engine/torus.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/score.h"
#include "games/asteroids/ship.h"

enum { RESCUE_POINTS = 200 };

void crew_add_ship(Asteroids *field)
{
    if (asteroids_ship_count(field) == MOST_SHIPS)
        return;
    /* A lone ship that is away has paid for its return, and must not become a wreck. */
    if (!asteroids_is_crew(field) && field->ships[0].away_ticks > 0)
        ship_relaunch(field, 0);
    ship_relaunch(field, ++field->partner_count);
}

bool crew_has_spare(const Asteroids *field)
{
    return field->lives > 1 || asteroids_rulebook(field)->lives == 0;
}

static void restore(Ship *ship)
{
    ship->away_ticks = 0;
    ship->shield_ticks = SHIP_SHIELD_TICKS;
}

static void advance_wreck(Asteroids *field, int seat)
{
    Ship *wreck = &field->ships[seat];
    const int friend = asteroids_nearest_ship(field, wreck->body.pos);
    if (friend != NO_SEAT && torus_meet(wreck->body, field->ships[friend].body, RESCUE_REACH)) {
        restore(wreck);
        score_award(field, friend, RESCUE_POINTS);
    } else if (field->wave_gap_ticks > 0) {
        restore(wreck);
    } else if (wreck->away_ticks > 1) {
        wreck->away_ticks--;
    } else if (crew_has_spare(field)) {
        field->lives -= field->lives > 0;
        ship_relaunch(field, seat);
    }
}

void crew_advance(Asteroids *field)
{
    int wrecks = 0;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (asteroids_is_wreck(field, seat))
            advance_wreck(field, seat);
        wrecks += asteroids_is_wreck(field, seat);
    }
    if (wrecks == asteroids_ship_count(field) && !crew_has_spare(field)) {
        field->lives = 0;
        field->status = STATUS_LOST;
    }
}
