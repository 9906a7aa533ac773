#include "contest/tournament.h"
#include "games/duel/arena.h"
#include "support/test.h"

enum { PILOTS = 5, SEEDS = 3, FIRST_SEED = 40, GAMES_A_SEED = PILOTS * (PILOTS - 1) };

TEST(every_pair_plays_each_seed_from_both_sides_before_the_next_seed)
{
    static const Tournament tournament = {.count = PILOTS, .seed = FIRST_SEED, .seeds = SEEDS};
    int met[SEEDS][PILOTS][PILOTS] = {0};
    ck_assert_int_eq(tournament_games(&tournament), (long)SEEDS * GAMES_A_SEED);
    for (long i = 0; i < tournament_games(&tournament); i++) {
        const Pairing pairing = tournament_pairing(&tournament, i);
        const int red = pairing.pilots[RED];
        const int blue = pairing.pilots[BLUE];
        ck_assert_uint_eq(pairing.seed, FIRST_SEED + i / GAMES_A_SEED);
        ck_assert(red != blue && int_min(red, blue) >= 0 && int_max(red, blue) < PILOTS);
        ck_assert_int_eq(met[i / GAMES_A_SEED][red][blue]++, 0);
    }
}

TEST(a_result_counts_for_both_pilots_whichever_side_they_took)
{
    static Tournament tournament = {.count = 3, .seeds = 1};
    tournament_add(&tournament, (Pairing){.pilots = {2, 0}}, &(Result){.winner = RED});
    tournament_add(&tournament, (Pairing){.pilots = {0, 2}}, &(Result){.winner = BLUE});
    tournament_add(&tournament, (Pairing){.pilots = {1, 2}}, &(Result){.winner = -1});
    ck_assert_int_eq(tournament.pairs[2][0].verdicts[VERDICT_WON], 2);
    ck_assert_int_eq(tournament.pairs[0][2].verdicts[VERDICT_LOST], 2);
    ck_assert_double_eq(tally_score(&tournament.totals[1]), 0.5);
    ck_assert_double_eq(tally_score(&tournament.totals[2]), 2.5 / 3);
}
