/* What gets onto a board, and in which order. */
#include "arcade/sample.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/state.h"
#include "games/duel/duel.h"
#include "games/voyage.h"
#include "os/date.h"

#include <stdlib.h>

static const char *refusal(BoardResult result, Source replay, const Limits *limits)
{
    static Error error;
    int rank = 0;
    ck_assert(!results_enter(&result, replay, limits, &rank, &error));
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM entries"), 0);
    return error.message;
}

TEST(a_board_keeps_each_players_best_and_the_earlier_of_equals_first)
{
    sample_arcade();
    const int64_t ann = sample_player("ann");
    const int64_t bob = sample_player("bob");
    ck_assert_int_eq(sample_enter(ann, 3), 1);
    ck_assert_int_eq(sample_enter(bob, 2), 1);
    ck_assert_int_eq(sample_enter(bob, 3), 0);
    ck_assert_int_eq(sample_enter(ann, 2), 2);
    ck_assert_int_eq(sample_enter(bob, 2), 0);
    ck_assert_str_eq(sample_standings(sample_bounce_board()), "bob 2, ann 2");
    ck_assert_int_eq(sample_assert_sound(), 2);
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM replays"), 2);
}

TEST(a_replay_that_does_not_play_as_it_claims_is_not_listed)
{
    sample_arcade();
    const BoardResult result = {sample_bounce_board(), sample_player("ann")};
    char *text = strdup(sample_bounce(2).text);
    const Source changed = {"changed", text, strlen(text)};
    char *score = strstr(strstr(text, "\nresult "), " 2 ");
    score[1] = '1';
    ASSERT_CONTAINS(refusal(result, changed, &LIMITS_DEFAULT), "the result differs");
    score[1] = '2';
    strstr(text, "\ndo ")[1] = '#';
    ASSERT_CONTAINS(refusal(result, changed, &LIMITS_DEFAULT), "differs");
    free(text);
    ASSERT_CONTAINS(
        refusal((BoardResult){board_named(BOARD_SCORE, result.board.game, "finale"), result.player},
                sample_bounce(1), &LIMITS_DEFAULT),
        "not a finished game for that board");
    ASSERT_CONTAINS(refusal((BoardResult){board_of_daily(daily_on(date_today())), result.player},
                            sample_bounce(1), &LIMITS_DEFAULT),
                    "does not begin as that daily does");
}

/* Returns the replay of a session that is played until it is lost, and closes the session. */
static Source lost_game(Session session)
{
    static Buffer text;
    Recorder recorder;
    Error error;
    MUST(recorder_start(&recorder, "lost.replay", &session, &error));
    while (!session_over(&session)) {
        session.commands[0] = (Command){.thrust.y = 1, .turn = 0.01, .buttons = BUTTON_CHOOSE};
        session_follow(&session);
        REQUIRE(recorder_step(&recorder, &session, &error) && session.tick < 100000, "no end");
    }
    buffer_clear(&text);
    MUST(recorder_copy(&recorder, &session, &text, &error));
    recorder_abandon(&recorder);
    session_close(&session);
    return file_source("the lost game", &text);
}

TEST(a_rule_set_that_is_revised_gets_a_new_board_and_its_old_one_stays)
{
    static BoardList list;
    const Setup setup = {.revision = 2, .rule_set = RULES_CLASSIC, .seed = 1};
    const Source replay = lost_game(sample_session(&ASTEROIDS_GAME, setup, "you", NULL));
    char title[BOARD_TEXT_SIZE];
    Error error;
    int rank = 0;
    sample_arcade();
    BoardResult result = {board_named(BOARD_SCORE, &ASTEROIDS_GAME, "classic"),
                          sample_player("ann")};
    ASSERT_CONTAINS(refusal(result, replay, &LIMITS_DEFAULT), "not a finished game for that board");
    result.board.revision = 2;
    MUST(results_enter(&result, replay, &LIMITS_DEFAULT, &rank, &error));
    boards_list(sample_begin(DATABASE_READ), &list);
    sample_commit();
    ck_assert_int_eq(list.count, 1);
    board_title(&list.items[0], title);
    ck_assert_str_eq(title, "Asteroids classic (rules 2)");

    sample_sql("UPDATE boards SET name = 'arcade'");
    ASSERT_CONTAINS(sample_standings(board_named(BOARD_SCORE, &ASTEROIDS_GAME, "arcade")), "ann");
    sample_sql("UPDATE boards SET name = 'timed'");
    ASSERT_CONTAINS(sample_standings(board_named(BOARD_SCORE, &ASTEROIDS_GAME, "timed")), "ann");
    sample_sql("UPDATE boards SET kind = 'mission', name = 'any'");
    ASSERT_CONTAINS(sample_standings(board_named(BOARD_MISSION, &ASTEROIDS_GAME, "any")), "ann");
}

static BoardResult result_of_day(int day, int64_t player)
{
    char name[SCHEMA_TEXT_SIZE];
    voyage_name_board(&ASTEROIDS_GAME, day, name);
    return (BoardResult){board_named(BOARD_SCORE, &ASTEROIDS_GAME, name), player};
}

/* Returns the replay of a voyage that ends after one tick, by a snapshot. */
static Source forged_ending(Setup setup, int hull)
{
    static Buffer text;
    Session session = sample_session(&ASTEROIDS_GAME, setup, "you", NULL);
    Asteroids *field = session.state;
    Recorder recorder;
    Error error;
    field->ships[0].hull += hull;
    MUST(recorder_start(&recorder, "forged.replay", &session, &error));
    field->status = STATUS_WON;
    session_mark_snapshot(&session);
    buffer_clear(&text);
    MUST(recorder_step(&recorder, &session, &error) &&
         recorder_copy(&recorder, &session, &text, &error));
    recorder_abandon(&recorder);
    session_close(&session);
    return file_source("the forgery", &text);
}

TEST(a_voyage_is_refused_unless_it_is_whole_and_begins_as_its_day_has_it)
{
    const Setup true_setup = voyage_of_day(&ASTEROIDS_GAME, date_today());
    Setup forged[] = {true_setup, true_setup, true_setup};
    forged[0].seed++;
    forged[1].ship = !true_setup.ship;
    forged[2].difficulty++;
    sample_arcade();
    const BoardResult result = result_of_day(true_setup.day, sample_player("ann"));
    for (int i = 0; i < COUNT_OF(forged); i++)
        ASSERT_CONTAINS(refusal(result, forged_ending(forged[i], 0), &LIMITS_DEFAULT),
                        "does not begin as");
    ASSERT_CONTAINS(refusal(result_of_day(0, result.player),
                            forged_ending((Setup){.rule_set = RULES_VOYAGE}, 1), &LIMITS_DEFAULT),
                    "does not begin as");
    ASSERT_CONTAINS(refusal(result, forged_ending(true_setup, 0), &LIMITS_DEFAULT),
                    "not of one whole voyage");
    for (int days = -2; days <= 2; days += 4) {
        const int day = date_add(true_setup.day, days);
        ASSERT_CONTAINS(refusal(result_of_day(day, result.player),
                                forged_ending(voyage_of_day(&ASTEROIDS_GAME, day), 0),
                                &LIMITS_DEFAULT),
                        "not the voyage of today or yesterday");
    }
}

TEST(a_mission_that_starts_in_the_middle_of_a_voyage_enters_its_own_board_and_no_other)
{
    static const char text[] = "wave 4\nhull 1\n";
    const Source map = {"map", text, strlen(text)};
    const Setup setup = {.rule_set = RULES_VOYAGE, .seed = 1, .map = &map};
    const Source replay = lost_game(sample_session(&ASTEROIDS_GAME, setup, "you", NULL));
    Error error;
    int rank = 0;
    sample_arcade();
    BoardResult result = result_of_day(0, sample_player("ann"));
    ASSERT_CONTAINS(refusal(result, replay, &LIMITS_DEFAULT), "does not begin as");
    result.board = board_named(BOARD_MISSION, &ASTEROIDS_GAME, "the-bull");
    MUST(results_enter(&result, replay, &LIMITS_DEFAULT, &rank, &error));
    ASSERT_CONTAINS(sample_standings(result.board), "ann");
}

TEST(a_days_voyage_enters_that_days_board_and_the_oldest_day_goes)
{
    const Setup setup = voyage_of_day(&ASTEROIDS_GAME, date_today());
    const Source replay = lost_game(sample_session(&ASTEROIDS_GAME, setup, "you", NULL));
    Error error;
    int rank = 0;
    sample_arcade();
    const BoardResult result = result_of_day(setup.day, sample_player("ann"));
    sample_sql(
        "INSERT INTO boards (kind, game, name, revision) VALUES"
        " ('score', 'asteroids', 'voyage', 3), ('score', 'asteroids', 'voyage 2020-01-01', 3),"
        " ('score', 'asteroids', 'voyage 2020-01-02', 3),"
        " ('score', 'asteroids', 'voyage 2020-01-03', 3)");
    MUST(results_enter(&result, replay, &LIMITS_DEFAULT, &rank, &error));
    ASSERT_CONTAINS(sample_standings(result.board), "ann");
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM boards"), 1 + BOARDS_MAX_DAYS_OF_VOYAGES);
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM boards WHERE name LIKE '% 2020-01-01'"), 0);
}

TEST(a_rebuilt_mission_gets_a_new_board_and_its_old_one_stays)
{
    static BoardList list;
    const Board board = board_named(BOARD_MISSION, sample_bounce_board().game, "ricochet");
    Board old = board;
    char title[BOARD_TEXT_SIZE];
    Error error;
    int rank = 0;
    old.revision = board.game->revision;
    sample_arcade();
    MUST(results_enter(&(BoardResult){old, sample_player("ann"), 1}, sample_bounce(1),
                       &LIMITS_DEFAULT, &rank, &error));
    MUST(results_enter(&(BoardResult){board, sample_player("bob"), 1}, sample_bounce(2),
                       &LIMITS_DEFAULT, &rank, &error));
    ck_assert_str_eq(sample_standings(board), "bob 1");
    boards_list(sample_begin(DATABASE_READ), &list);
    sample_commit();
    ck_assert_int_eq(list.count, 2);
    board_title(&list.items[1], title);
    ck_assert_str_eq(title, "Mission Ricochet (rules 2)");
}

TEST(a_mission_ranks_by_stars_and_then_by_time)
{
    const Board board = board_named(BOARD_MISSION, sample_bounce_board().game, "any");
    static const struct {
        const char *name;
        StarSet stars;
        int throws;
    } runs[] = {{"quick", 1, 1}, {"slow", 5, 3}, {"both", 3, 2}};
    Error error;
    int rank = 0;
    sample_arcade();
    for (int i = 0; i < COUNT_OF(runs); i++)
        MUST(results_enter(&(BoardResult){board, sample_player(runs[i].name), runs[i].stars},
                           sample_bounce(runs[i].throws), &LIMITS_DEFAULT, &rank, &error));
    ck_assert_str_eq(sample_standings(board), "both 3, slow 5, quick 1");
}

TEST(a_banned_players_entries_and_feats_are_hidden_until_the_ban_ends)
{
    NewsList news;
    sample_arcade();
    const int64_t ann = sample_player("ann");
    const int64_t bob = sample_player("bob");
    sample_enter(ann, 1);
    sample_sql("UPDATE players SET banned = 1 WHERE name = 'ann'");
    ck_assert_int_eq(sample_enter(bob, 2), 1);
    Database *database = sample_begin(DATABASE_READ);
    boards_read_news(database, &news);
    ck_assert(news.count == 1 && boards_count_entries(database, 1) == 1);
    sample_commit();
    sample_sql("UPDATE players SET banned = 0");
    ck_assert_str_eq(sample_standings(sample_bounce_board()), "ann 1, bob 2");
}

TEST(a_result_is_refused_with_the_limit_that_it_would_pass)
{
    Limits limits = LIMITS_DEFAULT;
    Error error;
    int rank = 0;
    sample_arcade();
    const BoardResult result = {sample_bounce_board(), sample_player("ann")};
    sample_sql("UPDATE players SET bytes = 2000000000");
    ASSERT_CONTAINS(refusal(result, sample_bounce(1), &limits), "has used all of its 2000 MB");
    sample_sql("UPDATE players SET bytes = 0");
    sample_enter(result.player, 2);
    sample_sql("UPDATE boards SET name = 'another'");
    sample_sql("UPDATE entries SET bytes = 25000000");
    ck_assert(!results_enter(&result, sample_bounce(1), &limits, &rank, &error));
    ASSERT_CONTAINS(error.message, "half of your 50 MB");
}

TEST(old_dailies_go_with_their_replays)
{
    sample_arcade();
    const int64_t ann = sample_player("ann");
    sample_enter(ann, 2);
    sample_sql("UPDATE boards SET kind = 'daily', name = '2020-01-01'");
    sample_enter(ann, 2); /* however far the clock is ahead of it, one daily is not too many */
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM replays"), 2);
    sample_sql("WITH RECURSIVE days(n) AS (SELECT 1 UNION SELECT n + 1 FROM days WHERE n < 60)"
               " INSERT INTO boards (kind, game, name, revision) SELECT 'daily', 'duel', n, 1"
               " FROM days");
    sample_enter(ann, 1);
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM replays"), 1);
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM boards WHERE kind = 'daily'"), 60);
}

TEST(a_rating_moves_by_the_surprise_and_what_one_gains_the_other_loses)
{
    Rng rng = {1};
    ck_assert_int_eq(results_rating_change(1200, 1200, 1), 12);
    ck_assert_int_eq(results_rating_change(1200, 1200, 0.5), 0);
    ck_assert_int_eq(results_rating_change(1200, 1600, 1), 22);
    for (int i = 0; i < 5000; i++) {
        const int first = rng_below(&rng, 3000);
        const int second = rng_below(&rng, 3000);
        const int change = results_rating_change(first, second, 1);
        REQUIRE(change >= 0 && change == -results_rating_change(second, first, 0), "%d %d", first,
                second);
    }
}

TEST(a_round_is_rated_by_its_replay_or_else_against_who_left)
{
    const Board board = board_named(BOARD_RATING, &DUEL_GAME, "duel");
    Session session = sample_session(&DUEL_GAME, (Setup){.seed = 1}, "idle", "classic");
    Buffer text = {0};
    Error error;
    sample_arcade();
    RatedRound round = {{sample_player("ann"), sample_player("bob")}, NO_SEAT};
    sample_record("unfinished", &session, 100);
    session_close(&session);
    MUST(file_read("unfinished", &text, &error));
    ck_assert(!results_rate(&round, file_source("it", &text), &LIMITS_DEFAULT, &error));
    round.leaver = 1;
    MUST(results_rate(&round, file_source("it", &text), &LIMITS_DEFAULT, &error));
    ck_assert_str_eq(sample_standings(board), "ann 1212, bob 1188");

    buffer_clear(&text);
    MUST(file_read(FIXTURES "v1-duel-nearest.replay", &text, &error)); /* red catches blue */
    round.leaver = 0;
    MUST(results_rate(&round, file_source("it", &text), &LIMITS_DEFAULT, &error));
    ck_assert_str_eq(sample_standings(board), "ann 1223, bob 1177");
    ck_assert_int_eq(sample_assert_sound(), 2);
    buffer_free(&text);
}

TEST(places_have_their_endings)
{
    static const char *const places[] = {"1st",  "2nd",  "3rd",  "4th",
                                         "11th", "13th", "22nd", "111th"};
    for (int i = 0; i < COUNT_OF(places); i++) {
        char text[BOARD_TEXT_SIZE];
        board_format_rank((int)strtol(places[i], NULL, 10), text);
        ck_assert_str_eq(text, places[i]);
    }
}
