/* A few seeds of what tests/bench/melee.c measures on many. */
#include "games/melee/pilot.h"
#include "games/melee/layout.h"
#include "games/melee/rules.h"
#include "games/melee/trial.h"
#include "support/test.h"
#include "text/util.h"

#include <stdlib.h>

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

static Melee melee;

/* A pilot flies seat 0, and seat 1 does nothing. */
static MeleeBall *begin(Difficulty difficulty, MeleeBall own, MeleeBall other)
{
    melee_begin(&melee, 1, difficulty, 2);
    melee.balls[0] = own;
    melee.balls[0].difficulty = difficulty;
    melee.balls[1] = other;
    return melee.balls;
}

/* With `rams`, seat 1 boosts as soon as that would catch the crown. */
static void fly(int ticks, bool rams)
{
    void *memory = calloc(1, MELEE_PILOT.memory_size);
    melee_award_crown(&melee);
    for (int tick = 0; tick < ticks; tick++) {
        Command commands[MAX_SEATS] = {MELEE_PILOT.fly(memory, &melee, 0)};
        if (melee.balls[1].boost > 0 || (rams && melee_ram_would_land(&melee, 1, 0)))
            commands[1] = (Command){vec_sub(melee.balls[0].body.pos, melee.balls[1].body.pos),
                                    .buttons = MELEE_BUTTON_BOOST};
        melee_step(&melee, commands);
    }
    free(memory);
}

TEST(the_hard_pilot_rams_a_fuller_crown_and_the_loyal_one_does_not)
{
    for (int loyal = 0; loyal < 2; loyal++) {
        const MeleeBall *own =
            begin(loyal ? DIFFICULTY_LOYAL : DIFFICULTY_HARD, (MeleeBall){{{0.2, 0.5}}},
                  (MeleeBall){{{0.5, 0.5}}, .fuel = 4, .points = 9});
        fly(4 * TICKS_PER_SECOND, false);
        ck_assert(own->rams == !loyal && own->caught == 0);
    }
}

/* Returns how many of ten rams catch a pilot that hunts the rammer. */
static int rams_that_land(Difficulty difficulty)
{
    int rams = 0;
    for (int i = 0; i < 10; i++) {
        const MeleeBall *balls =
            begin(difficulty, (MeleeBall){{{0.3 + 0.007 * i, 0.5}}, .fuel = 2, .points = 9},
                  (MeleeBall){{{0.5, 0.5}}});
        fly(3 * TICKS_PER_SECOND, true);
        rams += balls[1].rams;
    }
    return rams;
}

TEST(the_hard_pilot_parries_rams_that_catch_the_easy_one)
{
    ck_assert_int_ge(rams_that_land(DIFFICULTY_EASY), 8);
    ck_assert_int_le(rams_that_land(DIFFICULTY_HARD), 5);
}

TEST(a_crowned_pilot_makes_for_the_ring)
{
    for (Difficulty level = DIFFICULTY_EASY; level <= DIFFICULTY_HARD; level++) {
        const MeleeBall *own =
            begin(level, (MeleeBall){{{0.08, 0.08}}, .points = 9}, (MeleeBall){{{0.9, 0.9}}});
        melee.tick = MELEE_ROUND_TICKS - MELEE_FINALE_TICKS;
        fly(MELEE_FINALE_TICKS, false);
        REQUIRE(melee_inside_ring(&melee, own->body.pos) && own->lost <= 1, "%s lost %d",
                MELEE_DIFFICULTY_NAMES[level], own->lost);
    }
}

TEST(a_newcomer_scores_within_a_minute_among_easy_pilots)
{
    for (uint64_t seed = 1; seed <= 5; seed++) {
        trial_play(&(Trial){seed, 6, 60 * TICKS_PER_SECOND, .players = {PLAYER_NEWCOMER}}, &result);
        ck_assert_int_gt(result.melee.balls[0].points, 0);
    }
}
