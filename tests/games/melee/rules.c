#include "games/melee/rules.h"
#include "engine/guard.h"
#include "games/melee/layout.h"
#include "games/melee/melee.h"
#include "games/melee/trial.h"
#include "support/test.h"

static Melee melee;
static Command commands[MAX_SEATS];

/* Balls at rest in a ring, in an empty arena. */
static MeleeBall *begin(int count)
{
    melee_begin(&melee, 1, DIFFICULTY_EASY, count);
    return melee.balls;
}

static void place(int seat, double x, double y, int fuel)
{
    melee.balls[seat].body = (Body){{x, y}};
    melee.balls[seat].fuel = fuel;
}

static void run(int ticks)
{
    for (int tick = 0; tick < ticks; tick++)
        MELEE_GAME.step(&melee, commands, MELEE_GAME.revision);
}

TEST(a_catch_turns_the_hunters_fuel_into_points_and_empties_both)
{
    const MeleeBall *balls = begin(2);
    place(0, 0.5, 0.5, 1);
    place(1, 0.541, 0.5, 3);
    run(1);
    ck_assert_int_eq(balls[1].points, 0);
    place(1, 0.539, 0.5, 3);
    run(1);
    ck_assert(balls[1].points == 3 && balls[1].fuel == 0 && balls[1].away == 0);
    ck_assert(balls[0].points == 0 && balls[0].fuel == 0 && balls[0].catcher == 1);
}

TEST(a_caught_ball_is_back_in_two_seconds_and_shielded_for_a_while)
{
    const MeleeBall *balls = begin(2);
    place(0, 0.5, 0.5, 0);
    place(1, 0.52, 0.5, 1);
    run(1);
    const Vec back = balls[0].body.pos;
    commands[0].thrust = vec(1, 0);
    run(2 * TICKS_PER_SECOND);
    ck_assert(balls[0].away == 0 && vec_equal(balls[0].body.pos, back));
    commands[0].thrust = vec(0, 0);
    place(1, back.x, back.y, 1);
    run(MELEE_SHIELD_TICKS - 1);
    ck_assert_int_eq(balls[0].caught, 1);
    run(1);
    ck_assert_int_eq(balls[0].caught, 2);
}

TEST(of_two_hunters_the_nearer_catches_and_of_two_prey_only_one_is_caught)
{
    for (int near = 0; near < 2; near++) {
        const MeleeBall *balls = begin(3);
        place(2, 0.5, 0.5, 0);
        place(near, 0.47, 0.5, 1);
        place(1 - near, 0.535, 0.5, 2);
        run(1);
        ck_assert(balls[near].points == 1 && balls[1 - near].points == 0);
        begin(3);
        place(2, 0.5, 0.5, 4);
        place(near, 0.47, 0.5, 0);
        place(1 - near, 0.535, 0.5, 0);
        run(1);
        ck_assert(balls[near].caught == 1 && balls[1 - near].caught == 0);
    }
}

TEST(equal_balls_bounce_apart_and_keep_momentum_and_energy)
{
    Rng rng = {1};
    for (int i = 0; i < 500; i++) {
        MeleeBall *balls = begin(2);
        const Vec apart = rng_direction(&rng);
        place(0, 0.5, 0.5, 2);
        place(1, 0.5 + 0.03 * apart.x, 0.5 + 0.03 * apart.y, 2);
        const Vec a = balls[0].body.vel = rng_point(&rng, -0.3, 0.3);
        const Vec b = balls[1].body.vel = rng_point(&rng, -0.3, 0.3);
        run(1);
        const Vec c = balls[0].body.vel;
        const Vec d = balls[1].body.vel;
        REQUIRE(vec_distance(vec_add(a, b), vec_add(c, d)) < 1e-12, "momentum, case %d", i);
        REQUIRE(fabs(vec_dot(a, a) + vec_dot(b, b) - vec_dot(c, c) - vec_dot(d, d)) < 1e-12,
                "energy, case %d", i);
        REQUIRE(vec_dot(vec_sub(d, c), vec_sub(balls[1].body.pos, balls[0].body.pos)) >= 0,
                "still closing, case %d", i);
    }
}

TEST(a_boost_triples_the_thrust_for_half_a_second_and_costs_a_fuel)
{
    const MeleeBall *ball = begin(2);
    place(0, 0.1, 0.1, 2);
    commands[0] = (Command){{1, 0}, .buttons = MELEE_BUTTON_BOOST};
    run(10); /* a button that is held pays once */
    commands[0].buttons = 0;
    run(90);
    ASSERT_VEC(ball->body.vel, (3 * 0.5 + 0.5) * MELEE_THRUST, 0, 1e-12);
    ck_assert_int_eq(ball->fuel, 1);
}

TEST(an_empty_ball_boosts_free_every_four_seconds)
{
    const MeleeBall *ball = begin(2);
    commands[0].buttons = MELEE_BUTTON_BOOST;
    run(4 * TICKS_PER_SECOND);
    ck_assert_int_eq(ball->boosts, 1);
    run(1);
    ck_assert(ball->boosts == 2 && ball->fuel == 0);
}

TEST(a_crash_costs_a_point_if_there_is_one)
{
    MeleeBall *balls = begin(2);
    melee.mines[melee.mine_count++] = vec(0.5, 0.5);
    place(0, 0.5, 0.569, 3);
    place(1, 0.019, 0.3, 0);
    balls[0].points = 4;
    run(1);
    ck_assert(balls[0].points == 3 && balls[0].fuel == 0 && balls[0].away > 0);
    ck_assert(balls[1].points == 0 && balls[1].crashes == 1);
}

TEST(fuel_goes_to_the_nearer_ball_that_has_room_and_grows_back)
{
    const MeleeBall *balls = begin(3);
    melee.fuel[melee.fuel_count++] = vec(0.5, 0.5);
    place(0, 0.47, 0.5, 0);
    place(1, 0.52, 0.5, 0);
    place(2, 0.5, 0.5, MELEE_MAX_FUEL);
    melee.balls[2].shield = 2;
    run(1);
    ck_assert(balls[0].fuel == 0 && balls[1].fuel == 1 && balls[2].fuel == MELEE_MAX_FUEL);
    place(2, 0.03, 0.03, 0);
    run(melee.regrow_ticks - 1);
    ck_assert_int_eq(melee.fuel_count, 0);
    run(1);
    ck_assert_int_eq(melee.fuel_count, 1);
}

TEST(only_a_full_ball_leaks)
{
    const MeleeBall *ball = begin(2);
    place(0, 0.5, 0.5, MELEE_MAX_FUEL);
    run(MELEE_LEAK_TICKS - 1);
    ck_assert_int_eq(ball->fuel, MELEE_MAX_FUEL);
    run(3 * MELEE_LEAK_TICKS);
    ck_assert_int_eq(ball->fuel, MELEE_MAX_FUEL - 1);
}

/* Seat 1 wears the crown, in the middle, and seat 0 touches it. */
static MeleeBall *meet_crown(int fuel, int crown_fuel, int crown_points)
{
    begin(2);
    place(0, 0.47, 0.5, fuel);
    place(1, 0.5, 0.5, crown_fuel);
    melee.balls[1].points = crown_points;
    melee_award_crown(&melee);
    return melee.balls;
}

TEST(only_a_sole_leader_wears_the_crown_and_it_earns_a_point_every_five_seconds)
{
    MeleeBall *balls = begin(3);
    balls[0].points = balls[2].points = 2;
    run(5 * TICKS_PER_SECOND);
    ck_assert(melee_crown(&melee) == NO_SEAT && balls[0].points == 2);
    balls[2].points++;
    run(5 * TICKS_PER_SECOND - 1);
    ck_assert(melee_crown(&melee) == 2 && balls[2].points == 3);
    run(1);
    ck_assert(balls[2].points == 4 && balls[0].points == 2);
}

TEST(catching_the_crown_takes_two_of_its_points_if_it_has_them)
{
    const MeleeBall *balls = meet_crown(3, 1, 9);
    run(1);
    ck_assert(balls[0].points == 5 && balls[0].stolen == 2 && balls[0].rams == 0);
    ck_assert(balls[1].points == 7 && balls[1].lost == 2 && balls[1].crowned);
    meet_crown(3, 1, 1);
    run(1);
    ck_assert(balls[0].points == 4 && balls[1].points == 0 && melee_crown(&melee) == 0);
}

TEST(a_boost_catches_a_fuller_crown_for_its_fuel_unless_the_crown_boosts_too)
{
    const MeleeBall *balls = meet_crown(0, 4, 9);
    commands[0].buttons = MELEE_BUTTON_BOOST;
    run(1);
    ck_assert(balls[0].points == 6 && balls[0].rams == 1 && balls[1].caught == 1);
    meet_crown(0, 4, 9);
    commands[1].buttons = MELEE_BUTTON_BOOST;
    run(1);
    ck_assert(balls[0].caught == 1 && balls[1].points == 12);
    meet_crown(0, 4, 0); /* with no lead there is no crown to ram */
    commands[1].buttons = 0;
    run(1);
    ck_assert(balls[0].caught == 1 && balls[1].points == 4);
}

TEST(the_guard_lets_a_ram_count_even_where_it_holds_the_boost_back)
{
    MeleeBall *balls = meet_crown(0, 4, 9);
    place(0, MELEE_BALL_RADIUS + GUARD_MARGIN, 0.5, 0);
    place(1, 0.05, 0.5, 4);
    commands[0] = melee_guard(&melee, 0, (Command){{-1, 0}, .buttons = MELEE_BUTTON_BOOST});
    run(1);
    ck_assert(balls[0].rams == 1 && balls[0].crashes == 0);
}

TEST(in_the_last_thirty_seconds_a_catch_inside_the_ring_counts_double)
{
    static const struct {
        int tick, points;
        double at;
    } cases[] = {{8999, 3, 0.5}, {9000, 6, 0.5}, {9000, 3, 0.1}, {9000, 6, 0.2}, {11900, 3, 0.2}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const MeleeBall *balls = begin(3);
        melee.tick = cases[i].tick;
        melee.balls[2].points = 20;
        place(2, 0.6, 0.6, 0);
        place(0, cases[i].at, cases[i].at, 3);
        place(1, cases[i].at + 0.03, cases[i].at, 0);
        run(1);
        REQUIRE(balls[0].points == cases[i].points, "case %d: %d points", i, balls[0].points);
    }
}

TEST(outside_the_ring_only_the_crown_loses_points_and_only_until_it_is_level)
{
    MeleeBall *balls = begin(2);
    melee.tick = MELEE_ROUND_TICKS - MELEE_FINALE_TICKS;
    place(0, 0.05, 0.05, 2);
    place(1, 0.95, 0.05, 2);
    balls[0].points = 10;
    balls[1].points = 6;
    run(6 * TICKS_PER_SECOND);
    ck_assert(balls[0].points == 7 && balls[0].lost == 3 && balls[0].fuel == 2);
    run(10 * TICKS_PER_SECOND);
    ck_assert(balls[0].points == 6 && balls[1].points == 6 && balls[0].crashes == 0);
}

TEST(in_the_finale_fuel_and_caught_balls_come_back_inside_the_ring)
{
    for (int seed = 0; seed < 300; seed++) {
        melee_begin(&melee, (uint64_t)seed, DIFFICULTY_EASY, MAX_SEATS);
        melee_place_mines_and_fuel(&melee);
        const Space space = melee_space(&melee);
        melee.tick = MELEE_ROUND_TICKS - MELEE_FINALE_TICKS + 9 * seed;
        melee_schedule_fuel(&melee, vec(0, 0));
        melee_remove_from_play(&melee, 0);
        melee.tick += melee.regrow_ticks;
        REQUIRE(melee_inside_ring(&melee, melee.pending_fuel[0].at) &&
                    melee_inside_ring(&melee, melee.balls[0].body.pos) &&
                    guard_clearance(&space, melee.balls[0].body) > 0.04,
                "seed %d", seed);
    }
}

TEST(the_round_after_one_of_revision_1_has_those_rules_too)
{
    begin(3);
    melee.tick = melee.last_tick;
    commands[0].buttons = BUTTON_AGAIN;
    MELEE_GAME.step(&melee, commands, 1);
    ck_assert(melee.seed == 2 && melee.last_tick == 180 * TICKS_PER_SECOND);
    ck_assert(melee.bounty == 0 && melee.finale_ticks == 0);
}

TEST(after_two_minutes_the_most_points_win_and_the_next_round_has_the_next_seed)
{
    MeleeBall *balls = begin(3);
    balls[0].points = balls[2].points = 2;
    run(120 * TICKS_PER_SECOND - 1);
    ck_assert(!melee_over(&melee));
    run(2);
    ck_assert(melee_over(&melee) && MELEE_GAME.outcome(&melee).winner == NO_SEAT);
    balls[2].points++;
    const Outcome outcome = MELEE_GAME.outcome(&melee);
    ck_assert(outcome.winner == 2 && outcome.score == 2);
    ck_assert_str_eq(outcome.board, "easy, 3 balls");
    commands[1].buttons = BUTTON_AGAIN;
    run(1);
    ck_assert(melee.seed == 2 && melee.tick == 0 && melee.ball_count == 3 && balls[2].points == 0);
}

TEST(every_start_and_every_newcomer_has_room)
{
    for (int seed = 0; seed < 350; seed++) {
        melee_begin(&melee, (uint64_t)seed, DIFFICULTY_HARD, 2 + seed % 7);
        melee_place_mines_and_fuel(&melee);
        const Space space = melee_space(&melee);
        REQUIRE(melee.mine_count >= 3, "seed %d", seed);
        for (int i = 0; i < melee.fuel_count; i++)
            REQUIRE(guard_clearance(&space, (Body){melee.fuel[i]}) > 0.04, "fuel, seed %d", seed);
        for (int added = 0; added < MAX_SEATS; added++)
            MELEE_GAME.sharing->add_seat(&melee);
        REQUIRE(melee.ball_count == MAX_SEATS && melee.fuel_count + melee.pending_count == 10,
                "seed %d", seed);
        for (int seat = 0; seat < MAX_SEATS; seat++)
            REQUIRE(guard_clearance(&space, melee.balls[seat].body) > 0.04 &&
                        melee.balls[seat].difficulty == DIFFICULTY_HARD,
                    "seat %d, seed %d", seat, seed);
    }
}

TEST(the_guard_lets_a_safe_boost_through_and_does_not_pay_for_one_into_a_wall)
{
    const Command wish = {{-1, 0}, .buttons = MELEE_BUTTON_BOOST};
    const MeleeBall *ball = begin(2);
    place(0, 0.5, 0.5, 2);
    ck_assert_int_eq(melee_guard(&melee, 0, wish).buttons, MELEE_BUTTON_BOOST);
    place(0, MELEE_BALL_RADIUS + GUARD_MARGIN, 0.5, 2);
    commands[0] = melee_guard(&melee, 0, wish);
    run(1);
    ck_assert_int_eq(ball->fuel, 2);
}

TEST(no_keys_crash_a_guarded_ball_unless_a_bump_has_left_it_unable_to_stop)
{
    static TrialResult result;
    int bumps = 0;
    for (int i = 0; i < 12; i++) {
        Trial trial = {(uint64_t)i, MAX_SEATS, 30 * TICKS_PER_SECOND, .unguarded = i < 3};
        for (int seat = 0; seat < MAX_SEATS; seat++)
            trial.players[seat] = (Player)(PLAYER_RANDOM + i % 3);
        trial_play(&trial, &result);
        REQUIRE((result.unexcused > 0) == trial.unguarded && result.melee.balls[0].boosts > 0,
                "seed %d: %d crashes", i, result.unexcused);
        bumps += trial.unguarded ? 0 : result.melee.balls[0].bumps;
    }
    ck_assert_int_gt(bumps, 0);
}

/* The hash is the same under every compiler and optimisation level. If it changes, then the rules,
 * the generator or the pilot has changed. A change to either of the first two would break old
 * replays. */
TEST(a_seeded_melee_has_a_pinned_hash_in_each_revision)
{
    static const uint64_t hashes[] = {UINT64_C(5936923517560535941),
                                      UINT64_C(18425127257243110424)};
    static TrialResult result;
    for (int revision = 1; revision <= COUNT_OF(hashes); revision++) {
        trial_play(
            &(Trial){2016, 6, .revision = revision,
                     .difficulties = {DIFFICULTY_HARD, DIFFICULTY_NORMAL, DIFFICULTY_COLLECTOR}},
            &result);
        ck_assert_uint_eq(schema_hash(MELEE_SCHEMA, &result.melee, revision), hashes[revision - 1]);
    }
}
