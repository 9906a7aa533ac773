/* A few seeds of what tests/bench/melee.c measures on many. */
#include "games/melee/trial.h"
#include "support/test.h"
#include "text/util.h"

static TrialResult result;

TEST(each_level_beats_the_one_below_and_mixed_play_beats_each_one_sided_kind)
{
    static const Difficulty pairs[][2] = {
        {DIFFICULTY_NORMAL, DIFFICULTY_EASY}, {DIFFICULTY_HARD, DIFFICULTY_NORMAL},
        {DIFFICULTY_HARD, DIFFICULTY_HIDER},  {DIFFICULTY_HARD, DIFFICULTY_COLLECTOR},
        {DIFFICULTY_HARD, DIFFICULTY_CHASER},
    };
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Trial trial = {1, 6};
        int margin = 0;
        for (int seat = 0; seat < trial.ball_count; seat++)
            trial.difficulties[seat] = pairs[i][seat % 2];
        trial_play(&trial, &result);
        for (int seat = 0; seat < trial.ball_count; seat++)
            margin += (seat % 2 ? -1 : 1) * result.melee.balls[seat].points;
        ck_assert_msg(margin > 0 && result.unexcused == 0, "%s",
                      MELEE_DIFFICULTY_NAMES[pairs[i][1]]);
    }
}

TEST(a_newcomer_scores_within_a_minute_among_easy_pilots)
{
    for (uint64_t seed = 1; seed <= 5; seed++) {
        trial_play(&(Trial){seed, 6, 60 * TICKS_PER_SECOND, .players = {PLAYER_NEWCOMER}}, &result);
        ck_assert_int_gt(result.melee.balls[0].points, 0);
    }
}
