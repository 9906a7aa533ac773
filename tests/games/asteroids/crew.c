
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
#include "games/asteroids/state.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/test.h"

static const Setup EVERY_RULEBOOK[] = {
    {.rule_set = RULES_ARCADE},  {.rule_set = RULES_ARCADE, .revision = 1},
    {.rule_set = RULES_CLASSIC}, {.rule_set = RULES_CLASSIC, .revision = 1},
    {.rule_set = RULES_TIMED},
};

static Asteroids field;

/* Ships out of each other's reach, and one still rock in a corner, so that the wave goes on. */
static void open_crew(Rules rules, int ships)
{
    asteroids_prepare(&field, &(Setup){.rule_set = (int)rules, .seat_count = ships});
    field.no_stall_saucers = true;
    for (int seat = 0; seat < ships; seat++)
        field.ships[seat].body.pos = vec(0.2 + 0.2 * seat, 0.3);
    rocks_add(&field, (Body){{0.95, 0.95}}, ROCK_STONE, ROCK_SMALL);
}

static void coast(int ticks)
{
    scenery_run(&field, (Command){0}, ticks);
}

static void let_gunners_fly(int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        Command commands[MAX_SHIPS];
        for (int seat = 0; seat < asteroids_ship_count(&field); seat++)
            commands[seat] = ASTEROIDS_GUNNER.fly(NULL, &field, seat);
        asteroids_step(&field, commands);
    }
}

static void bring_together(int seat, int other)
{
    field.ships[seat].body.pos = vec_add(field.ships[other].body.pos, vec(0.9 * RESCUE_REACH, 0));
}

TEST(neither_shots_nor_hulls_harm_a_friend_under_any_rules)
{
    for (int i = 0; i < COUNT_OF(EVERY_RULEBOOK); i++) {
        open_crew((Rules)EVERY_RULEBOOK[i].rule_set, 3);
        field.revision = EVERY_RULEBOOK[i].revision ? 1 : ASTEROIDS_REVISION;
        field.ships[0].heading = 0;
        field.ships[2].body.pos = field.ships[1].body.pos;
        scenery_run(&field, (Command){.buttons = BUTTON_FIRE}, 200);
        ck_assert(field.tally.misses > 0 && field.tally.hits == 0 && field.tally.ships_lost == 0);
    }
}

TEST(a_blast_harms_only_the_ship_that_set_it_off)
{
    open_crew(RULES_ARCADE, 2);
    rocks_add(&field, (Body){{0.3, 0.3}}, ROCK_EXPLOSIVE, ROCK_SMALL);
    rocks_hit(&field, 1, 1);
    coast(FUSE_TICKS);
    ck_assert(!asteroids_is_wreck(&field, 0) && asteroids_is_wreck(&field, 1));
}

TEST(a_friend_rescues_a_wreck_where_it_lies_for_points_and_no_life)
{
    for (Rules rules = RULES_ARCADE; rules <= RULES_TIMED; rules++) {
        open_crew(rules, 2);
        const int lives = field.lives;
        ship_destroy(&field, 0);
        coast(200);
        ck_assert(asteroids_is_wreck(&field, 0) && field.status == STATUS_PLAYING);
        bring_together(1, 0);
        coast(1);
        ck_assert(asteroids_has_ship(&field, 0) && !ship_is_vulnerable(&field, 0));
        ASSERT_VEC(field.ships[0].body.pos, 0.2, 0.3, 0);
        ck_assert(field.lives == lives && score_share(&field, 0) == 0);
        ck_assert(field.score > 0 && score_share(&field, 1) == field.score);
    }
}

TEST(two_ships_side_by_side_cannot_shield_each_other_for_ever)
{
    open_crew(RULES_CLASSIC, 2);
    bring_together(1, 0);
    field.ships[1].shield_ticks = 100;
    field.rocks[0] = (Rock){{field.ships[0].body.pos}, 0.2};
    coast(1000);
    ck_assert(field.status == STATUS_LOST);
}

TEST(a_wreck_that_nobody_rescues_costs_a_life_and_keeps_its_points)
{
    open_crew(RULES_ARCADE, 2);
    score_award(&field, 1, 70);
    ship_destroy(&field, 1);
    coast(WRECK_TICKS - 1);
    ck_assert(asteroids_is_wreck(&field, 1) && field.lives == 3);
    coast(1);
    ck_assert(asteroids_has_ship(&field, 1) && !ship_is_vulnerable(&field, 1));
    ck_assert(field.lives == 2 && score_share(&field, 1) == 70);
}

TEST(an_extra_life_takes_the_usual_points_for_each_ship)
{
    open_crew(RULES_ARCADE, 3);
    score_award(&field, 2, 3 * 20000 - 1);
    ck_assert_int_eq(field.lives, 3);
    score_award(&field, 0, 1);
    ck_assert_int_eq(field.lives, 4);
}

TEST(later_waves_and_larger_crews_leave_less_time_for_a_rescue)
{
    open_crew(RULES_ARCADE, 2);
    field.wave = 10;
    const int of_two = asteroids_wreck_ticks(&field);
    crew_add_ship(&field);
    ck_assert(of_two < WRECK_TICKS && asteroids_wreck_ticks(&field) < of_two);
    field.wave = ASTEROIDS_MAX_COUNT;
    ck_assert_int_eq(asteroids_wreck_ticks(&field), 3 * TICKS_PER_SECOND);
}

TEST(clearing_the_wave_brings_every_wreck_back)
{
    open_crew(RULES_ARCADE, 3);
    ship_destroy(&field, 0);
    ship_destroy(&field, 2);
    rocks_hit(&field, 0, 1);
    coast(WAVE_GAP_TICKS);
    ck_assert(asteroids_has_ship(&field, 0) && asteroids_has_ship(&field, 2) && field.lives == 3);
}

TEST(with_all_down_one_ship_comes_back_soon_until_the_last_life)
{
    open_crew(RULES_ARCADE, 2);
    ship_destroy(&field, 0);
    for (int lives = 2; lives > 0; lives--) {
        for (int seat = 0; seat < 2; seat++)
            if (asteroids_has_ship(&field, seat))
                ship_destroy(&field, seat);
        coast(SHIP_AWAY_TICKS + 1);
        ck_assert(field.lives == lives && asteroids_nearest_ship(&field, vec(0, 0)) != NO_SEAT);
    }
    ship_destroy(&field, asteroids_nearest_ship(&field, vec(0, 0)));
    coast(1);
    ck_assert(field.status == STATUS_LOST);
}

TEST(the_last_life_starts_a_last_stand_in_which_rescues_go_on)
{
    open_crew(RULES_ARCADE, 2);
    field.lives = 1;
    ship_destroy(&field, 1);
    coast(WRECK_TICKS);
    ck_assert(asteroids_is_last_stand(&field) && field.status == STATUS_PLAYING);
    bring_together(0, 1);
    coast(1);
    ck_assert(asteroids_has_ship(&field, 1));
    score_award(&field, 0, 40000);
    ck_assert_int_eq(field.lives, 0);
    let_gunners_fly(300 * TICKS_PER_SECOND);
    ck_assert(field.status == STATUS_LOST && field.tally.waves == 0 && field.wave > 2);
}

TEST(a_classic_wreck_waits_and_a_timed_crew_never_loses)
{
    open_crew(RULES_CLASSIC, 2);
    ship_destroy(&field, 0);
    coast(2 * WRECK_TICKS);
    ck_assert(asteroids_is_wreck(&field, 0) && field.rock_count == 1);
    open_crew(RULES_TIMED, 2);
    ship_destroy(&field, 0);
    ship_destroy(&field, 1);
    coast(WRECK_TICKS);
    ck_assert(asteroids_has_ship(&field, 0) && asteroids_has_ship(&field, 1));
}

TEST(the_sentry_goes_for_the_nearest_ship_that_flies_and_flees_from_whoever_hit_it)
{
    open_crew(RULES_CLASSIC, 2);
    field.ships[1].shield_ticks = SHIP_SHIELD_TICKS;
    asteroids_add_enemy(&field, (Enemy){{{0.33, 0.3}}, .kind = ENEMY_SENTRY});
    coast(1);
    ASSERT_VEC(field.enemies[0].body.vel, ENEMY_SPEED, 0, 1e-9);
    enemy_hit(&field, 0, (Blow){1});
    ASSERT_VEC(field.enemies[0].body.vel, -ENEMY_SPEED, 0, 1e-9);
    field.enemies[0] = (Enemy){{{0.33, 0.3}}, .kind = ENEMY_SENTRY};
    ship_destroy(&field, 1);
    coast(1);
    ASSERT_VEC(field.enemies[0].body.vel, -ENEMY_SPEED, 0, 1e-9);
}

TEST(waves_grow_with_the_crew_under_any_rules_and_start_clear_of_it)
{
    for (int i = 0; i < COUNT_OF(EVERY_RULEBOOK); i++) {
        Setup setup = EVERY_RULEBOOK[i];
        int fewer = 0;
        for (setup.seat_count = 1; setup.seat_count <= MAX_SHIPS; setup.seat_count++) {
            asteroids_start(&field, &setup);
            ck_assert_int_ge(rocks_remaining(&field), fewer + 2);
            fewer = rocks_remaining(&field);
            coast(30);
            ck_assert_int_eq(field.tally.ships_lost, 0);
        }
    }
}

TEST(a_large_wave_comes_a_few_rocks_at_a_time)
{
    open_crew(RULES_ARCADE, 4);
    field.waiting[ROCK_LARGE] = 30;
    coast(40);
    const int waiting = field.waiting[ROCK_LARGE];
    ck_assert(field.rock_count > 4 && field.rock_count < 10 && waiting > 0);
    field.rock_count--;
    coast(40);
    ck_assert_int_eq(field.waiting[ROCK_LARGE], waiting - 1);
}

TEST(nothing_comes_in_on_top_of_a_crew_that_has_spread_out)
{
    open_crew(RULES_ARCADE, 4);
    for (int seat = 0; seat < 4; seat++)
        field.ships[seat].body.pos = vec(seat % 2 ? 0.25 : 0.75, seat < 2 ? 0.25 : 0.75);
    for (int i = 0; i < 200; i++) {
        const Vec spot = asteroids_spot_far_from_ships(&field, 0.42);
        const Vec ship = field.ships[asteroids_nearest_ship(&field, spot)].body.pos;
        REQUIRE(vec_length(torus_offset(ship, spot)) > 0.2, "spot %d is too near", i);
    }
}

TEST(a_seat_can_be_added_under_any_rules_and_keeps_out_of_the_old_score)
{
    const GameSharing *sharing = ASTEROIDS_GAME.sharing;
    for (int i = 0; i < COUNT_OF(EVERY_RULEBOOK); i++) {
        asteroids_start(&field, &EVERY_RULEBOOK[i]);
        let_gunners_fly(300);
        const int score = field.score;
        for (int seat = 1; seat < MAX_SHIPS; seat++) {
            sharing->add_seat(&field);
            ck_assert(asteroids_has_ship(&field, seat) && !ship_is_vulnerable(&field, seat));
            ck_assert(sharing->points(&field, seat) == 0 && sharing->points(&field, 0) == score);
        }
        let_gunners_fly(1000);
        int sum = 0;
        for (int seat = 0; seat < MAX_SHIPS; seat++)
            sum += sharing->points(&field, seat);
        ck_assert(score > 0 && sum == field.score && sum > sharing->points(&field, 0));
        scenery_assert_saves(&field);
    }
}

TEST(a_seat_added_to_a_lost_game_flies_in_the_next)
{
    open_crew(RULES_CLASSIC, 1);
    ship_destroy(&field, 0);
    crew_add_ship(&field);
    coast(1);
    ck_assert(field.status == STATUS_LOST);
    asteroids_step(&field, (Command[]){{{0}}, {.buttons = BUTTON_AGAIN}});
    ck_assert(field.status == STATUS_PLAYING && asteroids_ship_count(&field) == 2);
}

TEST(a_lone_ship_that_is_away_when_a_friend_joins_pays_only_once)
{
    open_crew(RULES_ARCADE, 1);
    ship_destroy(&field, 0);
    crew_add_ship(&field);
    coast(WRECK_TICKS);
    ck_assert(asteroids_has_ship(&field, 0) && field.lives == 2);
}

TEST(the_tutorials_save_is_played_on_together)
{
    Session session;
    Error error;
    MUST(save_load(&session, FIXTURES "tutorial.txt", &error));
    ASTEROIDS_GAME.sharing->add_seat(session.state);
    field = *(Asteroids *)session.state;
    session_close(&session);
    let_gunners_fly(60 * TICKS_PER_SECOND);
    ck_assert(field.status == STATUS_WON && score_share(&field, 1) > 0);
}

TEST(a_crew_has_no_winner_and_no_board)
{
    open_crew(RULES_CLASSIC, 2);
    rocks_hit(&field, 0, 0);
    coast(1);
    const Outcome outcome = ASTEROIDS_GAME.outcome(&field);
    ck_assert(field.status == STATUS_WON && outcome.winner == NO_SEAT && !outcome.board[0]);
}

TEST(the_gunner_rescues_a_friend_and_then_makes_way)
{
    for (Rules rules = RULES_ARCADE; rules <= RULES_TIMED; rules++) {
        open_crew(rules, 2);
        field.unarmed = true;
        field.ships[0].body.pos = vec(0.5, 0.5);
        field.ships[1].body.pos = vec(0.2, 0.3);
        ship_destroy(&field, 0);
        for (int tick = 0; tick < 2000; tick++)
            asteroids_step(&field, (Command[]){{{0}}, ASTEROIDS_GUNNER.fly(NULL, &field, 1)});
        ck_assert(asteroids_has_ship(&field, 0) && score_share(&field, 1) > 0);
        ck_assert_double_gt(vec_distance(field.ships[1].body.pos, vec(0.5, 0.5)), 0.15);
    }
}

TEST(only_in_a_last_stand_does_the_gunner_put_a_rescue_before_a_distant_threat)
{
    open_crew(RULES_ARCADE, 2);
    ship_destroy(&field, 1);
    rocks_add(&field, (Body){{0.02, 0.3}, {0.06, 0}}, ROCK_STONE, ROCK_SMALL);
    ck_assert_double_gt(ASTEROIDS_GUNNER.fly(NULL, &field, 0).turn, 0);
    field.lives = 0;
    ck_assert_double_lt(ASTEROIDS_GUNNER.fly(NULL, &field, 0).turn, 0);
}

TEST(crews_of_gunners_keep_the_pinned_hash)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_ARCADE, .revision = 1, .seat_count = 2});
    let_gunners_fly(60 * TICKS_PER_SECOND);
    ck_assert_int_gt(field.tally.ships_lost, 0);
    ck_assert_uint_eq(schema_hash(ASTEROIDS_SCHEMA, &field, 2), 14011751834460779367U);
    asteroids_start(&field, &(Setup){.rule_set = RULES_TIMED, .seed = 7, .seat_count = 4});
    let_gunners_fly(60 * TICKS_PER_SECOND);
    ck_assert_uint_eq(schema_hash(ASTEROIDS_SCHEMA, &field, 2), 3267361138087927823U);
}

TEST(the_hash_covers_each_wreck_and_each_share_of_the_score)
{
    open_crew(RULES_ARCADE, 2);
    int *const members[] = {&field.ships[0].away_ticks, &field.ships[1].away_ticks,
                            &field.ships[1].points};
    for (int i = 0; i < COUNT_OF(members); i++) {
        const uint64_t before = schema_hash(ASTEROIDS_SCHEMA, &field, 2);
        ++*members[i];
        ck_assert(schema_hash(ASTEROIDS_SCHEMA, &field, 2) != before);
    }
}

TEST(a_crews_game_comes_back_from_its_save_and_its_replay)
{
    for (int i = 0; i < COUNT_OF(EVERY_RULEBOOK); i++) {
        Setup setup = EVERY_RULEBOOK[i];
        Session copy;
        Replay replay;
        Error error;
        setup.seat_count = 2 + i % 3;
        Session session = sample_session(&ASTEROIDS_GAME, setup, "you", "you");
        ship_destroy(session.state, 1);
        sample_record("a.replay", &session, 1500);
        MUST(save_store(&session, "a.save", &error) && save_load(&copy, "a.save", &error));
        const char *text = test_read_file("a.replay");
        MUST(replay_open(&replay, (Source){"a.replay", text, strlen(text)}, &error));
        while (replay_step(&replay))
            continue;
        REQUIRE(replay.ended, "%s", replay.fault.message);
        /* Uses the newest revision's hash, since revision 1's leaves the partners out. */
        const uint64_t hash = schema_hash(ASTEROIDS_SCHEMA, session.state, ASTEROIDS_REVISION);
        ck_assert(schema_hash(ASTEROIDS_SCHEMA, copy.state, ASTEROIDS_REVISION) == hash);
        ck_assert(schema_hash(ASTEROIDS_SCHEMA, replay.session.state, ASTEROIDS_REVISION) == hash);
        replay_close(&replay);
        session_close(&copy);
        session_close(&session);
    }
}

/* A seat with no ship does nothing, and a ship with no seat gets no commands. */
TEST(a_save_whose_seats_and_ships_disagree_plays_safely)
{
    static Scene scene;
    for (int seats = 1; seats <= MAX_SHIPS; seats++) {
        Session session =
            sample_session(&ASTEROIDS_GAME, (Setup){.seat_count = seats}, "you", "gunner");
        const View view = {{{""}, {""}, {""}, {""}}};
        Rng keys = {1};
        Error error;
        asteroids_start(session.state, &(Setup){.seat_count = MAX_SHIPS + 1 - seats});
        MUST(save_store(&session, "a.save", &error));
        session_close(&session);
        MUST(save_load(&session, "a.save", &error));
        for (int tick = 1; tick <= 500; tick++) {
            sample_step(&session, &keys);
            if (tick % 100 == 0)
                ASTEROIDS_GAME.sharing->add_seat(session.state);
            scene_clear(&scene);
            ASTEROIDS_GAME.draw(session.state, &view, &scene);
        }
        ck_assert_int_eq(asteroids_ship_count(session.state), MAX_SHIPS);
        session_close(&session);
    }
}
