#include "games/asteroids/earlier/waves.h"

#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"

enum { CLASSIC_ROCKS = 8, MAX_WAVE_ENEMIES = 3, WAVES_PER_EXTRA_ENEMY = 4 };

/* In a last stand, a large rock comes for each ship every STAND_ROCK_TICKS, less
 * STAND_SPEEDUP_TICKS for each wave. In the end rocks come faster than a gun can fire the seven
 * shots that each needs. */
enum {
    STAND_ROCK_TICKS = 400,
    STAND_SPEEDUP_TICKS = 10,
    STAND_FASTEST_WAVE = 28,
    STAND_WAVE_TICKS = 1000
};

static void add_rocks(Asteroids *field, int count, RockKind kind, RockSize size)
{
    for (int i = 0; i < count; i++)
        rocks_add_far(field, kind, size);
}

/* Adds `count` stones, and queues as many again for each partner, so that a wave takes a crew as
 * long as it takes one ship. With `extras` a quarter more are queued, to stand for the other kinds
 * of rock. */
static void add_stones(Asteroids *field, int count, RockSize size)
{
    const int more = count * field->partner_count;
    add_rocks(field, count, ROCK_STONE, size);
    field->waiting[size] += asteroids_rulebook(field)->extras ? more + more / 4 : more;
}

/* Returns the number of enemies that a wave begins with, including those left from the last
 * wave. */
static int wave_enemy_count(const Asteroids *field)
{
    if (field->wave == 1)
        return 0;
    const int usual = int_min(1 + (field->wave - 2) / WAVES_PER_EXTRA_ENEMY, MAX_WAVE_ENEMIES);
    return int_min(usual + asteroids_ship_count(field) / 2, MAX_SAUCERS);
}

static void begin_plain_wave(Asteroids *field)
{
    add_stones(field, int_min(field->wave + 2, 9), ROCK_LARGE);
    while (field->enemy_count < wave_enemy_count(field))
        asteroids_add_enemy(field, sentry_new(field));
}

/* Each of the first waves brings one new thing: gold, iron, explosives, and then a mothership. */
static void begin_mixed_wave(Asteroids *field)
{
    const int wave = field->wave;
    add_rocks(field, 1 + field->partner_count / 2, ROCK_GOLD, ROCK_MEDIUM);
    if (wave % WAVES_PER_MOTHERSHIP == 0) {
        add_stones(field, int_min(wave / WAVES_PER_MOTHERSHIP, 4), ROCK_LARGE);
        field->enemy_count = int_min(field->enemy_count, MAX_SAUCERS - 1);
        asteroids_add_enemy(field, saucer_arriving(field, ENEMY_MOTHERSHIP));
        return;
    }
    add_stones(field, int_min(2 + wave / 2, 8), ROCK_LARGE);
    add_rocks(field, int_min((wave + 1) / 3, 4), ROCK_IRON, ROCK_MEDIUM);
    add_rocks(field, int_min(wave / 3, 3), ROCK_EXPLOSIVE, ROCK_MEDIUM);
    while (field->enemy_count < wave_enemy_count(field))
        asteroids_add_enemy(field, saucer_arriving(field, ENEMY_SAUCER));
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
        asteroids_add_enemy(field, sentry_new(field));
    }
}

/* Whether all the rocks and any mothership are gone. Saucers do not hold up the next wave. */
static bool is_wave_cleared(const Asteroids *field)
{
    return rocks_remaining(field) == 0 && !enemy_find(field, ENEMY_MOTHERSHIP);
}

static void send_saucer_if_stalling(Asteroids *field)
{
    if (!asteroids_rulebook(field)->extras || field->no_stall_saucers ||
        ++field->stall_ticks < STALL_TICKS)
        return;
    field->stall_ticks = 0;
    if (field->enemy_count < MAX_WAVE_ENEMIES)
        asteroids_add_enemy(field, saucer_arriving(field, ENEMY_SAUCER));
}

/* Whether the game is won, given that the wave is cleared. A mission's goal may concern any enemy
 * or pick-up, so a mission's last wave lasts until those are gone too. */
static bool is_won(const Asteroids *field)
{
    return !asteroids_rulebook(field)->waves ||
           (field->last_wave && field->enemy_count == 0 && field->pickup_count == 0);
}

/* Rescues alone could keep a crew going for ever. So in a last stand the waves do not wait to be
 * cleared, and rocks come ever faster. */
static void advance_last_stand(Asteroids *field)
{
    const int speedup = STAND_SPEEDUP_TICKS * int_min(field->wave, STAND_FASTEST_WAVE);
    if (field->tick % ((STAND_ROCK_TICKS - speedup) / asteroids_ship_count(field)) == 0)
        rocks_add_far(field, ROCK_STONE, ROCK_LARGE);
    if (field->tick % STAND_WAVE_TICKS == 0)
        asteroids_increment(&field->wave);
}

void waves_advance(Asteroids *field)
{
    if (asteroids_is_last_stand(field)) {
        advance_last_stand(field);
    } else if (!is_wave_cleared(field)) {
        send_saucer_if_stalling(field);
    } else if (is_won(field)) {
        asteroids_increment(&field->tally.waves);
        field->status = STATUS_WON;
    } else if (field->last_wave) {
        return;
    } else if (field->wave_gap_ticks == 0) {
        asteroids_increment(&field->tally.waves);
        field->wave_gap_ticks = WAVE_GAP_TICKS;
    } else if (--field->wave_gap_ticks == 0) {
        asteroids_increment(&field->wave);
        waves_begin(field);
    }
}
