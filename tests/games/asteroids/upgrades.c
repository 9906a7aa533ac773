/* The Voyage's upgrades and enemies, in seeded fights with random keys. */
#include "games/asteroids/voyage/upgrades.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/scenery.h"
#include "games/asteroids/schema.h"
#include "games/asteroids/sight.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/sectors.h"
#include "support/test.h"
#include "text/hash.h"

#include <stdio.h>

enum { HALF_A_SECOND = TICKS_PER_SECOND / 2 };

static Asteroids field;

static int count_sectors(void)
{
    int count = 1;
    while (SECTOR_TYPES[count].name)
        count++;
    return count;
}

/* Begins a wave of a voyage, with the same upgrades in every ship. */
static void begin(Setup setup, int sector, int wave, UpgradeSet upgrades)
{
    const Command choose = {.buttons = BUTTON_CHOOSE};
    setup.rule_set = RULES_VOYAGE;
    asteroids_start(&field, &setup);
    field.wave = wave;
    field.voyage.leg_count = 1 + (wave - 1) / WAVES_PER_SECTOR;
    field.voyage.legs[field.voyage.leg_count - 1] = field.voyage.legs[0];
    field.voyage.legs[field.voyage.leg_count - 1].sector = sector;
    field.voyage.drafts = 0;
    for (int seat = 0; seat < asteroids_ship_count(&field); seat++)
        for (int upgrade = 0; upgrade < UPGRADE_COUNT; upgrade++)
            if (upgrades & upgrade_bit(upgrade))
                upgrades_take(&field, seat, upgrade);
    scenery_run(&field, choose, 1);
}

/* Plays a tick with a whole hull. Each ship turns to the nearest enemy, and thrusts at random. On
 * one seed in three, it keeps its special move. */
static void fight(Rng *rng, Command commands[MAX_SHIPS])
{
    for (int seat = 0; seat < asteroids_ship_count(&field); seat++) {
        Ship *ship = &field.ships[seat];
        const Body *target = asteroids_nearest_target(&field, ship->body.pos, NO_ID);
        ship->hull = int_max(ship->hull, 2);
        if (field.tick % 40 == 0) {
            commands[seat].thrust.y = rng_below(rng, 3) - 1;
            commands[seat].buttons =
                BUTTON_CHOOSE |
                (rng_below(rng, 3) || field.seed % 3 == 0 ? BUTTON_FIRE : BUTTON_JUMP);
        }
        commands[seat].turn =
            target ? sight_turn(&field, seat, vec_sub(target->pos, ship->body.pos)) : 0;
    }
    asteroids_step(&field, commands);
}

/* Every other trial has a boss, and one in four has every upgrade at once. */
static void begin_at_random(Rng *rng, int trial, UpgradeSet allowed)
{
    const Setup setup = {.seed = rng_next(rng),
                         .seat_count = trial % 5 ? 1 : MAX_SHIPS,
                         .ship = trial % 4,
                         .difficulty = trial % DIFFICULTY_LEVELS};
    const int depth = rng_below(rng, VOYAGE_SECTORS);
    const UpgradeSet upgrades = trial % 4 == 3 ? UINT64_MAX : rng_next(rng);
    begin(setup, trial / 2 % count_sectors(), depth * WAVES_PER_SECTOR + 3 + trial % 2,
          upgrades & allowed);
}

TEST(any_set_of_upgrades_keeps_the_state_within_its_bounds)
{
    Rng rng = {1};
    for (int trial = 0; trial < 60; trial++) {
        Command commands[MAX_SHIPS] = {0};
        begin_at_random(&rng, trial, UINT64_MAX);
        for (int tick = 0; tick < 2000; tick++) {
            fight(&rng, commands);
            if (tick % 97 == 0)
                scenery_assert_saves(&field);
            REQUIRE(field.rock_count < 40, "trial %d has %d rocks", trial, field.rock_count);
        }
    }
}

static const Enemy *enemy_with_id(const Asteroids *state, int id)
{
    for (int i = 0; i < state->enemy_count; i++)
        if (state->enemies[i].id == id)
            return &state->enemies[i];
    return NULL;
}

static bool shows_a_warning(const Enemy *enemy)
{
    return enemy->mode == ENEMY_WARNING || enemy->mode == ENEMY_STRIKING ||
           enemy->mode == ENEMY_FOLLOWING;
}

/* `warned_ticks` holds how long each enemy of the state `before` has been warning. */
static void check_new_shots(const Asteroids *before, const int *warned_ticks)
{
    for (const Bullet *shot = field.bullets; shot < field.bullets + field.bullet_count; shot++) {
        bool warned = !shot->hostile || shot->age > 0;
        for (int i = 0; i < before->enemy_count; i++)
            warned = warned || (vec_distance(before->enemies[i].body.pos, shot->body.pos) < 0.01 &&
                                warned_ticks[i] >= HALF_A_SECOND);
        REQUIRE(warned, "a %s fires without a warning", ENEMY_TYPES[shot->blame].name);
    }
}

static void check_new_things(const Asteroids *before)
{
    for (const Device *device = field.devices; device < field.devices + field.device_count;
         device++)
        REQUIRE(device->id < before->next_id || device->owner != NO_SEAT ||
                    device->kind == DEVICE_WELL || device->wait >= HALF_A_SECOND,
                "a %s strikes without a warning", ENEMY_TYPES[device->harm.blame].name);
    for (const Enemy *enemy = field.enemies; enemy < field.enemies + field.enemy_count; enemy++) {
        const Enemy *earlier = enemy_with_id(before, enemy->id);
        const bool stays =
            earlier && vec_length(torus_offset(earlier->body.pos, enemy->body.pos)) < 0.01;
        REQUIRE(stays || enemy->arriving_ticks >= HALF_A_SECOND, "a %s appears without a warning",
                enemy_type(enemy)->name);
    }
    for (const Rock *rock = field.rocks; rock < field.rocks + field.rock_count; rock++)
        REQUIRE(rock->id < before->next_id ||
                    rock->arriving_ticks + rock->harmless_ticks >= HALF_A_SECOND,
                "a rock appears without a warning");
}

TEST(nothing_that_harms_comes_without_half_a_second_of_warning)
{
    static Asteroids before;
    Rng rng = {2};
    uint64_t met = 0;
    int last_phases = 0;
    for (int trial = 0; trial < 40; trial++) {
        Command commands[MAX_SHIPS] = {0};
        int warned_ticks[MAX_ENEMIES] = {0};
        /* With few upgrades, the enemies live to attack. */
        const UpgradeSet some = rng_next(&rng);
        begin_at_random(&rng, trial, some & rng_next(&rng));
        for (int tick = 0; tick < 4000; tick++) {
            int later_ticks[MAX_ENEMIES] = {0};
            before = field;
            fight(&rng, commands);
            check_new_shots(&before, warned_ticks);
            check_new_things(&before);
            for (int i = 0; i < field.enemy_count; i++) {
                const Enemy *earlier = enemy_with_id(&before, field.enemies[i].id);
                if (earlier && shows_a_warning(&field.enemies[i]))
                    later_ticks[i] = warned_ticks[earlier - before.enemies] + 1;
                if (field.enemies[i].phase == BOSS_PHASES - 1 &&
                    field.enemies[i].mode == ENEMY_STRIKING)
                    last_phases++;
            }
            memcpy(warned_ticks, later_ticks, sizeof warned_ticks);
        }
        met |= field.voyage.met;
    }
    for (int kind = 0; ENEMY_TYPES[kind].name; kind++)
        REQUIRE(ENEMY_TYPES[kind].rank == RANK_EARLIER || (met >> kind & 1), "no %s came",
                ENEMY_TYPES[kind].name);
    ck_assert_int_gt(last_phases, 0);
}

/* Plays a fight against enemies that never fall, and returns a hash of how it ended. `damage` is
 * set to what the enemies took, without the share that comes from the sizes of the families. */
static uint64_t endless_fight(UpgradeSet upgrades, int trial, double *damage)
{
    Rng rng = {(uint64_t)trial};
    Command commands[MAX_SHIPS] = {0};
    begin((Setup){.seed = (uint64_t)trial}, trial % count_sectors(), 15, upgrades);
    *damage = 0;
    for (int tick = 0; tick < 2500; tick++) {
        fight(&rng, commands);
        for (Enemy *enemy = field.enemies; enemy < field.enemies + field.enemy_count; enemy++) {
            *damage += enemy->hits / upgrades_focus(upgrades);
            enemy->hits = 0;
            enemy->armour = MAX_DAMAGE;
        }
    }
    field.ships[0].upgrades = 0;
    return schema_hash(ASTEROIDS_SCHEMA, &field, ASTEROIDS_REVISION);
}

/* The damage has to differ by more than rounding explains. */
static bool fights_differ(UpgradeSet with, UpgradeSet without, int trial)
{
    double more = 0;
    double less = 0;
    return endless_fight(with, trial, &more) != endless_fight(without, trial, &less) ||
           more > 1.1 * less;
}

static UpgradeSet family_of(Family family)
{
    UpgradeSet set = 0;
    for (int i = 0; i < UPGRADE_COUNT; i++)
        set |= UPGRADES[i].family == family ? upgrade_bit(i) : 0;
    return set;
}

TEST(every_upgrade_changes_a_fight)
{
    for (int upgrade = 0; upgrade < UPGRADE_COUNT; upgrade++) {
        const UpgradeSet family = family_of(UPGRADES[upgrade].family);
        int trial = 0;
        while (!fights_differ(family, family & ~upgrade_bit(upgrade), trial))
            REQUIRE(++trial < 40, "%s does nothing", UPGRADES[upgrade].name);
    }
}

TEST(the_table_of_upgrades_names_only_upgrades_that_exist)
{
    for (const Upgrade *row = UPGRADES; row->name; row++) {
        char names[128];
        ck_assert_int_eq(upgrade_find(row->name), row - UPGRADES);
        ck_assert(!row->after || UPGRADES[upgrade_find(row->after)].family == row->family);
        ck_assert((row->when == ON_NOTHING) == (row->react == NULL));
        snprintf(names, sizeof names, "%s", row->with ? row->with : "");
        for (char *name = strtok(names, ","); name; name = strtok(NULL, ",")) {
            const int partner = upgrade_find(name + strspn(name, " "));
            REQUIRE(partner >= 0, "%s names %s", row->name, name);
            ck_assert_int_eq(cards_partner(upgrade_bit(partner), (int)(row - UPGRADES)), partner);
            ck_assert_int_eq(cards_partner(upgrade_bit((int)(row - UPGRADES)), partner),
                             row - UPGRADES);
        }
    }
}

TEST(a_front_shield_turns_most_of_a_hit_aside_and_none_from_behind)
{
    begin((Setup){0}, 0, 1, 0);
    field.enemies[0] = (Enemy){
        .kind = enemy_kind_lettered('w'), .armour = 1000, .facing = {1, 0}, .shield = SHIELD_FRONT};
    field.enemy_count = 1;
    enemy_hit(&field, 0, (Blow){0, 100, {1, 0.5}});
    const int from_the_front = field.enemies[0].hits;
    enemy_hit(&field, 0, (Blow){0, 100, {-1, 0.5}});
    ck_assert(from_the_front > 0 && from_the_front < 30);
    ck_assert_int_eq(field.enemies[0].hits - from_the_front, 100);
}

TEST(the_pieces_of_a_rock_that_splits_on_a_ship_do_not_harm_it_at_once)
{
    begin((Setup){0}, 0, 1, 0);
    const int hull = field.ships[0].hull;
    rocks_add(&field, field.ships[0].body, ROCK_STONE, ROCK_LARGE);
    rocks_hit(&field, 0, 0);
    scenery_run(&field, (Command){0}, HALF_A_SECOND);
    ck_assert_int_eq(field.ships[0].hull, hull);
    field.rocks[0].body = field.ships[0].body;
    scenery_run(&field, (Command){0}, HALF_A_SECOND);
    ck_assert_int_eq(field.ships[0].hull, hull - 1);
}

TEST(a_ship_that_only_holds_its_thrust_is_hit_in_open_space)
{
    int harms = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        begin((Setup){.seed = seed}, 0, 1, upgrade_bit(upgrade_find("ram")));
        field.ships[0].heading = 20;
        enemy_send(&field, enemy_kind_named("mortar"), vec(0.1, 0.1 + 0.08 * (double)seed));
        field.enemies[0].armour = MAX_DAMAGE;
        for (int tick = 0; tick < 700; tick++) {
            field.voyage.group_ticks = 0; /* no group comes */
            scenery_run(&field, (Command){.thrust = {0, 1}}, 1);
        }
        harms += field.ships[0].last_harm.kind == HARM_SHELL;
    }
    ck_assert_int_ge(harms, 5);
}

/* Replays depend on every number of the Voyage. If this fails, the change needs a new revision; a
 * new row with a later `since` leaves it alone. */
TEST(revision_3_of_the_voyage_keeps_its_pinned_hash)
{
    const int upgrades = 49;
    const int sectors = 10;
    Rng rng = {3};
    uint64_t hash = HASH_START;
    for (int trial = 0; trial < 2 * sectors; trial++) {
        Command commands[MAX_SHIPS] = {0};
        const Setup setup = {.revision = 3,
                             .seed = (uint64_t)trial,
                             .ship = trial % 4,
                             .difficulty = trial % DIFFICULTY_LEVELS};
        begin(setup, trial / 2, trial | 3, rng_next(&rng) & (upgrade_bit(upgrades) - 1));
        field.wave += trial % 2; /* the boss */
        for (int tick = 0; tick < 4000; tick++) {
            if (tick % 30 == 0) {
                commands[0].thrust.y = rng_below(&rng, 3) - 1;
                commands[0].turn = 0.2 * (rng_below(&rng, 3) - 1);
                commands[0].buttons =
                    BUTTON_CHOOSE | BUTTON_FIRE | (rng_below(&rng, 9) ? 0 : BUTTON_JUMP);
            }
            field.ships[0].hull = int_max(field.ships[0].hull, 2);
            asteroids_step(&field, commands);
        }
        hash = hash_word(hash, schema_hash(ASTEROIDS_SCHEMA, &field, 3));
    }
    ck_assert_uint_eq(hash, 26768566942063805U);
}
