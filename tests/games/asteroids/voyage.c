/* The course of a voyage: its sectors, groups, drafts and routes. */
#include "games/asteroids/voyage/voyage.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/scenery.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/groups.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/upgrades.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/test.h"
#include "text/hash.h"

static const Command CHOOSE = {.buttons = BUTTON_CHOOSE};

static Asteroids field;

static void start(uint64_t seed, int ships)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_VOYAGE, .seed = seed, .seat_count = ships});
}

/* Plays a tick in which nothing hurts the first ship, and every enemy that arrives is destroyed. */
static void sweep(Command command)
{
    field.ships[0].shield_ticks = 2;
    for (int i = field.enemy_count - 1; i >= 0; i--)
        if (field.enemies[i].arriving_ticks == 0)
            enemy_hit(&field, i, (Blow){0, MAX_DAMAGE, .dazes = true});
    scenery_run(&field, command, 1);
}

static int count_rank(EnemyRank rank)
{
    int count = 0;
    for (const EnemyType *type = ENEMY_TYPES; type->name; type++)
        count += type->rank == rank;
    return count;
}

TEST(a_voyage_has_five_different_bosses_a_draft_before_each_wave_and_an_end)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        start(seed, 1);
        while (field.status == STATUS_PLAYING) {
            REQUIRE(field.tick < 200000, "seed %d does not end", (int)seed);
            REQUIRE(field.voyage.stage != STAGE_FLYING || field.ships[0].drafts >= field.wave,
                    "wave %d had no draft", field.wave);
            sweep((Command){.buttons = BUTTON_CHOOSE | BUTTON_POINT << seed % 2});
        }
        int met = 0;
        for (int kind = 0; ENEMY_TYPES[kind].name; kind++)
            met += ENEMY_TYPES[kind].rank >= RANK_ROLE && (field.voyage.met >> kind & 1);
        ck_assert(field.status == STATUS_WON && field.voyage.leg_count == VOYAGE_SECTORS);
        ck_assert_int_eq(field.tally.motherships, VOYAGE_SECTORS);
        ck_assert_int_eq(met, count_rank(RANK_ROLE) + VOYAGE_SECTORS);
    }
}

TEST(each_role_is_first_met_alone)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        start(seed, 1);
        while (field.wave <= VOYAGE_WAVES / 2) {
            const uint64_t met = field.voyage.met;
            /* Enemies live long enough for the next group to be due, if it did not wait. */
            field.ships[0].shield_ticks = 2;
            if (field.voyage.group_ticks < 2000 && field.voyage.groups < groups_in_wave(&field))
                field.voyage.group_ticks += 100;
            if (field.tick % 50 == 0)
                sweep(CHOOSE);
            else
                scenery_run(&field, CHOOSE, 1);
            for (const Enemy *enemy = field.enemies; enemy < field.enemies + field.enemy_count;
                 enemy++)
                REQUIRE(enemy_type(enemy)->rank != RANK_ROLE || (met >> enemy->kind & 1) ||
                            field.enemy_count == 1,
                        "seed %d: the first %s has company", (int)seed, enemy_type(enemy)->name);
        }
    }
}

/* Hashes the kinds of enemy that come, the offers and the routes. */
static uint64_t course_of(uint64_t seed, Command flying)
{
    uint64_t hash = HASH_START;
    start(seed, 1);
    while (field.wave <= 2 * WAVES_PER_SECTOR + 1) {
        const int groups = field.voyage.groups;
        sweep(asteroids_is_choosing(&field) ? CHOOSE : flying);
        for (int i = 0; field.voyage.groups > groups && i < field.enemy_count; i++)
            hash = hash_word(hash, (uint64_t)field.enemies[i].kind);
    }
    for (int i = 0; i < field.voyage.leg_count; i++)
        hash = hash_word(hash, (uint64_t)field.voyage.legs[i].sector * 16 +
                                   (uint64_t)field.voyage.legs[i].prize);
    return hash_word(hash, field.ships[0].upgrades);
}

TEST(a_seed_gives_the_same_voyage_however_it_is_flown)
{
    const Command wild = {{0, 1}, 0.3, BUTTON_FIRE | BUTTON_JUMP};
    ck_assert_uint_eq(course_of(5, (Command){0}), course_of(5, wild));
    ck_assert_uint_ne(course_of(5, wild), course_of(6, wild));
}

static double gap_between(const Obstacle *a, const Obstacle *b)
{
    double least = INFINITY;
    for (int i = 0; i <= 100; i++)
        least = lesser(least,
                       obstacle_distance(b, vec_step(a->from, vec_sub(a->to, a->from), i / 100.0)));
    return least - a->radius;
}

/* Obstacles are convex, and a ship fits between any two and along every edge. So no part of a
 * sector is closed off. */
static void check_sector_is_open(const char *name)
{
    const Sector *sector = &field.sector;
    const double radius = asteroids_rulebook(&field)->ship_radius;
    for (const Obstacle *a = sector->obstacles; a < sector->obstacles + sector->obstacle_count;
         a++) {
        const double edge =
            lesser(lesser(lesser(a->from.x, a->to.x), lesser(a->from.y, a->to.y)),
                   1 - greater(greater(a->from.x, a->to.x), greater(a->from.y, a->to.y)));
        REQUIRE(edge - a->radius >= SECTOR_MIN_GAP, "%s: an obstacle is at an edge", name);
        for (const Obstacle *b = sector->obstacles; b < a; b++)
            REQUIRE(gap_between(a, b) >= SECTOR_MIN_GAP, "%s: two obstacles are too near", name);
    }
    for (int seat = 0; seat < MAX_SHIPS; seat++)
        REQUIRE(asteroids_clearance(&field, sectors_start(&field, seat)) > 2 * radius,
                "%s: a ship starts beside an obstacle", name);
    REQUIRE(asteroids_clearance(&field, BOSS_PLACE) >=
                ENEMY_TYPES[enemy_kind_named(sectors_type(&field)->boss)].radius,
            "%s: the boss has no room", name);
}

TEST(every_sector_is_open_everywhere_and_has_what_its_kind_promises)
{
    for (const EnemyType *type = ENEMY_TYPES; type->name; type++)
        ck_assert(type->rank != RANK_ROLE || 2 * type->radius < SECTOR_MIN_GAP);
    for (int kind = 0; SECTOR_TYPES[kind].name; kind++) {
        int fewest = MAX_OBSTACLES;
        int most = 0;
        for (uint64_t seed = 0; seed < 100; seed++) {
            start(seed, MAX_SHIPS);
            field.voyage.legs[0].sector = kind;
            sectors_generate(&field);
            check_sector_is_open(SECTOR_TYPES[kind].name);
            fewest = int_min(fewest, field.sector.obstacle_count);
            most = int_max(most, field.sector.obstacle_count);
        }
        REQUIRE(2 * fewest >= most, "%s has from %d to %d obstacles", SECTOR_TYPES[kind].name,
                fewest, most);
    }
}

TEST(within_walls_no_thrust_touches_a_wall_or_a_mine)
{
    Rng rng = {3};
    for (int trial = 0; trial < 20; trial++) {
        Command command = {0};
        start((uint64_t)trial, 1);
        field.voyage.legs[0].sector = 0;
        while (strcmp(sectors_type(&field)->name, "minefield") != 0)
            field.voyage.legs[0].sector++;
        scenery_run(&field, CHOOSE, 1);
        field.ships[0].upgrades = 0;
        for (int tick = 0; tick < 1500; tick++) {
            if (tick % 40 == 0)
                command = (Command){{0, rng_below(&rng, 4) - 1}, rng_below(&rng, 3) ? 0 : 0.4};
            field.voyage.group_ticks = 0;
            scenery_run(&field, command, 1);
            REQUIRE(asteroids_clearance(&field, field.ships[0].body.pos) >
                        asteroids_rulebook(&field)->ship_radius,
                    "trial %d touches at tick %d", trial, tick);
        }
    }
}

TEST(a_draft_offers_three_different_cards_that_the_ship_can_use)
{
    Rng rng = {4};
    UpgradeSet ever = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Ship *ship = &field.ships[0];
        start(seed, 1);
        for (; ship->drafts < VOYAGE_WAVES + VOYAGE_SECTORS; ship->drafts++) {
            int cards[DRAFT_CARDS];
            cards_offer(&field, 0, cards);
            REQUIRE(cards[0] != cards[1] && cards[0] != cards[2] && cards[1] != cards[2], "twins");
            for (int i = 0; i < DRAFT_CARDS; i++) {
                REQUIRE(cards[i] != CARD_REPAIR, "a whole hull is offered a repair");
                const Upgrade *row = &UPGRADES[cards[i]];
                REQUIRE(!(ship->upgrades & upgrade_bit(cards[i])), "%s is held", row->name);
                REQUIRE(!row->after || (ship->upgrades & upgrade_bit(upgrade_find(row->after))),
                        "%s lacks its root", row->name);
                REQUIRE(ship->drafts > 0 || row->opens, "%s opens a voyage", row->name);
                ever |= upgrade_bit(cards[i]);
            }
            ship->upgrades |= upgrade_bit(cards[rng_below(&rng, DRAFT_CARDS)]);
        }
    }
    ck_assert_uint_eq(ever, upgrade_bit(UPGRADE_COUNT) - 1);
}

TEST(a_damaged_ship_may_take_a_repair_in_the_place_of_an_upgrade)
{
    start(1, 1);
    field.ships[0].hull = 1;
    scenery_run(&field, (Command){.buttons = BUTTON_CHOOSE | BUTTON_POINT << 2}, 1);
    ck_assert(field.ships[0].hull == 1 + REPAIR_HULL && field.ships[0].upgrades == 0);
    ck_assert_int_eq(field.voyage.stage, STAGE_FLYING);
}

TEST(the_two_routes_differ_in_sector_and_prize)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        for (start(seed, 1); field.voyage.leg_count < VOYAGE_SECTORS;) {
            Leg routes[ROUTE_CARDS];
            cards_routes(&field, routes);
            REQUIRE(routes[0].sector != routes[1].sector && routes[0].prize != routes[1].prize,
                    "seed %d", (int)seed);
            field.voyage.legs[field.voyage.leg_count++] = routes[seed % 2];
        }
    }
}

TEST(nothing_moves_and_no_time_is_flown_while_one_player_chooses)
{
    start(1, 1);
    scenery_run(&field, (Command){{0, 1}, 1, BUTTON_FIRE}, 2 * CREW_CHOICE_TICKS);
    ck_assert(field.voyage.stage == STAGE_DRAFT && field.voyage.flown_ticks == 0);
    ck_assert(field.bullet_count == 0 && field.ships[0].heading == 90);
}

TEST(a_crew_drafts_seat_by_seat_and_waits_only_so_long_for_the_last)
{
    int cards[2][DRAFT_CARDS];
    start(1, 2);
    cards_offer(&field, 0, cards[0]);
    cards_offer(&field, 1, cards[1]);
    ck_assert(memcmp(cards[0], cards[1], sizeof *cards) != 0);
    asteroids_step(&field, (Command[]){CHOOSE, {.buttons = BUTTON_POINT << 1}});
    scenery_run(&field, CHOOSE, CREW_CHOICE_TICKS - 1);
    ck_assert_int_eq(field.voyage.stage, STAGE_DRAFT);
    scenery_run(&field, CHOOSE, 1);
    ck_assert_int_eq(field.voyage.stage, STAGE_FLYING);
    ck_assert_uint_eq(field.ships[0].upgrades, upgrade_bit(cards[0][0]));
    ck_assert_uint_eq(field.ships[1].upgrades, upgrade_bit(cards[1][1]));
}

TEST(the_route_with_the_most_votes_is_taken)
{
    const Command second = {.buttons = BUTTON_CHOOSE | BUTTON_POINT << 1};
    Leg routes[ROUTE_CARDS];
    start(1, 3);
    field.voyage.stage = STAGE_ROUTE;
    cards_routes(&field, routes);
    asteroids_step(&field, (Command[]){CHOOSE, second, second});
    ck_assert_int_eq(sectors_leg(&field)->sector, routes[1].sector);
}

TEST(a_ship_that_joins_late_catches_up_at_the_next_draft)
{
    start(1, 1);
    while (field.wave < 3 || field.voyage.stage != STAGE_FLYING)
        sweep(CHOOSE);
    asteroids_add_ship(&field);
    ck_assert_int_eq(field.ships[1].hull, SHIP_TYPES[0].hull);
    while (field.voyage.stage != STAGE_DRAFT)
        sweep(CHOOSE);
    for (int i = 0; i < field.wave; i++)
        asteroids_step(&field, (Command[]){CHOOSE, CHOOSE});
    ck_assert(field.voyage.stage == STAGE_FLYING && field.ships[1].drafts == field.wave);
}

TEST(a_ship_loses_one_point_of_hull_at_a_time_and_the_last_ends_the_voyage)
{
    const Harm harm = {HARM_BEAM, enemy_kind_lettered('s')};
    start(1, 1);
    scenery_run(&field, CHOOSE, 1);
    for (int hull = field.ships[0].hull; hull > 0; hull--) {
        ck_assert(field.status == STATUS_PLAYING && field.ships[0].hull == hull);
        ship_harm(&field, 0, harm, vec(0, 0), NULL);
        ck_assert(!ship_is_vulnerable(&field, 0));
    }
    ck_assert(field.status == STATUS_LOST && field.ships[0].last_harm.blame == harm.blame);
}

TEST(a_wreck_flies_again_after_the_wave_and_a_crew_is_lost_only_when_all_are_wrecks)
{
    start(1, 2);
    asteroids_step(&field, (Command[]){CHOOSE, CHOOSE});
    field.ships[1].body.pos = vec(0.1, 0.1);
    field.ships[1].hull = 1;
    ship_harm(&field, 1, (Harm){HARM_ROCK}, vec(0, 0), NULL);
    while (field.voyage.stage == STAGE_FLYING) {
        REQUIRE(asteroids_is_wreck(&field, 1) && !asteroids_is_last_stand(&field), "no wreck");
        sweep((Command){0});
    }
    ck_assert(asteroids_has_ship(&field, 1) && field.ships[1].hull == 1);
    ship_destroy(&field, 0);
    ship_destroy(&field, 1);
    scenery_run(&field, (Command){0}, 1);
    ck_assert_int_eq(field.status, STATUS_LOST);
}

TEST(a_voyage_comes_back_from_its_save_and_its_replay)
{
    for (int ship = 0; SHIP_TYPES[ship].name; ship++) {
        const Setup setup = {.rule_set = RULES_VOYAGE,
                             .seed = 3,
                             .ship = ship,
                             .difficulty = 3 * ship,
                             .seat_count = 1 + ship};
        Session session = sample_session(&ASTEROIDS_GAME, setup, "you", "you");
        Session copy;
        Replay replay;
        Error error;
        sample_record("a.replay", &session, 1500);
        ck_assert_int_gt(((Asteroids *)session.state)->voyage.flown_ticks, 0);
        MUST(save_store(&session, "a.save", &error) && save_load(&copy, "a.save", &error));
        const char *text = test_read_file("a.replay");
        MUST(replay_open(&replay, (Source){"a.replay", text, strlen(text)}, &error));
        MUST(replay_check(&replay, &error));
        ck_assert(session_hash(&copy) == session_hash(&session));
        ck_assert(session_hash(&replay.session) == session_hash(&session));
        replay_close(&replay);
        session_close(&copy);
        session_close(&session);
    }
}

TEST(nothing_harms_a_ship_once_its_wave_is_won)
{
    start(1, 1);
    scenery_run(&field, CHOOSE, 1);
    while (field.voyage.stage == STAGE_FLYING)
        sweep((Command){0});
    field.ships[0].hull = 1;
    ship_harm(&field, 0, (Harm){HARM_STAR}, vec(0, 0), NULL);
    ck_assert(field.status == STATUS_PLAYING && field.ships[0].hull == 1);
}

TEST(a_ship_that_fills_the_field_takes_no_shot_or_blast_from_anybody)
{
    start(1, MAX_SHIPS);
    for (int i = 0; i < MAX_DEVICES; i++) {
        ck_assert(asteroids_add_bullet(&field, (Bullet){.body.vel = {1, 0}}));
        asteroids_add_device(&field, (Device){DEVICE_MINE});
    }
    const int bullets = field.bullet_count;
    const int devices = field.device_count;
    asteroids_add_bullet(&field, (Bullet){.body.vel = {1, 0}, .owner = 1});
    asteroids_add_bullet(&field, (Bullet){.body.vel = {1, 0}, .hostile = true});
    asteroids_add_device(&field, (Device){DEVICE_BLAST});
    asteroids_add_device(&field, (Device){DEVICE_MINE, .owner = 1});
    asteroids_add_device(&field, (Device){DEVICE_BEAM, .owner = NO_SEAT});
    ck_assert(field.bullet_count == bullets + 2 && field.device_count == devices + 3);
}

TEST(a_bounty_doubles_the_points_at_every_level)
{
    int scores[2];
    for (int i = 0; i < 2; i++) {
        start(1, 1);
        field.voyage.difficulty = DIFFICULTY_LEVELS - 1;
        while (PRIZES[sectors_leg(&field)->prize].score_percent != 100 * i)
            field.voyage.legs[0].prize++;
        score_award(&field, 0, 100);
        scores[i] = field.score;
    }
    ck_assert_int_eq(scores[1], 2 * scores[0]);
}

TEST(every_revision_of_every_rule_set_has_a_rulebook)
{
    for (field.rules = 0; field.rules < RULES_COUNT; field.rules++)
        for (field.revision = 1; field.revision <= ASTEROIDS_REVISION; field.revision++)
            ck_assert_ptr_nonnull(asteroids_rulebook(&field));
}
