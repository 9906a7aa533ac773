#include "contest/field.h"
#include "contest/standings_json.h"
#include "contest/standings_text.h"
#include "support/test.h"
#include "text/hash.h"
#include "text/json.h"

#include <stdio.h>

enum { FORFEIT = -1, COLUMNS = 80 };

static Tournament tournament;
static Standings standings;
static Buffer text, json;

static void start(PilotField field, long seeds)
{
    static Pilot pilots[FIELD_MAX_PILOTS];
    Error error;
    for (int i = 0; i < field.pilots; i++) {
        pilots[i].text = "idle";
        snprintf(pilots[i].name, sizeof pilots[i].name, "pilot-number-%02d", i);
    }
    tournament_free(&tournament);
    ck_assert(tournament_start(&tournament, field_schedule(field, seeds), pilots, NULL, &error));
}

typedef int PointsOf(int pilot, uint64_t seed);

static void add_game(long index, PointsOf *points_of, uint64_t identity)
{
    const Pairing pairing = schedule_pairing(&tournament.schedule, index);
    ContestResult result = {tournament.schedule.game, .identity = identity,
                            .seat_count = tournament.schedule.seats};
    for (int seat = 0; seat < result.seat_count; seat++) {
        const int points = points_of(pairing.pilots[seat], pairing.seed);
        /* Points that were scored before a forfeit must not count. */
        result.report.seats[seat].score = points == FORFEIT ? 1000000 : points;
        result.conduct[seat].forfeit = points == FORFEIT ? FORFEIT_START : 0;
        result.conduct[seat].forfeit_tick = 7;
        result.conduct[seat].thinking = (Thinking){1, 500, 500};
    }
    tournament_add(&tournament, pairing, &result);
}

static void print(void)
{
    standings = standings_of(&tournament);
    buffer_clear(&text);
    buffer_clear(&json);
    standings_write(&standings, COLUMNS, &text);
    json_begin_object(&json, NULL);
    standings_write_json(&standings, &json);
}

/* Plays up to that many games in all, and prints the standings. */
static void play(long games, PointsOf *points_of)
{
    while (tournament.played < games)
        add_game(tournament.played, points_of, 0);
    print();
}

static double figure(int pilot, FigureKind kind)
{
    return standings.figures[pilot][kind].value;
}

static int with_a_tie_and_a_forfeit(int pilot, uint64_t seed)
{
    static const int points[] = {FORFEIT, 0, 5, 5, 9};
    (void)seed;
    return points[pilot];
}

TEST(pilots_that_tie_share_their_places_and_a_forfeit_is_below_no_points)
{
    static const double places[] = {5, 4, 2.5, 2.5, 1};
    for (int ring = 0; ring <= 1; ring++) {
        start((PilotField){5, .format = ring ? FORMAT_RING : FORMAT_SOLO}, 2);
        play(10, with_a_tie_and_a_forfeit);
        for (int pilot = 0; pilot < 5; pilot++)
            ck_assert_double_eq(figure(pilot, FIGURE_PLACE), places[pilot]);
        ck_assert_double_eq(figure(0, FIGURE_POINTS), 0);
        ck_assert_double_eq(figure(4, FIGURE_WON), ring ? 10 : 2);
        ck_assert_double_eq(standings_cross(&standings, 0, 1), 1);
        ck_assert_double_eq(standings_cross(&standings, 1, 2), 0);
        ASSERT_CONTAINS(text.data, "\n 2= pilot-number-02 ");
        ASSERT_CONTAINS(text.data, "\n 5  pilot-number-00 ");
        ASSERT_CONTAINS(text.data, ", tick 7:\n");
    }
}

static int by_luck(int pilot, uint64_t seed)
{
    Rng rng = {hash_word(seed, (uint64_t)pilot * 1000)};
    return rng_below(&rng, 40000 + 3000 * pilot);
}

/* The seed matters far more than the pilot. */
static int by_seed(int pilot, uint64_t seed)
{
    return 1000 * (int)seed + 10 * pilot + pilot * (int)(seed % 2);
}

TEST(a_lead_is_measured_seed_by_seed)
{
    start((PilotField){2, .format = FORMAT_SOLO}, 10);
    play(20, by_seed);
    const Estimate lead = standings_figure(&standings, 0, FIGURE_LEAD);
    ck_assert_double_eq_tol(lead.value, 10.5, 1e-9);
    ck_assert(lead.interval.low > 10 && lead.interval.high < 11);
    ck_assert_double_lt(standings_figure(&standings, 0, FIGURE_POINTS).interval.low, 4000);
    ASSERT_CONTAINS(json.data, "\"best_points\":10010,\"lead\":10.500,\"lead_interval\":[10.123,");
    ASSERT_CONTAINS(json.data, "\"lead\":null,\"lead_interval\":null");
}

TEST(a_seed_that_was_cut_short_changes_no_figure)
{
    for (int ring = 0; ring <= 1; ring++) {
        start((PilotField){10, .format = ring ? FORMAT_RING : FORMAT_SOLO}, 5);
        play(4, by_luck);
        ck_assert(isnan(figure(0, FIGURE_SCORE)) && isnan(figure(0, FIGURE_ELO)));
        ck_assert_ptr_null(strstr(text.data, "nan"));
        play(30, by_luck);
        const Standings whole = standings;
        play(37, by_luck);
        for (int i = 0; i < 10; i++) {
            ck_assert_double_eq(figure(i, FIGURE_POINTS), whole.figures[i][FIGURE_POINTS].value);
            ck_assert_double_eq(standings.figures[i][FIGURE_ELO].interval.low,
                                whole.figures[i][FIGURE_ELO].interval.low);
        }
        ASSERT_CONTAINS(text.data, ";\nthe table has only the 3 whole seeds\n");
        ASSERT_CONTAINS(json.data, "\"counted\":30");
    }
}

TEST(the_order_of_the_games_changes_nothing)
{
    for (int ring = 0; ring <= 1; ring++) {
        const PilotField field = {10, .format = ring ? FORMAT_RING : FORMAT_SOLO};
        Buffer in_order = {0};
        start(field, 6);
        play(60, by_luck);
        buffer_put(&in_order, json.data);
        start(field, 6);
        for (long i = 0; i < 60; i++)
            add_game(i * 37 % 60, by_luck, 0);
        print();
        ck_assert_str_eq(json.data, in_order.data);
        buffer_free(&in_order);
    }
}

static int by_arena(int pilot, uint64_t seed)
{
    return by_luck(pilot, seed % 4);
}

TEST(solo_games_that_are_played_again_narrow_no_interval)
{
    Standings once;
    start((PilotField){3, .format = FORMAT_SOLO}, 20);
    for (long i = 0; i < 60; i++) {
        add_game(i, by_arena, 1 + (uint64_t)i / 3 % 4);
        if (tournament.played == 12)
            once = standings_of(&tournament);
    }
    print();
    ASSERT_CONTAINS(text.data, "Of the 60 games, 48 repeated");
    for (int i = 0; i < standings.column_count; i++) {
        const Column *column = &standings.columns[i];
        if (column->interval != INTERVAL_NONE)
            ck_assert_double_eq_tol(standings_figure(&standings, 0, column->kind).interval.low,
                                    standings_figure(&once, 0, column->kind).interval.low, 1e-6);
    }
}

static int with_a_crasher(int pilot, uint64_t seed)
{
    return pilot == 5 ? FORFEIT : by_luck(pilot, seed);
}

TEST(a_pilot_that_always_forfeits_leaves_the_others_ratings_steady_and_their_margins_narrow)
{
    start((PilotField){5, .format = FORMAT_SOLO}, 400);
    play(5L * 400, by_luck);
    const Estimate without = standings.figures[0][FIGURE_ELO];
    start((PilotField){6, .format = FORMAT_SOLO}, 400);
    play(6L * 400, with_a_crasher);
    const Estimate with = standings.figures[0][FIGURE_ELO];
    ck_assert_double_eq_tol(with.value - without.value, 400 / 5.0, 1);
    ck_assert_double_eq_tol(with.interval.high - with.value, without.interval.high - without.value,
                            1);
}

TEST(a_pilot_that_a_gauntlet_has_not_reached_has_no_rating_and_comes_last)
{
    start((PilotField){20, true, .format = FORMAT_RING, .seats = 3}, 2);
    play(6, by_luck);
    ck_assert(isfinite(standings_figure(&standings, 0, FIGURE_ELO).interval.high));
    ck_assert_double_eq(standings_figure(&standings, 19, FIGURE_GAMES).value, 0);
    ck_assert(isnan(standings_figure(&standings, 19, FIGURE_ELO).value));
}

TEST(every_table_fits_80_columns)
{
    for (int i = 0; i < 3 * FORMATS; i++) {
        static const int counts[] = {2, 12, 20};
        start((PilotField){counts[i / FORMATS], .format = (ContestFormat)(i % FORMATS)}, 3);
        play(schedule_games(&tournament.schedule), by_luck);
        for (const char *line = text.data; *line; line = strchr(line, '\n') + 1)
            REQUIRE(strcspn(line, "\n") <= COLUMNS, "too wide: %.200s", line);
    }
}

TEST(a_ring_of_two_has_the_table_of_a_ring)
{
    start((PilotField){2, .format = FORMAT_RING}, 3);
    play(6, by_seed);
    ASSERT_CONTAINS(text.data, "games   won place points   beat    Elo  95% margin\n"
                               " 1  pilot-number-01     6     6  1.00 2010.7 100.0% ");
    ASSERT_CONTAINS(json.data, "\"wins\":[0,6],\"met\":[0,6],");
    ASSERT_CONTAINS(json.data, "\"games\":6,\"mean_place\":1.000,\"mean_points\":2010.667,");
    ASSERT_CONTAINS(json.data, "\"game\":\"imagined\",\"seats\":2");
}
