#include "cli/pilot_name.h"
#include "contest/tally.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "games/duel/rules.h"
#include "support/test.h"

static Error error;

static Tally play_series(const char *red, const char *blue, int games)
{
    Pilot pilots[SIDES];
    Tally tally = {0};
    ck_assert(pilot_parse(&pilots[RED], &DUEL_GAME, red, &error));
    ck_assert(pilot_parse(&pilots[BLUE], &DUEL_GAME, blue, &error));
    for (int seed = 0; seed < games; seed++) {
        Session session;
        ContestResult result;
        ck_assert(session_start(
            &session, &(Setup){&DUEL_GAME, .seed = seed, .pilots = {pilots[0], pilots[1]}},
            &error));
        ck_assert(match_play(&session, (StepObserver){0}, &result, &error));
        tally_add(&tally, &result, RED, 0);
        session_close(&session);
    }
    return tally;
}

TEST(rookie_beats_idle_and_never_crashes)
{
    const Tally tally = play_series("rookie", "idle", 30);
    ck_assert_int_gt(tally.verdicts[VERDICT_WON], 15);
    ck_assert_int_eq(tally.verdicts[VERDICT_LOST], 0);
}

TEST(classic_beats_rookie_and_never_crashes_under_the_guard)
{
    ck_assert_int_gt(play_series("classic", "rookie", 30).verdicts[VERDICT_WON], 15);
    const Tally tally = play_series("guard:classic", "rookie", 30);
    Buffer losses = {0};
    tally_write_endings(&tally, DUEL_GAME.contest->endings, VERDICT_LOST, &losses);
    ck_assert(!strstr(buffer_text(&losses), "wall") && !strstr(buffer_text(&losses), "mine"));
    buffer_free(&losses);
}

TEST(a_wrong_pilot_is_a_usage_error)
{
    Pilot pilot;
    ck_assert(!pilot_parse(&pilot, &DUEL_GAME, "guard:rokie", &error) && error.usage);
    ASSERT_CONTAINS(error.message, "did you mean `rookie`");
    ck_assert(!pilot_parse(&pilot, &DUEL_GAME, "exec:", &error) && error.usage);
}

TEST(a_name_goes_before_the_first_equals_sign_unless_a_colon_does)
{
    Pilot pilot;
    ck_assert(pilot_parse(&pilot, &DUEL_GAME, "Jörg 2=guard:exec:a=b ./c", &error));
    ck_assert_str_eq(pilot_label(&pilot), "Jörg 2");
    ck_assert_str_eq(pilot.argument, "a=b ./c");
    ck_assert(pilot_parse(&pilot, &DUEL_GAME, "exec:a=b", &error));
    ck_assert_str_eq(pilot_label(&pilot), "exec:a=b");
    ck_assert(!pilot_parse(&pilot, &DUEL_GAME, "=idle", &error) && error.usage);
    ck_assert(!pilot_parse(&pilot, &DUEL_GAME, "\033[2J=idle", &error) && error.usage);
}

TEST(a_result_is_one_line_of_json)
{
    const Pilot pilots[SIDES] = {{.text = "exec:\"a\""}, pilot_builtin(&PILOT_IDLE)};
    const Duel duel = {6000,
                       ENDING_TIME,
                       {{{{0.5, 0.25}, {0.1 + 0.2, 0}}, .fuel = 5}},
                       .arena.mine_count = 12,
                       .seed = 7};
    ContestResult result = {&DUEL_GAME, NO_SEAT, .seat_count = SIDES};
    Buffer out = {0};
    DUEL_GAME.contest->report(&duel, &result.report);
    match_write_json(&result, pilots, &out);
    ck_assert_str_eq(out.data,
                     "{\"seed\":7,\"ticks\":6000,\"winner\":null,\"reason\":\"time\","
                     "\"mines_left\":12,\"red\":{\"pilot\":\"exec:\\\"a\\\"\",\"points\":0,"
                     "\"fuel\":5,\"pos\":[0.5,0.25],\"vel\":[0.30000000000000004,0]},"
                     "\"blue\":{\"pilot\":\"idle\",\"points\":0,\"fuel\":0,\"pos\":[0,0],"
                     "\"vel\":[0,0]}}\n");
    buffer_free(&out);
}

TEST(the_interval_of_a_perfect_score_has_a_width)
{
    const Interval interval =
        tally_interval(&(Tally){.games = 10, .seeds = 10, .compared = {10, 10, 20}});
    ck_assert_double_eq_tol(interval.low, 0.7225, 1e-4);
    ck_assert_double_eq(interval.high, 1);
}
