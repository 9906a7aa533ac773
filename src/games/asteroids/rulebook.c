#include "games/asteroids/rulebook.h"

/* A crew that rescued every wreck would never lose. So each wave takes WRECK_HASTE_TICKS off the
 * time for it, for each partner, since more friends are nearer. */
enum { WRECK_HASTE_TICKS = 8, MIN_WRECK_TICKS = 300 };

#define ARCADE_SHIP_RADIUS 0.028 /* smaller than the tutorial's, to fit between split rocks */

static const Rulebook CLASSIC = {
    .turn_rate = 120,
    .ship_radius = 0.05,
    .speed_limit = ASTEROIDS_SPEED_LIMIT,
    .bullet_speed = BULLET_SPEED,
    .lives = 1,
    .most_shots = MAX_BULLETS,
    .first_wave = 1,
};

static const Rulebook ARCADE_REVISION_1 = {
    .turn_rate = 120,
    .ship_radius = ARCADE_SHIP_RADIUS,
    .speed_limit = ARCADE_SPEED_LIMIT,
    .bullet_speed = BULLET_SPEED,
    .lives = 3,
    .extra_life_points = 10000,
    .most_shots = MAX_BULLETS,
    .first_wave = 1,
    .waves = true,
};

/* The turn keeps up with four quick taps. A faster bullet needs less lead, which is hard to judge
 * in cells. With drag, a tap of thrust moves the ship a set way, and needs no tap to undo it. A
 * miss flies longer than a hit, so the limit on shots slows spraying and not aiming. */
#define REVISION_2                                                                          \
    .turn_rate = 450, .ship_radius = ARCADE_SHIP_RADIUS, .speed_limit = ARCADE_SPEED_LIMIT, \
    .bullet_speed = 0.9, .drag = 0.6, .most_shots = 2, .waves = true, .extras = true

static const Rulebook ARCADE = {REVISION_2, .lives = 3, .extra_life_points = 20000,
                                .first_wave = 1};

/* It starts late, so that three minutes are enough to meet a mothership. */
static const Rulebook TIMED = {REVISION_2, .first_wave = 3, .ticks = 180 * TICKS_PER_SECOND};

const Rulebook *asteroids_rulebook(const Asteroids *field)
{
    if (field->rules == RULES_CLASSIC)
        return &CLASSIC;
    if (field->rules == RULES_TIMED)
        return &TIMED;
    return field->revision == 1 ? &ARCADE_REVISION_1 : &ARCADE;
}

bool asteroids_is_last_stand(const Asteroids *field)
{
    return asteroids_is_crew(field) && field->lives == 0 && asteroids_rulebook(field)->lives > 0;
}

int asteroids_wreck_ticks(const Asteroids *field)
{
    const int waves = int_min(field->wave - 1, WRECK_TICKS); /* so that nothing overflows */
    return int_max(WRECK_TICKS - WRECK_HASTE_TICKS * waves * field->partner_count, MIN_WRECK_TICKS);
}
