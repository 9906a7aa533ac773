#include "games/daily.h"
#include "os/date.h"
#include "store/sample.h"
#include "support/blind.h"
#include "support/solution.h"
#include "support/test.h"
#include "text/utf8.h"

#include <inttypes.h>

static Daily *make(int date)
{
    Error error;
    Daily *daily = daily_make(daily_on(date), &error);
    REQUIRE(daily, "%s", error.message);
    return daily;
}

TEST(every_date_before_the_change_is_nine_fuel_and_then_the_weekday_decides)
{
    const int tuesday = date_day_number(20270105);
    for (int date = 20261201; date < 20270103; date = date_add(date, 1))
        ck_assert_int_eq(daily_on(date).kind, DAILY_NINE_FUEL);
    for (int date = 20270103; date < 24100101; date = date_add(date, date < 20330101 ? 1 : 29))
        REQUIRE((int)daily_on(date).kind == int_wrap(date_day_number(date) - tuesday, 7), "%d",
                date);
}

/* Friends compare medals, and ghosts and boards hold first states, so none of this may change. */
TEST(a_date_gives_the_same_map_and_medals_for_ever)
{
    static const char *const days[] = {
        "2026-12-30 3d527bc4 2258 5650 4290 3390 2490",
        "2027-01-02 a33bef1a 2352 5880 4470 3530 2590",
        "2027-01-03-showdown d1d21291 1536 4770 3460 2770 1540",
        "2027-01-04-rockfall 060a5f52 1777 6050 3820 2940 1960",
        "2027-01-05 10bf75c7 3038 7600 5780 4560 3350",
        "2027-01-06-golf 9dd677eb 349 20 9 7 3",
        "2027-01-07-hairpins 6825cf6a 1637 3770 2870 2300 1740",
        "2027-01-08-demolition 3760c7ef 2525 20 12 9 4",
        "2027-01-09-round-up dd99132a 2092 4820 3670 2930 2160",
        "2035-06-03-showdown 22fb68af 1321 4100 2980 2380 1330",
        "2035-06-04-rockfall f1feee84 1486 5060 3200 2460 1640",
        "2035-06-06-golf 80c6aff0 437 20 9 7 3",
        "2035-06-07-hairpins 6e7f0ddb 1400 3220 2450 1960 1490",
        "2035-06-08-demolition fcd9d629 2505 20 12 9 4",
        "2035-06-09-round-up 3e9820f9 2102 4840 3680 2950 2170",
    };
    for (int i = 0; i < COUNT_OF(days); i++) {
        char text[SCENE_TEXT_SIZE];
        MissionPlay play;
        DailyId id;
        Error error;
        ck_assert(daily_parse_name(days[i], &id));
        Daily *daily = make(id.date);
        MUST(mission_play_start(&play, &daily->mission, &error));
        daily_name(daily->id, text);
        utf8_append(text, sizeof text, " %08" PRIx32 " %d", (uint32_t)session_hash(&play.session),
                    daily->planned.ticks);
        for (int medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++)
            utf8_append(text, sizeof text, " %d", daily->medal_scores[medal]);
        ck_assert_str_eq(text, days[i]);
        mission_play_close(&play);
        daily_free(daily);
    }
}

/* Nine fuel is left to the benchmark, since its planner takes ten times as long. */
TEST(the_planners_own_run_earns_ace_on_every_day)
{
    for (int day = 0, date = 20310101; day < 70; day++, date = date_add(date, 1)) {
        if (daily_on(date).kind == DAILY_NINE_FUEL)
            continue;
        Daily *daily = make(date);
        const int score = daily_ghost_score(daily->id.kind, &daily->planned);
        REQUIRE(daily_medal(daily, score) == MEDAL_ACE && daily->planned.split_count >= 3, "%d",
                date);
        daily_free(daily);
    }
}

TEST(a_name_reads_back_and_nothing_else_does)
{
    static const char *const others[] = {"", "2027-01", "daily-20270106-120000", "2027_01_06"};
    DailyId id;
    ck_assert(daily_parse_name("2027-01-06-golf-20270106-120000.replay", &id));
    ck_assert(id.date == 20270106 && id.kind == DAILY_GOLF);
    ck_assert(daily_parse_name("2027-01-06.replay", &id));
    ck_assert(id.date == 20270106 && id.kind == DAILY_NINE_FUEL);
    for (int i = 0; i < COUNT_OF(others); i++)
        REQUIRE(!daily_parse_name(others[i], &id), "%s", others[i]);
}

/* On this day spinning and firing is quick enough for silver. */
TEST(spraying_shots_does_not_finish_a_rockfall)
{
    Daily *daily = make(20280117);
    BlindResult results[BLIND_MAX_STRATEGIES];
    Error error;
    const int count = blind_play(&daily->mission, (BlindSweep){.stars_sought = 1}, results, &error);
    ck_assert_int_gt(count, 0);
    for (int i = 0; i < count; i++)
        REQUIRE(results[i].successes == 0, "%s", results[i].best_try);
    daily_free(daily);
}

static Vec ghost_beside(const Daily *daily, const MissionPlay *play, double slowness)
{
    return daily_ghost_position(DAILY_GOLF, &daily->planned, slowness, play->session.state,
                                play->attempt.counts.ticks);
}

TEST(in_golf_a_ghost_throws_when_the_player_does_and_a_slower_one_sits_some_out)
{
    const int throw_key = 4;
    Daily *daily = make(20270106);
    const Ghost *ghost = &daily->planned;
    const Vec after_first = ghost_position(ghost, ghost_tick_of_spending(ghost, 2) - 1);
    MissionPlay play;
    Error error;
    MUST(mission_play_start(&play, &daily->mission, &error));
    mission_play_tap(&play, throw_key);
    mission_play_wait(&play, 20);
    ck_assert(vec_distance(ghost_beside(daily, &play, 1), ghost_position(ghost, 20)) < 0.04);
    ck_assert(vec_equal(ghost_beside(daily, &play, 3), ghost_position(ghost, 0)));
    mission_play_wait(&play, 2000);
    ck_assert(vec_equal(ghost_beside(daily, &play, 1), after_first));
    mission_play_close(&play);
    daily_free(daily);
}

TEST(a_level_that_starts_again_takes_back_its_splits_and_throws)
{
    Ghost ghost = {0};
    ghost_track(&ghost, vec(0, 0), 2);
    ghost_spend(&ghost, 3);
    ghost_track(&ghost, vec(0, 0), 0);
    ghost_spend(&ghost, 0);
    ghost_track(&ghost, vec(0, 0), 1);
    ghost_spend(&ghost, 1);
    ck_assert(ghost.split_count == 1 && ghost.splits[0] == 3);
    ck_assert(ghost_spent_by(&ghost, 2) == 0 && ghost_spent_by(&ghost, 3) == 1);
    ghost_free(&ghost);
}
