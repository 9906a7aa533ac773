#include "contest/field.h"
#include "games/duel/arena.h"
#include "support/test.h"

#define DUEL_RESULT(...) \
    (&(ContestResult){field_game(FORMAT_PAIRS), .seat_count = PAIR_SEATS, __VA_ARGS__})

static Tournament tournament;

static void start(Schedule schedule, const Sprt *sprt)
{
    Error error;
    schedule.game = field_game(FORMAT_PAIRS);
    schedule.seats = PAIR_SEATS;
    tournament_free(&tournament);
    ck_assert(tournament_start(&tournament, schedule, NULL, sprt, &error));
}

TEST(a_result_counts_for_both_pilots_whichever_side_they_took)
{
    start((Schedule){.count = 3, .seeds = 1}, NULL);
    tournament_add(&tournament, (Pairing){.pilots = {2, 0}}, DUEL_RESULT(.winner = RED));
    tournament_add(&tournament, (Pairing){.pilots = {0, 2}}, DUEL_RESULT(.winner = BLUE));
    tournament_add(&tournament, (Pairing){.pilots = {1, 2}}, DUEL_RESULT(.winner = -1));
    ck_assert_int_eq(tournament.of[2].against[0].wins, 2);
    ck_assert_int_eq(tournament.of[0].total.verdicts[VERDICT_LOST], 2);
    ck_assert_double_eq(tally_score(&tournament.of[1].total), 0.5);
    ck_assert_double_eq(tally_score(&tournament.of[2].total), 2.5 / 3);
}

/* The first pilot wins both games of so many seeds, and loses both of the rest. */
static void play_pairs(int won, int seeds)
{
    start((Schedule){.count = 2, .seed = 1, .seeds = seeds}, NULL);
    for (long i = 0; i < 2 * seeds; i++) {
        const Pairing pairing = schedule_pairing(&tournament.schedule, i);
        tournament_add(
            &tournament, pairing,
            DUEL_RESULT(.winner = (int)(i % 2) ^ (i / 2 >= won), .report.seed = pairing.seed));
    }
}

TEST(two_games_that_always_agree_count_as_one)
{
    Tally single = {0};
    for (int seed = 0; seed < 10; seed++)
        tally_add(&single, DUEL_RESULT(.winner = seed >= 7, .report.seed = seed), RED, 0);
    play_pairs(7, 10);
    ck_assert_double_eq_tol(tally_interval(&tournament.of[0].total).low,
                            tally_interval(&single).low, 1e-9);
    play_pairs(10, 10);
    ck_assert_double_eq_tol(tally_interval(&tournament.of[0].total).low, 0.7225, 1e-4);
}

/* The first pilot wins on the arenas of the first seven seeds in ten. */
static void play_arenas(int arenas, int seeds)
{
    start((Schedule){.count = 2, .seed = 1, .seeds = seeds}, NULL);
    for (long i = 0; i < 2 * seeds; i++) {
        const Pairing pairing = schedule_pairing(&tournament.schedule, i);
        const int arena = (int)(i / 2 % arenas);
        tournament_add(&tournament, pairing,
                       DUEL_RESULT(.winner = (int)(i % 2) ^ (arena % 10 >= 7),
                                   .report.seed = pairing.seed, .identity = (uint64_t)arena + 1));
    }
}

TEST(playing_the_same_games_again_changes_no_interval_and_no_rating)
{
    for (int arenas = 1; arenas < 100; arenas += 7) {
        Estimate once[TOURNAMENT_MAX_PILOTS], often[TOURNAMENT_MAX_PILOTS];
        play_arenas(arenas, arenas);
        const Interval interval = tally_interval(&tournament.of[0].total);
        elo_rate(&tournament, once);
        play_arenas(arenas, 9 * arenas);
        elo_rate(&tournament, often);
        ck_assert_int_eq(tournament.redundancy.games, 16 * arenas);
        ck_assert_double_eq_tol(tally_interval(&tournament.of[0].total).low, interval.low, 1e-9);
        ck_assert_double_eq_tol(often[0].value, once[0].value, 0.11);
        ck_assert_double_eq_tol(often[0].interval.low, once[0].interval.low, 0.11);
    }
}

static void add_game(uint64_t identity, bool first_wins)
{
    const Pairing pairing = schedule_pairing(&tournament.schedule, tournament.played);
    tournament_add(&tournament, pairing,
                   DUEL_RESULT(.winner = (pairing.pilots[0] == 0) != first_wins,
                               .report.seed = pairing.seed, .identity = identity));
}

TEST(a_pilot_that_always_wins_alike_and_loses_in_many_ways_is_not_judged_worse)
{
    const Sprt sprt = {0, 100, 0.05, 0.05};
    start((Schedule){.count = 2, .seeds = 10000}, &sprt);
    while (!tournament_is_complete(&tournament)) {
        const bool loses = tournament.played / 2 % 5 == 4;
        add_game(loses ? (uint64_t)tournament.played : 1, !loses);
    }
    ck_assert_int_eq(tournament.verdict, SPRT_OPEN);
    ck_assert_int_lt(tournament.whole_seeds, 50);
}

TEST(one_pair_that_repeats_itself_takes_no_evidence_from_the_others)
{
    Estimate ratings[TOURNAMENT_MAX_PILOTS];
    start((Schedule){3, true, .seeds = 400}, NULL);
    while (!tournament_is_complete(&tournament)) {
        const bool repeating = tournament.played % 4 < 2;
        add_game(repeating ? 1 : (uint64_t)tournament.played,
                 repeating || tournament.played / 4 % 4);
    }
    elo_rate(&tournament, ratings);
    ck_assert_double_eq_tol(ratings[0].value - ratings[1].value, 191, 1); /* as for two wins */
    ck_assert_double_eq_tol(ratings[0].value - ratings[2].value, 190, 1); /* three wins in four */
}

TEST(three_wins_in_four_are_191_elo_and_a_perfect_score_is_surely_better)
{
    Estimate ratings[TOURNAMENT_MAX_PILOTS];
    play_pairs(3000, 4000);
    elo_rate(&tournament, ratings);
    ck_assert_double_eq_tol(ratings[0].value - ratings[1].value, 190.8, 0.3);
    ck_assert_double_eq_tol(ratings[0].value + ratings[1].value, 0, 1e-9);
    play_pairs(10, 10);
    elo_rate(&tournament, ratings);
    ck_assert(ratings[0].interval.low > 0 && ratings[0].interval.high < 1000);
}

TEST(intervals_hold_the_truth_when_a_seed_decides_much)
{
    Rng rng = {1};
    for (int i = 0; i < 3; i++) {
        const PilotField field = {i ? 4 : 2,       i == 2,       80,          .draws = 0.2,
                                  .mirrored = 0.9, .arena = 0.5, FORMAT_PAIRS};
        Coverage held[FIGURE_KINDS];
        field_coverage(field, 20, 1000, &rng, held);
        ck_assert_double_ge(held[FIGURE_SCORE].least, 0.93);
        ck_assert_double_ge(held[FIGURE_ELO].least, 0.93);
        ck_assert_double_lt(held[FIGURE_ELO].least, 0.99); /* or they would be needlessly wide */
    }
}

TEST(the_sequential_test_keeps_its_error_rates)
{
    const Sprt sprt = {0, 150, 0.1, 0.1};
    PilotField field = {2, .draws = 0.2, .mirrored = 0.9, .format = FORMAT_PAIRS};
    Rng rng = {2};
    ck_assert_double_le(field_test(field, sprt, 600, &rng).better, 0.1);
    field.gap = sprt.elo1;
    const TestTrials strong = field_test(field, sprt, 600, &rng);
    ck_assert_double_ge(strong.better, 0.9);
    ck_assert_double_le(strong.seeds, 40);
}

static void assert_held(Coverage held, const char *figure)
{
    REQUIRE(held.all >= 0.93 && held.all <= 0.97, "%s held %.3f", figure, held.all);
}

TEST(the_intervals_of_a_ring_hold_the_truth_whether_or_not_the_model_does)
{
    const PilotField fields[] = {
        {12, .gap = 30, .format = FORMAT_RING},
        {12, .gap = 30, .format = FORMAT_RING, .luck = LUCK_COARSE, 300, 0.1},
    };
    Rng rng = {3};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        Coverage held[FIGURE_KINDS];
        field_coverage(fields[i], 8, 400, &rng, held);
        assert_held(held[FIGURE_ELO], "Elo");
        assert_held(held[FIGURE_SCORE], "score");
    }
}

TEST(the_intervals_of_solo_games_hold_the_truth_when_points_are_skewed)
{
    const PilotField field = {4, .gap = 80, .format = FORMAT_SOLO, .luck = LUCK_WILD};
    Coverage held[FIGURE_KINDS];
    Rng rng = {4};
    field_coverage(field, 30, 800, &rng, held);
    assert_held(held[FIGURE_ELO], "Elo");
    assert_held(held[FIGURE_SCORE], "score");
    assert_held(held[FIGURE_POINTS], "points");
    assert_held(held[FIGURE_LEAD], "lead");
}

TEST(the_rating_of_a_solo_pilot_that_nearly_always_wins_is_not_held_down)
{
    const PilotField field = {2, .gap = 870, .format = FORMAT_SOLO};
    Coverage held[FIGURE_KINDS];
    Rng rng = {7};
    field_coverage(field, 30, 400, &rng, held);
    ck_assert_double_ge(held[FIGURE_ELO].least, 0.93);
}

TEST(equal_pilots_gain_nothing_from_seats_that_decide_most_games)
{
    Rng rng = {5};
    for (int i = 0; i < 4; i++) {
        const PilotField field = {6, i % 2, .format = i / 2 ? FORMAT_RING : FORMAT_PAIRS,
                                  .seats = i / 2 ? 4 : 0, .seat_bias = 800};
        double elo = 0;
        ck_assert_double_lt(field_favour(field, 8, 200, &rng, &elo), 3.5);
    }
}

TEST(the_sequential_test_keeps_its_error_rates_in_games_with_points)
{
    const Sprt sprt = {0, 200, 0.1, 0.1};
    Rng rng = {6};
    for (int ring = 0; ring <= 1; ring++) {
        PilotField field = {2, .format = ring ? FORMAT_RING : FORMAT_SOLO};
        ck_assert_double_le(field_test(field, sprt, 400, &rng).better, 0.1);
        field.gap = sprt.elo1;
        ck_assert_double_ge(field_test(field, sprt, 400, &rng).better, 0.9);
    }
}

TEST(the_terms_of_a_test_are_two_numbers_or_four)
{
    static const char *const wrong[] = {"",    "5",    "0,5,0.1", "5,0",         "0,5,0,0.1",
                                        "a,b", "0,5,", "0,2000",  "0,5,.1,.1,.1"};
    Sprt sprt;
    Error error;
    ck_assert(sprt_parse(&sprt, "-2.5, 10", &error) && sprt.elo0 == -2.5 && sprt.beta == 0.05);
    ck_assert(sprt_parse(&sprt, "0,10,0.01,0.2", &error) && sprt.alpha == 0.01 && sprt.beta == 0.2);
    for (int i = 0; i < COUNT_OF(wrong); i++)
        REQUIRE(!sprt_parse(&sprt, wrong[i], &error) && error.usage, "took `%s`", wrong[i]);
}
