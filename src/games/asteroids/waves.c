#include "games/asteroids/waves.h"

#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/saucer.h"
#include "games/asteroids/sentry.h"

enum { CLASSIC_ROCKS = 8, MOST_ESCORTS = 3, WAVES_PER_ESCORT = 4 };

static void add_rocks(Asteroids *field, int count, RockKind kind, RockSize size)
{
    for (int i = 0; i < count + count * field->partner_count / 2; i++)
        rocks_add_far(field, kind, size);
}

/* The enemies that a wave begins with, counting those that are left from the last. */
static int escorts(int wave)
{
    return wave == 1 ? 0 : int_min(1 + (wave - 2) / WAVES_PER_ESCORT, MOST_ESCORTS);
}

static void begin_plain_wave(Asteroids *field)
{
    add_rocks(field, int_min(field->wave + 2, 9), ROCK_STONE, ROCK_LARGE);
    while (field->enemy_count < escorts(field->wave))
        enemy_add(field, sentry_new(field));
}

/* Each of the first waves brings one new thing: gold, iron, explosives, and at last a mothership.
 */
static void begin_mixed_wave(Asteroids *field)
{
    const int wave = field->wave;
    add_rocks(field, 1, ROCK_GOLD, ROCK_MEDIUM);
    if (wave % WAVES_PER_MOTHERSHIP == 0) {
        add_rocks(field, int_min(wave / WAVES_PER_MOTHERSHIP, 4), ROCK_STONE, ROCK_LARGE);
        field->enemy_count = int_min(field->enemy_count, MOST_ENEMIES - 1);
        enemy_add(field, saucer_arriving(field, ENEMY_MOTHERSHIP));
        return;
    }
    add_rocks(field, int_min(2 + wave / 2, 8), ROCK_STONE, ROCK_LARGE);
    add_rocks(field, int_min((wave + 1) / 3, 4), ROCK_IRON, ROCK_MEDIUM);
    add_rocks(field, int_min(wave / 3, 3), ROCK_EXPLOSIVE, ROCK_MEDIUM);
    while (field->enemy_count < escorts(wave))
        enemy_add(field, saucer_arriving(field, ENEMY_SAUCER));
}

void waves_begin(Asteroids *field)
{
    const Rulebook *book = asteroids_rulebook(field);
    field->stall_ticks = 0;
    if (book->extras) {
        begin_mixed_wave(field);
    } else if (book->waves) {
        begin_plain_wave(field);
    } else {
        add_rocks(field, CLASSIC_ROCKS, ROCK_STONE, ROCK_SMALL);
        enemy_add(field, sentry_new(field));
    }
}

bool waves_cleared(const Asteroids *field)
{
    return rocks_cleared(field) && !enemy_find(field, ENEMY_MOTHERSHIP);
}

static void punish_stalling(Asteroids *field)
{
    if (!asteroids_rulebook(field)->extras || field->calm || ++field->stall_ticks < STALL_TICKS)
        return;
    field->stall_ticks = 0;
    if (field->enemy_count < MOST_ESCORTS)
        enemy_add(field, saucer_arriving(field, ENEMY_SAUCER));
}

/* A mission may ask for anything on its field, so the last wave lasts until all of it is gone. */
static bool is_won(const Asteroids *field)
{
    return !asteroids_rulebook(field)->waves ||
           (field->last_wave && field->enemy_count == 0 && field->pickup_count == 0);
}

void waves_advance(Asteroids *field)
{
    if (!waves_cleared(field)) {
        punish_stalling(field);
    } else if (is_won(field)) {
        asteroids_count(&field->feats.waves);
        field->status = STATUS_WON;
    } else if (field->last_wave) {
        return;
    } else if (field->wave_gap_ticks == 0) {
        asteroids_count(&field->feats.waves);
        field->wave_gap_ticks = WAVE_GAP_TICKS;
    } else if (--field->wave_gap_ticks == 0) {
        asteroids_count(&field->wave);
        waves_begin(field);
    }
}
