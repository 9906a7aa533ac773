#include "games/asteroids/counters.h"

#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/voyage/upgrades.h"
#include "games/counting.h"

/* Defines a counter's function, which returns an expression of `field`. */
#define COUNTER(name, value)              \
    static double name(const void *state) \
    {                                     \
        const Asteroids *field = state;   \
        return value;                     \
    }

COUNTER(score, field->score)
COUNTER(wave, field->wave)
COUNTER(waves, field->tally.waves)
COUNTER(rocks, field->tally.rocks)
COUNTER(rocks_left, field->rock_count)
COUNTER(saucers, field->tally.saucers)
COUNTER(motherships, field->tally.motherships)
COUNTER(shots, field->tally.shots)
COUNTER(hits, field->tally.hits)
COUNTER(misses, field->tally.misses)
COUNTER(streak, field->tally.best_streak)
COUNTER(multiplier, score_multiplier(field, field->tally.best_streak))
COUNTER(ships_lost, field->tally.ships_lost)
COUNTER(pickups, field->tally.pickups)
COUNTER(jumps, field->tally.jumps)
COUNTER(turning, (double)field->tally.turning_ticks / TICKS_PER_SECOND)
COUNTER(thrusting, (double)field->tally.thrusting_ticks / TICKS_PER_SECOND)
COUNTER(sector, field->voyage.leg_count)
COUNTER(hull, field->ships[0].hull)
COUNTER(harms, field->tally.harms)
COUNTER(wasted, field->tally.wasted)

static double upgrades(const void *state)
{
    int count = 0;
    for (UpgradeSet held = ((const Asteroids *)state)->ships[0].upgrades; held; held >>= 1)
        count += (int)(held & 1);
    return count;
}

static int largest_family_in(UpgradeSet held)
{
    int largest = 0;
    for (Family family = 0; family < FAMILY_COUNT; family++)
        largest = int_max(largest, upgrades_in_family(held, family));
    return largest;
}

COUNTER(largest_family, largest_family_in(field->ships[0].upgrades))

/* How far each counter can still go. */

/* Whether no new wave and no new rock will come. A crew's last stand would bring rocks. */
static bool is_last_field(const Asteroids *field)
{
    return (field->last_wave || !asteroids_rulebook(field)->waves) && !asteroids_is_crew(field);
}

/* Whether nothing can be hit. In a voyage, a ship can ram. */
static bool is_harmless(const Asteroids *field)
{
    return field->unarmed && !asteroids_is_voyage(field) && !asteroids_is_crew(field);
}

/* Whether this wave is sure to be the last that the ship sees. */
static bool stays_in_wave(const Asteroids *field)
{
    return is_last_field(field) || (is_harmless(field) && field->rock_count > 0);
}

/* What can still be destroyed or taken. Each is INFINITY if there is no end to it. */
typedef struct {
    double rocks;       /* with all their pieces */
    double small_rocks; /* the most that can be on the field at once */
    double saucers, motherships, pickups;
    double points; /* before the multiplier */
} Stock;

static void add_enemies_to_stock(const Asteroids *field, Stock *stock)
{
    if (asteroids_rulebook(field)->extras && !field->no_stall_saucers)
        stock->saucers = INFINITY;
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count;
         enemy++) {
        /* A mothership launches a saucer, and drops a pick-up. Nothing destroys a sentry here. */
        stock->saucers += enemy->kind != ENEMY_SENTRY;
        stock->motherships += enemy->kind == ENEMY_MOTHERSHIP;
    }
    stock->pickups += stock->motherships;
    stock->points += stock->saucers * ENEMY_TYPES[ENEMY_SAUCER].points +
                     stock->motherships * ENEMY_TYPES[ENEMY_MOTHERSHIP].points;
}

static Stock stock_of(const Asteroids *field)
{
    Stock stock = {.small_rocks = field->rock_count, .pickups = field->pickup_count};
    if (!stays_in_wave(field) || rocks_remaining(field) > field->rock_count)
        return (Stock){INFINITY, MAX_ROCKS, INFINITY, INFINITY, INFINITY, INFINITY};
    if (is_harmless(field))
        return stock;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++) {
        stock.rocks += (2 << rock->size) - 1;
        stock.small_rocks += (1 << rock->size) - 1;
        stock.pickups += rock->kind == ROCK_GOLD;
        stock.points += rocks_most_points(rock);
    }
    add_enemies_to_stock(field, &stock);
    return stock;
}

/* Returns `most` in a voyage, and otherwise `usual`. */
static double in_voyage(const Asteroids *field, double most, double usual)
{
    return asteroids_is_voyage(field) ? most : usual;
}

static double waves_to_come(const Asteroids *field)
{
    return in_voyage(field, VOYAGE_WAVES - field->wave, stays_in_wave(field) ? 0 : INFINITY);
}

/* Only a lone ship has a number of lives that ends its losses, and points may add to those. */
static double most_ships_lost(const void *state)
{
    const Asteroids *field = state;
    const Rulebook *book = asteroids_rulebook(field);
    if (asteroids_is_crew(field) || book->lives == 0 ||
        (book->extra_life_points > 0 && !is_harmless(field)))
        return INFINITY;
    return ships_lost(field) + field->lives;
}

COUNTER(most_multiplier, is_harmless(field) ? 1 : score_multiplier(field, ASTEROIDS_MAX_COUNT))
COUNTER(most_score, score(field) + most_multiplier(field) * stock_of(field).points)
COUNTER(most_wave, wave(field) + waves_to_come(field))
COUNTER(most_waves,
        waves(field) + waves_to_come(field) + !(is_harmless(field) && field->rock_count > 0))
COUNTER(most_rocks, rocks(field) + stock_of(field).rocks)
COUNTER(least_rocks_left, is_harmless(field) ? rocks_left(field) : 0)
COUNTER(most_rocks_left, lesser(stock_of(field).small_rocks, MAX_ROCKS))
COUNTER(most_saucers, saucers(field) + stock_of(field).saucers)
COUNTER(most_motherships,
        motherships(field) +
            in_voyage(field, VOYAGE_SECTORS - asteroids_depth(field), stock_of(field).motherships))
COUNTER(most_shots, field->unarmed ? 0 : INFINITY)
COUNTER(most_hits, is_harmless(field) ? 0 : INFINITY)
COUNTER(most_misses, in_voyage(field, 0, most_shots(field)))
COUNTER(most_pickups, pickups(field) + stock_of(field).pickups)
COUNTER(most_jumps, asteroids_rulebook(field)->extras ? INFINITY : 0)
COUNTER(most_sector, in_voyage(field, VOYAGE_SECTORS, 0))
COUNTER(most_hull, in_voyage(field, MAX_HULL, 0))
COUNTER(least_upgrades, asteroids_is_crew(field) ? 0 : upgrades(field))
COUNTER(most_upgrades, in_voyage(field, UPGRADE_COUNT, 0))
COUNTER(most_of_a_family,
        in_voyage(field, largest_family_in(~(UpgradeSet)0 >> (64 - UPGRADE_COUNT)), 0))
COUNTER(most_in_a_voyage, in_voyage(field, INFINITY, 0))

const Counter ASTEROIDS_COUNTERS[] = {
    {"score", score, "score #+", "score max #", "score nothing", .least = score,
     .most = most_score},
    {"wave", wave, "reach wave #", "by wave #", NULL, .least = wave, .most = most_wave},
    {"waves", waves, "clear # wave(s)", "max # wave(s)", "clear no wave", .least = waves,
     .most = most_waves},
    {"rocks", rocks, "# rock(s) down", "max # rock(s)", "break no rock", .least = rocks,
     .most = most_rocks},
    {"rocks-left", rocks_left, "leave #", "leave max #", "no rock left", .least = least_rocks_left,
     .most = most_rocks_left, .over = "# left to break"},
    {"saucers", saucers, "hit # saucer(s)", "max # saucer(s)", "hit no saucer", .least = saucers,
     .most = most_saucers},
    {"motherships", motherships, "# mothership(s)", NULL, "no mothership", .least = motherships,
     .most = most_motherships},
    {"shots", shots, "fire # shot(s)", "in # shot(s)", "fire no shot", .least = shots,
     .most = most_shots},
    {"hits", hits, "land # hit(s)", "max # hit(s)", "hit nothing", .least = hits,
     .most = most_hits},
    {"misses", misses, "miss # time(s)", "miss max #", "never miss", .least = misses,
     .most = most_misses},
    {"streak", streak, "# in a row", NULL, NULL, .least = streak, .most = most_hits},
    {"multiplier", multiplier, "reach x#", NULL, NULL, .least = multiplier,
     .most = most_multiplier},
    {"ships-lost", ships_lost, "lose # ship(s)", "lose max #", "lose no ship", .least = ships_lost,
     .most = most_ships_lost},
    {"pickups", pickups, "# pick-up(s)", "pick up max #", "no pick-up", .least = pickups,
     .most = most_pickups},
    {"jumps", jumps, "jump # time(s)", "max # jump(s)", "never jump", .least = jumps,
     .most = most_jumps},
    {"turning", turning, "turn # s", "turn max # s", "never turn", .least = turning,
     .under = "# s short", .over = "# s too long"},
    {"thrusting", thrusting, "thrust # s", "burn max # s", "never thrust", .least = thrusting,
     .under = "# s short", .over = "# s too long"},
    /* The rest are for a voyage. */
    {"sector", sector, "reach sector #", "by sector #", NULL, .least = sector, .most = most_sector},
    {"enemies", saucers, "destroy #", "destroy max #", "destroy none", .least = saucers,
     .most = most_saucers},
    {"bosses", motherships, "# boss beaten", NULL, "beat no boss", .least = motherships,
     .most = most_motherships},
    {"hull", hull, "keep # hull", "hull max #", NULL, .most = most_hull},
    {"upgrades", upgrades, "# upgrade(s)", "max # upgrade(s)", "no upgrade",
     .least = least_upgrades, .most = most_upgrades},
    {"family", largest_family, "# of a family", NULL, NULL, .most = most_of_a_family},
    {"harms", harms, "lose # hull", "lose max #", "lose no hull", .least = harms,
     .most = most_in_a_voyage, .over = "# too much"},
    {"wasted", wasted, "waste # shot(s)", "waste max #", "waste no shot", .least = wasted,
     .most = most_in_a_voyage},
    {0},
};

static void relate_voyage(const Asteroids *field, Counting *counting)
{
    const Relation relations[] = {
        {{{1, "family"}, {-1, "upgrades"}}, AT_MOST(0)},
        /* The wave's number rises before the route is chosen. */
        {{{WAVES_PER_SECTOR, "sector"}, {-1, "wave"}}, -1, WAVES_PER_SECTOR - 1},
        {{{1, "bosses"}, {-1, "sector"}}, AT_MOST(1 - sector(field))},
    };
    counting_relate(counting, relations, COUNT_OF(relations));
    counting_explain(counting, "wave waves sector bosses", "the voyage ends there");
    counting_explain(counting, "misses", "a voyage does not count them");
}

/* Whether each rock and each enemy that goes takes a shot of its own. */
static bool takes_a_shot_each(const Asteroids *field)
{
    bool plain = asteroids_rulebook(field)->extras && stock_of(field).pickups == 0;
    for (int i = 0; i < field->rock_count; i++)
        plain = plain && field->rocks[i].kind != ROCK_EXPLOSIVE;
    return plain && is_last_field(field);
}

static void relate_earlier_rules(const Asteroids *field, Counting *counting)
{
    const double ships = asteroids_ship_count(field);
    const double largest_rock = (2 << ROCK_LARGE) - 1;                     /* with all its pieces */
    const double rocks_rammed = asteroids_rulebook(field)->extras ? 0 : 1; /* by each crash */
    const Relation relations[] = {
        {{{1, "hits"}, {1, "misses"}, {-1, "shots"}}, AT_MOST(0)},
        {{{1, "streak"}, {-1, "hits"}}, AT_MOST(0)},
        {{{1, "shots"}, {-ships * TICKS_PER_SECOND / SHIP_RELOAD_TICKS, "time"}}, AT_MOST(ships)},
        {{{1, "rocks"}, {1, "rocks-left"}}, AT_LEAST(rocks_left(field))},
        /* A shot, with the two beside it, can at most set off a whole field. */
        {{{1, "rocks"}, {-3 * largest_rock * MAX_ROCKS, "shots"}, {-rocks_rammed, "ships-lost"}},
         AT_MOST(0)},
    };
    const Relation shot_by_shot[] = {
        {{{1, "rocks"}, {1, "saucers"}, {-1, "hits"}}, AT_MOST(0)},
        {{{1, "rocks"}, {largest_rock, "rocks-left"}}, AT_LEAST(stock_of(field).rocks)},
    };
    counting_relate(counting, relations, COUNT_OF(relations));
    if (takes_a_shot_each(field))
        counting_relate(counting, shot_by_shot, COUNT_OF(shot_by_shot));
    counting_explain(counting, "sector hull upgrades family harms wasted",
                     "it needs `rules voyage`");
    counting_explain(counting, "jumps multiplier", "these rules have no more");
    if (stays_in_wave(field))
        counting_explain(counting, "score wave waves rocks rocks-left saucers motherships pickups",
                         field->unarmed ? "the gun is off" : "the field has no more");
}

void asteroids_relate_counters(const void *state, Counting *counting)
{
    const Asteroids *field = state;
    const double ships = asteroids_ship_count(field);
    const Relation relations[] = {
        {{{1, "turning"}, {-ships, "time"}}, AT_MOST(0)},
        {{{1, "thrusting"}, {-ships, "time"}}, AT_MOST(0)},
        {{{HITS_PER_MULTIPLIER_STEP, "multiplier"}, {-1, "streak"}},
         AT_MOST(HITS_PER_MULTIPLIER_STEP)},
        /* In a crew's last stand, waves come without being cleared. */
        {{{1, "wave"}, {-1, "waves"}}, wave(field) - 1, ships > 1 ? INFINITY : wave(field)},
    };
    counting_relate(counting, relations, COUNT_OF(relations));
    counting_set_step(counting, "wave waves sector", 1);
    counting_explain(counting, "ships-lost", "the game ends with the last ship");
    if (asteroids_is_voyage(field))
        relate_voyage(field, counting);
    else
        relate_earlier_rules(field, counting);
    if (field->unarmed)
        counting_explain(counting, "shots hits misses streak multiplier", "the gun is off");
}
