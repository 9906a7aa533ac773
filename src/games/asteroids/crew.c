#include "games/asteroids/crew.h"

#include "engine/torus.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/score.h"
#include "games/asteroids/ship.h"

enum {
    RESCUE_POINTS = 200,
    /* A wreck cannot be rescued for as long as a rescued ship is shielded. Otherwise two ships side
     * by side could never both be down. */
    RESCUE_SHIELD_TICKS = 150,
};

void crew_add_ship(Asteroids *field)
{
    if (asteroids_ship_count(field) == MAX_SHIPS)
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

int crew_rescuer(const Asteroids *field, int seat)
{
    const Body wreck = field->ships[seat].body;
    const int nearest = asteroids_nearest_ship(field, wreck.pos);
    const bool reaches =
        nearest != NO_SEAT && torus_meet(wreck, field->ships[nearest].body, RESCUE_REACH);
    return reaches ? nearest : NO_SEAT;
}

static void advance_wreck(Asteroids *field, int seat)
{
    Ship *wreck = &field->ships[seat];
    const bool ready = wreck->away_ticks <= asteroids_wreck_ticks(field) - RESCUE_SHIELD_TICKS;
    const int rescuer = crew_rescuer(field, seat);
    if (ready && (rescuer != NO_SEAT || field->wave_gap_ticks > 0)) {
        wreck->away_ticks = 0;
        wreck->shield_ticks = RESCUE_SHIELD_TICKS;
        if (rescuer != NO_SEAT)
            score_award(field, rescuer, RESCUE_POINTS);
    } else if (wreck->away_ticks > 1) {
        wreck->away_ticks--;
    } else if (crew_has_spare(field)) {
        field->lives -= field->lives > 0;
        ship_relaunch(field, seat);
    } else if (asteroids_rulebook(field)->waves) {
        field->lives = 0;
    }
}

/* The wreck that has waited longest, or NULL unless all ships are wrecks. */
static Ship *first_of_all_wrecks(Asteroids *field)
{
    Ship *first = &field->ships[0];
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (!asteroids_is_wreck(field, seat))
            return NULL;
        if (field->ships[seat].away_ticks < first->away_ticks)
            first = &field->ships[seat];
    }
    return first;
}

void crew_advance(Asteroids *field)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_is_wreck(field, seat))
            advance_wreck(field, seat);
    Ship *first = first_of_all_wrecks(field);
    if (first && crew_has_spare(field)) { /* there is nobody to wait for */
        first->away_ticks = int_min(first->away_ticks, SHIP_AWAY_TICKS);
    } else if (first) {
        field->lives = 0;
        field->status = STATUS_LOST;
    }
}
