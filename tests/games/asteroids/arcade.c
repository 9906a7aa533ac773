/* What revision 2 adds to arcade, and the timed rules. */
#include "engine/torus.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/scenery.h"
#include "games/asteroids/schema.h"
#include "games/asteroids/ship.h"
#include "support/test.h"

/* A rock out of the way, so that the wave goes on. */
#define FAR_ROCK "rock stone small 0.02 0.02\n"
#define QUIET "saucers off\n" FAR_ROCK

static const Command COAST = {{0, 0}};
static const Command JUMP = {.buttons = BUTTON_JUMP};

static Asteroids field;
static Ship *const SHIP = field.ships;

static void open_field(const char *text)
{
    scenery_open(&field, RULES_ARCADE, text);
}

static void coast(int ticks)
{
    scenery_run(&field, COAST, ticks);
}

/* Fires one shot, and waits until it has hit or left the field. */
static void shoot(void)
{
    scenery_run(&field, (Command){.buttons = BUTTON_FIRE}, 1);
    coast(60);
}

static void shoot_a_new_rock(void)
{
    rocks_add(&field, (Body){{0.5, 0.8}}, ROCK_STONE, ROCK_SMALL);
    shoot();
}

TEST(hits_in_a_row_multiply_points_up_to_a_limit_and_a_miss_ends_that)
{
    open_field(QUIET);
    for (int i = 0; i < 7; i++)
        shoot_a_new_rock();
    ck_assert_int_eq(field.score, 3 * 100 + 3 * 200 + 300);
    shoot();
    shoot_a_new_rock();
    ck_assert_int_eq(field.score, 1300);
    ck_assert(field.tally.misses == 1 && field.tally.hits == 8 && field.tally.best_streak == 7);
    SHIP->streak = 1000;
    shoot_a_new_rock();
    ck_assert_int_eq(field.score, 1300 + 100 * MAX_MULTIPLIER);
}

TEST(a_crash_ends_the_streak_and_scores_nothing)
{
    open_field(QUIET "rock stone small 0.5 0.6 0 -0.1\n");
    SHIP->streak = 9;
    coast(60);
    ck_assert(field.lives == 2 && SHIP->streak == 0 && field.score == 0 && field.rock_count == 2);
}

TEST(each_extra_ship_takes_twice_the_score)
{
    open_field(QUIET);
    for (int thousands = 1; thousands <= 160; thousands++) {
        score_award(&field, 0, 1000);
        REQUIRE(field.lives ==
                    3 + (thousands >= 20) + (thousands >= 40) + (thousands >= 80) + thousands / 160,
                "%d ships at %d", field.lives, field.score);
    }
}

TEST(at_most_two_shots_fly_at_once)
{
    open_field(QUIET "ship 0.5 0.1 90\n");
    scenery_run(&field, (Command){.buttons = BUTTON_FIRE}, 90);
    ck_assert_int_eq(field.tally.shots, 2);
    scenery_run(&field, (Command){.buttons = BUTTON_FIRE}, 15);
    ck_assert_int_eq(field.tally.shots, 3);
}

TEST(a_ship_that_coasts_comes_to_rest)
{
    open_field(QUIET);
    scenery_run(&field, (Command){.thrust = {0, 1}}, 10);
    coast(600);
    ASSERT_VEC(SHIP->body.vel, 0, 0, 0);
    ASSERT_VEC(SHIP->body.pos, 0.5, 0.65, 0.01);
}

TEST(iron_takes_three_hits_and_leaves_stone)
{
    open_field("saucers off\nrock iron medium 0.5 0.8\n");
    shoot();
    shoot();
    ck_assert(field.rock_count == 1 && field.score == 0 && SHIP->streak == 2);
    shoot();
    ck_assert(field.rock_count == 2 && field.score == 150);
    ck_assert(field.rocks[0].kind == ROCK_STONE && field.rocks[1].size == ROCK_SMALL);
}

TEST(a_blast_destroys_what_is_near_whole_and_spreads_across_an_edge)
{
    open_field("saucers off\nrock explosive medium 0.5 0.9\nrock iron large 0.35 0.9\n"
               "rock explosive small 0.5 0.05\nrock gold medium 0.5 0.22\n"
               "rock stone small 0.7 0.9\n");
    shoot();
    coast(2 * FUSE_TICKS);
    ck_assert(field.rock_count == 1 && field.pickup_count == 1 && field.lives == 3);
    ck_assert_int_eq(field.score, 100 + 520 + 100 + 250);
}

TEST(a_blast_destroys_the_ship_that_is_too_near)
{
    for (int near = 0; near < 2; near++) {
        open_field(near ? QUIET "rock explosive small 0.5 0.68\n"
                        : QUIET "rock explosive small 0.5 0.7\n");
        shoot();
        ck_assert_int_eq(field.tally.ships_lost, near);
    }
}

TEST(gold_drops_a_pickup_that_does_not_wait_for_ever)
{
    open_field(QUIET "rock gold small 0.5 0.8\npickup shield 0.2 0.2\n");
    shoot();
    ck_assert_int_eq(field.pickup_count, 2);
    coast(PICKUP_TICKS);
    ck_assert(field.pickup_count == 1 && field.tally.pickups == 0);
    ASSERT_VEC(field.pickups[0].body.pos, 0.2, 0.2, 0);
}

TEST(a_shield_saves_the_ship_until_it_runs_out)
{
    open_field(QUIET "pickup shield 0.5 0.5\nrock stone large 0.5 0.7 0 -0.1\n");
    coast(POWER_TICKS);
    ck_assert(field.tally.pickups == 1 && field.lives == 3);
    coast(400);
    ck_assert_int_eq(field.lives, 2);
}

TEST(the_side_shots_of_a_triple_score_but_leave_the_streak_alone)
{
    open_field(QUIET "pickup triple 0.5 0.5\nrock stone small 0.575 0.8\n");
    coast(1);
    shoot_a_new_rock();
    ck_assert(field.score == 200 && SHIP->streak == 1 && field.tally.misses == 0);
}

TEST(frozen_rocks_stand_still_and_then_go_on)
{
    open_field("saucers off\npickup freeze 0.5 0.5\nrock stone small 0.1 0.1 0.1 0\n");
    coast(POWER_TICKS);
    ASSERT_VEC(field.rocks[0].body.pos, 0.1, 0.1, 0);
    coast(100);
    ASSERT_VEC(field.rocks[0].body.pos, 0.2, 0.1, 1e-9);
}

TEST(a_cool_jump_lands_clear_and_a_hot_one_is_a_risk)
{
    enum { SEEDS = 500 };
    int lost = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        asteroids_start(&field, &(Setup){.rule_set = RULES_TIMED, .seed = seed});
        scenery_run(&field, JUMP, 1);
        REQUIRE(!asteroids_has_ship(&field, 0), "it is still there");
        coast(JUMP_TICKS);
        REQUIRE(asteroids_has_ship(&field, 0) && field.tally.ships_lost == 0, "lost in a jump");
        REQUIRE(!vec_equal(SHIP->body.pos, vec(0.5, 0.5)), "it went nowhere");
        scenery_run(&field, JUMP, 1);
        lost += field.tally.ships_lost;
    }
    ck_assert(lost > 0.5 * SEEDS && lost < 0.7 * SEEDS);
    open_field(QUIET);
    scenery_run(&field, JUMP, 1);
    coast(JUMP_TICKS + JUMP_HEAT_TICKS);
    ck_assert_double_eq(ship_jump_risk(SHIP), 0);
}

TEST(older_rules_have_no_hyperspace)
{
    const Setup setups[] = {{.rule_set = RULES_CLASSIC}, {.revision = 1}};
    for (int i = 0; i < COUNT_OF(setups); i++) {
        asteroids_start(&field, &setups[i]);
        scenery_run(&field, JUMP, 1);
        ck_assert(asteroids_has_ship(&field, 0));
    }
}

TEST(a_saucer_comes_only_when_no_rock_has_been_hit_for_a_while)
{
    open_field(FAR_ROCK);
    coast(STALL_TICKS - 100);
    shoot_a_new_rock();
    coast(STALL_TICKS - 100);
    ck_assert_int_eq(field.enemy_count, 0);
    coast(100);
    ck_assert(field.enemy_count == 1 && field.enemies[0].kind == ENEMY_SAUCER);
}

/* Counts how many of a hundred saucers hit a ship that sits still with their first shot. */
static int hits_in_a_hundred(int score)
{
    int hits = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        open_field(QUIET "saucer 0.5 0.8\n");
        field.rng.state = seed;
        field.score = score;
        coast(SAUCER_FIRST_RELOAD_TICKS - 1);
        REQUIRE(field.bullet_count == 0 && field.enemies[0].mode == ENEMY_FOLLOWING, "no warning");
        coast(100);
        hits += field.tally.ships_lost;
    }
    return hits;
}

TEST(saucers_warn_and_aim_better_as_the_score_grows)
{
    ck_assert_int_lt(hits_in_a_hundred(0), 35);
    ck_assert_int_gt(hits_in_a_hundred(50000), 40);
    ck_assert_int_eq(hits_in_a_hundred(100000), 100);
}

TEST(a_shot_can_be_shot_down_except_under_older_rules)
{
    for (int revision = 1; revision <= 2; revision++) {
        open_field(QUIET);
        field.revision = revision;
        asteroids_add_bullet(&field, (Bullet){{{0.51, 0.8}, {0, -0.6}}, .hostile = true});
        shoot();
        ck_assert(field.tally.ships_lost == 2 - revision && field.tally.hits == revision - 1);
    }
}

TEST(every_fifth_wave_has_a_mothership_and_lasts_until_it_is_down)
{
    asteroids_start(&field, &(Setup){.seed = 3});
    for (int wave = 1; wave <= 16; wave++) {
        REQUIRE(field.wave == wave && !enemy_find(&field, ENEMY_MOTHERSHIP) == (wave % 5 != 0),
                "wave %d", wave);
        field.rock_count = 0;
        SHIP->shield_ticks = POWER_TICKS;
        coast(wave % 5 ? 0 : 2 * WAVE_GAP_TICKS);
        field.enemy_count = 0;
        REQUIRE(field.wave == wave, "wave %d ended early", wave);
        coast(WAVE_GAP_TICKS + 1);
    }
}

TEST(a_mothership_shields_itself_launches_a_saucer_and_leaves_a_pickup)
{
    int hits = 0;
    open_field(QUIET "mothership 0.5 0.8\n");
    for (; hits < 10; hits++)
        enemy_hit(&field, 0, (Blow){0});
    ck_assert_int_eq(field.enemies[0].hits, 4);
    for (hits = 4; field.tally.motherships == 0; hits++) {
        SHIP->shield_ticks = POWER_TICKS;
        coast(ENEMY_FLEE_TICKS);
        enemy_hit(&field, 0, (Blow){0});
    }
    ck_assert(hits == 16 && field.score == 2000 && field.pickup_count == 1);
    ck_assert(field.enemy_count == 1 && field.enemies[0].kind == ENEMY_SAUCER);
}

TEST(a_timed_game_has_endless_ships_three_minutes_and_its_own_board)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_TIMED, .seed = 1});
    coast(180 * TICKS_PER_SECOND - 1);
    ck_assert(!ASTEROIDS_GAME.over(&field) && field.tally.ships_lost > MAX_LIVES);
    coast(1);
    ck_assert(ASTEROIDS_GAME.over(&field));
    const Outcome outcome = ASTEROIDS_GAME.outcome(&field);
    ck_assert_str_eq(outcome.board, "timed");
    scenery_run(&field, (Command){.buttons = BUTTON_AGAIN}, 1);
    ck_assert(field.rules == RULES_TIMED && field.tick == 0 && field.seed == 2);
}

TEST(a_shot_passes_a_partner_and_builds_its_owners_streak)
{
    const Command commands[] = {COAST, {.buttons = BUTTON_FIRE}};
    asteroids_prepare(&field, &(Setup){.seat_count = 2});
    field.ships[1].heading = 180;
    rocks_add(&field, (Body){{0.2, 0.5}}, ROCK_IRON, ROCK_SMALL);
    asteroids_step(&field, commands);
    coast(50);
    ck_assert(field.tally.ships_lost == 0 && SHIP->streak == 0 && field.ships[1].streak == 1);
}

static void assert_shots_add_up(void)
{
    int flying = 0;
    for (int seat = 0; seat < asteroids_ship_count(&field); seat++)
        flying += ship_shots_in_flight(&field, seat);
    REQUIRE(field.tally.shots == field.tally.hits + field.tally.misses + flying, "a shot is lost");
}

TEST(random_play_by_up_to_four_ships_keeps_every_invariant)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        Command commands[MAX_SHIPS] = {0};
        Rng keys = {seed};
        asteroids_start(&field, &(Setup){.rule_set = RULES_TIMED,
                                         .seed = seed,
                                         .seat_count = 1 + (int)(seed % MAX_SHIPS)});
        field.wave = 1 + (int)seed;
        for (int tick = 0; tick < 4000; tick++) {
            Command *command = &commands[rng_below(&keys, MAX_SHIPS)];
            const int score = field.score;
            command->thrust.y = rng_below(&keys, 3) - 1;
            command->turn = rng_between(&keys, -1, 1);
            command->buttons = rng_below(&keys, 200) ? BUTTON_FIRE : BUTTON_JUMP;
            asteroids_step(&field, commands);
            REQUIRE(field.score >= score && field.status == STATUS_PLAYING, "seed %d", (int)seed);
            REQUIRE(vec_equal(SHIP->body.pos, torus_wrap(SHIP->body.pos)), "it left the field");
            assert_shots_add_up();
            if (tick % 100 == 0)
                scenery_assert_saves(&field);
        }
    }
}

TEST(the_gunner_jumps_from_what_it_cannot_dodge)
{
    open_field(QUIET "rock iron large 0.7 0.5 -0.5 0\n");
    for (int tick = 0; tick < 30; tick++)
        scenery_run(&field, ASTEROIDS_GUNNER.fly(NULL, &field, 0), 1);
    ck_assert(field.tally.jumps == 1 && field.tally.ships_lost == 0);
}

TEST(the_gunner_aims_fetches_and_keeps_the_pinned_hash)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_TIMED, .seed = 7});
    while (field.status == STATUS_PLAYING)
        scenery_run(&field, ASTEROIDS_GUNNER.fly(NULL, &field, 0), 1);
    const AsteroidsTally *tally = &field.tally;
    ck_assert(tally->motherships > 0 && tally->saucers > 0 && tally->pickups > 0);
    ck_assert_int_gt(tally->hits, 10 * tally->misses);
    ck_assert_uint_eq(schema_hash(ASTEROIDS_SCHEMA, &field, 2), 2142616024880470073U);
}
