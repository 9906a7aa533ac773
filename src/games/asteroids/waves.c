#include "games/asteroids/waves.h"

#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/saucer.h"
#include "games/asteroids/sentry.h"

enum { CLASSIC_ROCKS = 8, MAX_ESCORTS = 3, WAVES_PER_ESCORT = 4 };

/* In a last stand, each ship gets a large rock every STAND_ROCK_TICKS, less the haste of each wave.
 * In the end that is sooner than its gun can fire the seven shots that one takes. */
enum {
    STAND_ROCK_TICKS = 400,
    STAND_HASTE_TICKS = 10,
    STAND_FASTEST_WAVE = 28,
    STAND_WAVE_TICKS = 1000
};

static void add_rocks(Asteroids *field, int count, RockKind kind, RockSize size)
{
    for (int i = 0; i < count; i++)
        rocks_add_far(field, kind, size);
}

/* Each partner brings as many again, and a quarter more for the other kinds of rock, so that a
 * wave takes a crew as long as it takes one ship. Those wait for room. */
static void add_stones(Asteroids *field, int count, RockSize size)
{
    const int more = count * field->partner_count;
    add_rocks(field, count, ROCK_STONE, size);
    field->waiting[size] += asteroids_rulebook(field)->extras ? more + more / 4 : more;
}

/* The enemies that a wave begins with, counting those that are left from the last. */
static int escorts(const Asteroids *field)
{
    if (field->wave == 1)
        return 0;
    const int usual = int_min(1 + (field->wave - 2) / WAVES_PER_ESCORT, MAX_ESCORTS);
    return int_min(usual + asteroids_ship_count(field) / 2, MAX_ENEMIES);
}

static void begin_plain_wave(Asteroids *field)
{
    add_stones(field, int_min(field->wave + 2, 9), ROCK_LARGE);
    while (field->enemy_count < escorts(field))
        enemy_add(field, sentry_new(field));
}

/* Each of the first waves brings one new thing: gold, iron, explosives, and at last a mothership.
 */
static void begin_mixed_wave(Asteroids *field)
{
    const int wave = field->wave;
    add_rocks(field, 1 + field->partner_count / 2, ROCK_GOLD, ROCK_MEDIUM);
    if (wave % WAVES_PER_MOTHERSHIP == 0) {
        add_stones(field, int_min(wave / WAVES_PER_MOTHERSHIP, 4), ROCK_LARGE);
        field->enemy_count = int_min(field->enemy_count, MAX_ENEMIES - 1);
        enemy_add(field, saucer_arriving(field, ENEMY_MOTHERSHIP));
        return;
    }
    add_stones(field, int_min(2 + wave / 2, 8), ROCK_LARGE);
    add_rocks(field, int_min((wave + 1) / 3, 4), ROCK_IRON, ROCK_MEDIUM);
    add_rocks(field, int_min(wave / 3, 3), ROCK_EXPLOSIVE, ROCK_MEDIUM);
    while (field->enemy_count < escorts(field))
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
        add_stones(field, CLASSIC_ROCKS, ROCK_SMALL);
        enemy_add(field, sentry_new(field));
    }
}

bool waves_cleared(const Asteroids *field)
{
    return rocks_remaining(field) == 0 && !enemy_find(field, ENEMY_MOTHERSHIP);
}

static void punish_stalling(Asteroids *field)
{
    if (!asteroids_rulebook(field)->extras || field->calm || ++field->stall_ticks < STALL_TICKS)
        return;
    field->stall_ticks = 0;
    if (field->enemy_count < MAX_ESCORTS)
        enemy_add(field, saucer_arriving(field, ENEMY_SAUCER));
}

/* A mission may ask for anything on its field, so the last wave lasts until all of it is gone. */
static bool is_won(const Asteroids *field)
{
    return !asteroids_rulebook(field)->waves ||
           (field->last_wave && field->enemy_count == 0 && field->pickup_count == 0);
}

/* Rescues alone could keep a crew going for ever, so the waves no longer wait to be cleared, and
 * their rocks come ever faster. */
static void press_last_stand(Asteroids *field)
{
    const int haste = STAND_HASTE_TICKS * int_min(field->wave, STAND_FASTEST_WAVE);
    if (field->tick % ((STAND_ROCK_TICKS - haste) / asteroids_ship_count(field)) == 0)
        rocks_add_far(field, ROCK_STONE, ROCK_LARGE);
    if (field->tick % STAND_WAVE_TICKS == 0)
        asteroids_count(&field->wave);
}

void waves_advance(Asteroids *field)
{
    if (asteroids_is_last_stand(field)) {
        press_last_stand(field);
    } else if (!waves_cleared(field)) {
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
