/* The classic rules, and revision 1 of arcade. */
#include "games/asteroids/rules.h"
#include "engine/angle.h"
#include "engine/torus.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/scenery.h"
#include "games/asteroids/schema.h"
#include "support/test.h"

static const Command COAST = {{0, 0}};
static const Command FIRE = {.buttons = BUTTON_FIRE};
static const Command FORWARD = {.thrust = {0, 1}};

static Asteroids field;

static void start(Rules rules, uint64_t seed)
{
    asteroids_start(&field, &(Setup){.revision = 1, .rule_set = (int)rules, .seed = seed});
}

static void put_rock(Vec pos, Vec vel, double radius, RockSize size)
{
    field.rocks[field.rock_count++] = (Rock){{pos, vel}, radius, size, field.next_id++};
}

/* Starts a field that is empty but for one rock out of the way, so that the game goes on. */
static void start_quiet(Rules rules)
{
    start(rules, 1);
    field.rock_count = field.enemy_count = 0;
    put_rock(vec(0.1, 0.1), vec(0, 0), ROCK_MIN_RADIUS, ROCK_SMALL);
}

static void run(Command command, int ticks)
{
    for (int i = 0; i < ticks; i++)
        asteroids_step(&field, &command);
}

static Enemy *put_enemy(Vec pos, Vec vel)
{
    field.enemies[0] = (Enemy){.body = {pos, vel}};
    field.enemy_count = 1;
    return field.enemies;
}

TEST(the_ship_starts_in_the_centre_turns_at_120_and_thrusts_at_0_9)
{
    start_quiet(RULES_CLASSIC);
    ASSERT_VEC(field.ships[0].body.pos, 0.5, 0.5, 0);
    ASSERT_VEC(field.ships[0].body.vel, 0, 0, 0);
    run(FORWARD, 100);
    ASSERT_VEC(field.ships[0].body.vel, 0, 0.9, 1e-12);
    run((Command){.turn = 5}, 100);
    ck_assert_double_eq_tol(field.ships[0].heading, 210, 1e-9);
    ASSERT_VEC(field.ships[0].body.vel, 0, 0.9, 1e-12);
    run((Command){.turn = -1}, 100);
    run((Command){.thrust = {0, -1}}, 50);
    ASSERT_VEC(field.ships[0].body.vel, 0, 0.45, 1e-9);
}

TEST(only_arcade_limits_the_speed)
{
    start_quiet(RULES_ARCADE);
    run(FORWARD, 200);
    ASSERT_VEC(field.ships[0].body.vel, 0, ARCADE_MAX_SPEED, 1e-12);
}

TEST(classic_rocks_keep_to_the_table_and_away_from_the_ship)
{
    double smallest = 1, largest = 0, fastest = 0;
    for (uint64_t seed = 0; seed < 500; seed++) {
        start(RULES_CLASSIC, seed);
        REQUIRE(field.enemy_count == 1 && field.lives == 1, "one enemy and one life");
        REQUIRE(fabs(vec_length(field.enemies[0].body.vel) - 0.15) < 1e-12, "the enemy's speed");
        for (int i = 0; i < field.rock_count; i++) {
            const Rock *rock = &field.rocks[i];
            smallest = fmin(smallest, rock->radius);
            largest = fmax(largest, rock->radius);
            fastest = fmax(fastest, fmax(fabs(rock->body.vel.x), fabs(rock->body.vel.y)));
            REQUIRE(vec_distance(rock->body.pos, field.ships[0].body.pos) > 0.2,
                    "on top of the ship");
        }
    }
    ck_assert(smallest >= 0.0125 && smallest < 0.0126 && largest <= 0.0375 && largest > 0.0374);
    ck_assert(fastest <= 0.15 && fastest > 0.149);
}

TEST(wrapping_keeps_the_overshoot)
{
    start_quiet(RULES_CLASSIC);
    field.ships[0].body = (Body){{0.999, 0.5}, {0.4, 0}};
    put_rock(vec(0.3, 0.0005), vec(0, -0.15), 0.02, ROCK_SMALL);
    run(COAST, 1);
    ASSERT_VEC(field.ships[0].body.pos, 0.003, 0.5, 1e-12);
    ASSERT_VEC(field.rocks[1].body.pos, 0.3, 0.999, 1e-12);
    ck_assert_double_lt(torus_wrap(vec(-1e-20, 0)).x, 1);
}

TEST(a_classic_ship_of_radius_0_05_collides_across_an_edge)
{
    for (int touching = 0; touching < 2; touching++) {
        start_quiet(RULES_CLASSIC);
        field.ships[0].body.pos = vec(0.99, 0.5);
        put_rock(vec(touching ? 0.0599 : 0.0601, 0.5), vec(0, 0), 0.02, ROCK_SMALL);
        run(COAST, 1);
        ck_assert_int_eq(field.status, touching ? STATUS_LOST : STATUS_PLAYING);
    }
}

TEST(a_bullet_flies_at_0_6_whatever_the_ship_does_and_dies_at_the_edge)
{
    start_quiet(RULES_CLASSIC);
    field.ships[0].body.vel = vec(0.1, 0);
    run(FIRE, 1);
    ASSERT_VEC(field.bullets[0].body.vel, 0, 0.6, 1e-15);
    run(COAST, 82);
    ck_assert_int_eq(field.bullet_count, 1);
    run(COAST, 1);
    ck_assert_int_eq(field.bullet_count, 0);
}

TEST(no_bullet_passes_through_the_smallest_rock_even_at_its_rim)
{
    Rng rng = {4};
    for (int degrees = 0; degrees < 3600; degrees++) {
        start_quiet(RULES_CLASSIC);
        field.ships[0].heading = degrees / 10.0;
        const Vec shot = vec_scale(angle_direction(field.ships[0].heading), BULLET_SPEED);
        const Vec vel = rng_point(&rng, -ROCK_MAX_SPEED, ROCK_MAX_SPEED);
        const Vec closing = vec_sub(shot, vel);
        const Vec meeting = vec_step(field.ships[0].body.pos, closing, rng_between(&rng, 0.3, 0.4));
        put_rock(vec_step(meeting, vec_left(vec_unit(closing)), 0.9999 * ROCK_MIN_RADIUS), vel,
                 ROCK_MIN_RADIUS, ROCK_SMALL);
        run(FIRE, 1);
        run(COAST, 42);
        REQUIRE(field.rock_count == 1, "missed at %g degrees", field.ships[0].heading);
    }
}

TEST(the_enemy_drifts_follows_fires_flees_and_drifts_again)
{
    start_quiet(RULES_CLASSIC);
    Enemy *enemy = put_enemy(vec(0.5, 0.7501), vec(0.15, 0));
    run(COAST, 5);
    ck_assert_int_eq(enemy->mode, ENEMY_DRIFTING);
    enemy->body.pos = vec(0.5, 0.7499);
    run(COAST, 1);
    ck_assert_int_eq(enemy->mode, ENEMY_FOLLOWING);
    ASSERT_VEC(enemy->body.vel, 0, -0.15, 1e-12);
    run(FIRE, 1);
    run(COAST, 35);
    ck_assert_int_eq(enemy->mode, ENEMY_FLEEING);
    ASSERT_VEC(enemy->body.vel, 0, 0.15, 1e-12);
    run(COAST, ENEMY_FLEE_TICKS);
    ck_assert_int_eq(enemy->mode, ENEMY_DRIFTING);
    enemy->body.pos = vec(0.26, 0.5);
    run(COAST, 72);
    ck_assert(field.bullet_count == 1 && field.bullets[0].hostile);
    run(COAST, 20);
    ck_assert_int_eq(field.status, STATUS_LOST);
}

TEST(the_enemy_senses_across_an_edge_and_loses_a_ship_that_leaves)
{
    start_quiet(RULES_CLASSIC);
    const Enemy *enemy = put_enemy(vec(0.9, 0.5), vec(0, 0.15));
    field.ships[0].body.pos = vec(0.1, 0.5);
    run(COAST, 1);
    ASSERT_VEC(enemy->body.vel, 0.15, 0, 1e-12);
    field.ships[0].body.pos = vec(0.4, 0.5);
    run(COAST, 1);
    ck_assert_int_eq(enemy->mode, ENEMY_DRIFTING);
    field.ships[0].body.pos = vec(enemy->body.pos.x - 0.0874, 0.5);
    run(COAST, 1);
    ck_assert_int_eq(field.status, STATUS_LOST);
}

TEST(an_arcade_enemy_dies_of_a_hit_after_its_flight)
{
    start_quiet(RULES_ARCADE);
    Enemy *enemy = put_enemy(vec(0.5, 0.8), vec(0.15, 0));
    enemy_hit(&field, 0, (Blow){0});
    enemy_hit(&field, 0, (Blow){0});
    ck_assert_int_eq(field.enemy_count, 1);
    enemy->mode = ENEMY_DRIFTING;
    enemy_hit(&field, 0, (Blow){0});
    ck_assert(field.enemy_count == 0 && field.score == 500);
}

TEST(clearing_a_classic_field_wins_and_a_restart_is_clean)
{
    start_quiet(RULES_CLASSIC);
    field.rocks[0].body.pos = vec(0.5, 0.9);
    run(FIRE, 70);
    ck_assert_int_eq(field.status, STATUS_WON);
    run((Command){.buttons = BUTTON_AGAIN}, 1);
    const uint64_t restarted = schema_hash(ASTEROIDS_SCHEMA, &field, 1);
    start(RULES_CLASSIC, 2);
    ck_assert_uint_eq(restarted, schema_hash(ASTEROIDS_SCHEMA, &field, 1));
}

TEST(arcade_rocks_split_and_the_second_wave_is_larger_and_brings_an_enemy)
{
    start(RULES_ARCADE, 3);
    int hits = 0;
    ck_assert(field.rock_count == 3 && field.enemy_count == 0);
    for (; field.rock_count > 0; hits++)
        rocks_hit(&field, 0, 0);
    ck_assert_int_eq(hits, 3 * 7);
    ck_assert_int_eq(field.score, 3 * (20 + 2 * 50 + 4 * 100));
    run(COAST, WAVE_GAP_TICKS + 1);
    ck_assert(field.wave == 2 && field.rock_count == 4 && field.enemy_count == 1);
}

TEST(an_arcade_ship_comes_back_safe_even_inside_a_rock)
{
    start_quiet(RULES_ARCADE);
    put_rock(vec(0.5, 0.54), vec(0, 0), 0.02, ROCK_SMALL);
    run(COAST, 1);
    ck_assert(field.lives == 2 && !asteroids_has_ship(&field, 0));
    put_rock(vec(0.5, 0.5), vec(0, 0), 0.07, ROCK_LARGE);
    run(COAST, SHIP_AWAY_TICKS + SHIP_SHIELD_TICKS - 5);
    ck_assert(field.lives == 2 && asteroids_has_ship(&field, 0));
}

TEST(a_full_table_loses_no_rock_and_grants_no_win)
{
    start_quiet(RULES_ARCADE);
    field.rock_count = 0;
    while (field.rock_count < MAX_ROCKS)
        put_rock(vec(0.1, 0.1), vec(0, 0), 0.07, ROCK_LARGE);
    int hits = 0;
    for (; rocks_remaining(&field) > 0; hits++) {
        REQUIRE(field.wave == 1 && field.wave_gap_ticks == 0, "the wave ended early");
        rocks_hit(&field, 0, 0);
        rocks_advance(&field);
    }
    ck_assert_int_eq(hits, MAX_ROCKS * 7);
}

TEST(an_hour_of_the_demo_clears_waves_in_bounded_state)
{
    int best_wave = 0;
    start(RULES_ARCADE, 1);
    for (int tick = 0; tick < 3600 * TICKS_PER_SECOND; tick++) {
        Command command = ASTEROIDS_GUNNER.fly(NULL, &field, 0);
        command.buttons |= BUTTON_AGAIN;
        asteroids_step(&field, &command);
        best_wave = int_max(best_wave, field.wave);
        REQUIRE(field.rock_count <= 36 && field.bullet_count < 24, "the tables grow");
        if (tick % 500 == 0)
            scenery_assert_saves(&field);
    }
    ck_assert_int_ge(best_wave, 5);
}

TEST(both_rule_sets_keep_their_pinned_hash)
{
    const uint64_t pinned[] = {
        [RULES_ARCADE] = 265763639848157779U, [RULES_CLASSIC] = 11961913586394964480U};
    for (int rules = 0; rules < COUNT_OF(pinned); rules++) {
        start((Rules)rules, 7);
        for (int tick = 0; tick < 6000; tick++)
            run(ASTEROIDS_GUNNER.fly(NULL, &field, 0), 1);
        ck_assert_uint_eq(schema_hash(ASTEROIDS_SCHEMA, &field, 1), pinned[rules]);
    }
}

TEST(taps_and_holds_both_turn_thrust_and_fire_at_once)
{
    const AsteroidsAction actions[] = {ASTEROIDS_LEFT, ASTEROIDS_FORWARD, ASTEROIDS_FIRE};
    start(RULES_CLASSIC, 1);
    for (InputKind kind = INPUT_TAP; kind <= INPUT_PRESS; kind++) {
        AsteroidsControls controls = {0};
        for (int i = 0; i < COUNT_OF(actions); i++)
            ASTEROIDS_CONTROLS.input(&controls, &field, 0, (Input){kind, (int)actions[i]});
        Command command = ASTEROIDS_CONTROLS.command(&controls, &field, 0, false);
        ck_assert(command.turn == 1 && command.thrust.y > 0 && command.buttons == BUTTON_FIRE);
        for (int tick = 0; tick < 200; tick++)
            command = ASTEROIDS_CONTROLS.command(&controls, &field, 0, false);
        ck_assert((command.turn == 1 && command.thrust.y > 0 && command.buttons) ==
                  (kind == INPUT_PRESS));
        ASTEROIDS_CONTROLS.input(&controls, &field, 0, (Input){.kind = INPUT_RELEASE_ALL});
        command = ASTEROIDS_CONTROLS.command(&controls, &field, 0, false);
        ck_assert(command.turn == 0 && command.thrust.y == 0 && command.buttons == 0);
    }
}

/* Returns the rocks left after one shot along a line of three. */
static int rocks_left_after_one_shot(int revision)
{
    asteroids_start(&field, &(Setup){.revision = revision, .rule_set = RULES_CLASSIC});
    field.rock_count = field.enemy_count = 0;
    put_rock(vec(0.1, 0.1), vec(0, 0), ROCK_MIN_RADIUS, ROCK_SMALL);
    for (int i = 0; i < 3; i++) /* the first two lie in one place */
        put_rock(vec(0.5, i < 2 ? 0.7 : 0.9), vec(0, 0), ROCK_MIN_RADIUS, ROCK_SMALL);
    run(FIRE, 1);
    run(COAST, 100);
    ck_assert(field.bullet_count == 0 && field.tally.hits == 1 && field.tally.misses == 0);
    return field.rock_count - 1;
}

TEST(from_revision_3_a_classic_shot_goes_on_through_the_rocks_that_it_hits)
{
    ck_assert_int_eq(rocks_left_after_one_shot(0), 0);
    ck_assert_int_eq(rocks_left_after_one_shot(2), 2);
    ck_assert_int_eq(rocks_left_after_one_shot(1), 2);
}

TEST(a_classic_shot_stops_at_a_rock_that_only_an_edited_save_can_hold)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_CLASSIC});
    field.rock_count = field.enemy_count = 0;
    put_rock(vec(0.5, 0.7), vec(0, 0), ROCK_MIN_RADIUS, ROCK_SMALL);
    field.rocks[0].kind = ROCK_EXPLOSIVE;
    run(FIRE, 1);
    run(COAST, 40);
    ck_assert(field.bullet_count == 0 && field.rocks[0].fuse_ticks > 0);
}
