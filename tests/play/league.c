#include "play/league.h"
#include "support/test.h"

enum { PILOTS = 5, SEEDS = 3, FIRST_SEED = 40, GAMES_A_SEED = PILOTS * (PILOTS - 1) };

TEST(every_pair_plays_each_seed_from_both_sides_before_the_next_seed)
{
    static const League league = {.count = PILOTS, .seed = FIRST_SEED, .seeds = SEEDS};
    int met[SEEDS][PILOTS][PILOTS] = {0};
    ck_assert_int_eq(league_games(&league), (long)SEEDS * GAMES_A_SEED);
    for (long i = 0; i < league_games(&league); i++) {
        const Fixture fixture = league_fixture(&league, i);
        const int red = fixture.pilots[RED];
        const int blue = fixture.pilots[BLUE];
        ck_assert_uint_eq(fixture.seed, FIRST_SEED + i / GAMES_A_SEED);
        ck_assert(red != blue && int_min(red, blue) >= 0 && int_max(red, blue) < PILOTS);
        ck_assert_int_eq(met[i / GAMES_A_SEED][red][blue]++, 0);
    }
}

TEST(a_result_counts_for_both_pilots_whichever_side_they_took)
{
    static League league = {.count = 3, .seeds = 1};
    league_add(&league, (Fixture){.pilots = {2, 0}}, &(Result){.winner = RED});
    league_add(&league, (Fixture){.pilots = {0, 2}}, &(Result){.winner = BLUE});
    league_add(&league, (Fixture){.pilots = {1, 2}}, &(Result){.winner = -1});
    ck_assert_int_eq(league.pairs[2][0].verdicts[VERDICT_WON], 2);
    ck_assert_int_eq(league.pairs[0][2].verdicts[VERDICT_LOST], 2);
    ck_assert_double_eq(tally_score(&league.totals[1]), 0.5);
    ck_assert_double_eq(tally_score(&league.totals[2]), 2.5 / 3);
}
