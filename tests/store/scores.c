#include "store/scores.h"
#include "cli/pilot_name.h"
#include "games/assets.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/state.h"
#include "games/bounce/bounce.h"
#include "games/bounce/rules.h"
#include "games/duel/duel.h"
#include "games/duel/rules.h"
#include "games/voyage.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCORES_PATH "state/spaceballs/scores"

/* Stores the game if it counts, closes the session, and returns the game's rank. */
static int add(Session session)
{
    ScoreQueue queue = {0};
    Error error;
    int rank = 0;
    if (scores_count(&session))
        MUST(score_queue_add(&queue, &session, &error) &&
             scores_store(sample_paths(), &queue, &rank, &error));
    score_queue_clear(&queue);
    session_close(&session);
    return rank;
}

static Scores *load(void)
{
    Error error;
    Scores *scores = scores_load(sample_paths(), &error);
    MUST(scores);
    return scores;
}

TEST(twenty_processes_at_once_lose_no_entry)
{
    enum { PROCESSES = 20, EACH = 4, ALL = PROCESSES * EACH };
    int gate[2];
    ck_assert_int_eq(pipe(gate), 0);
    for (int i = 0; i < PROCESSES; i++) {
        if (fork() != 0)
            continue;
        char byte;
        close(gate[1]);
        if (read(gate[0], &byte, 1) == 0)
            for (int game = 0; game < EACH; game++)
                add(sample_scored(game * PROCESSES + i));
        _exit(0);
    }
    close(gate[1]);
    for (int status; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    Scores *scores = load();
    ck_assert_int_eq(scores->score_count, ALL);
    for (int i = 0; i < ALL; i++)
        ck_assert_int_eq(scores->scores[i].value, ALL - 1 - i);
    free(scores);
}

TEST(a_full_board_drops_its_worst)
{
    for (int i = 1; i <= SCORES_PER_BOARD; i++)
        ck_assert_int_eq(add(sample_scored(10 * i)), 1);
    ck_assert_int_eq(add(sample_scored(10 * SCORES_PER_BOARD)), 2);
    Scores *scores = load();
    ck_assert_int_eq(scores->score_count, SCORES_PER_BOARD);
    ck_assert_int_eq(scores->scores[SCORES_PER_BOARD - 1].value, 20);
    free(scores);
}

static Session cleared(int level, int throws)
{
    const Session session =
        sample_session(&BOUNCE_GAME, (Setup){.map = assets_at(LEVEL_FOLDER, level)}, "you", NULL);
    Bounce *bounce = session.state;
    bounce->taken = UINT64_MAX;
    bounce->throws = throws;
    return session;
}

TEST(the_fewest_throws_are_the_best_of_each_level)
{
    ck_assert_int_eq(add(cleared(0, 5)), 1);
    ck_assert_int_eq(add(cleared(1, 9)), 1);
    ck_assert_int_eq(add(cleared(0, 3)), 1);
    ck_assert_int_eq(add(cleared(0, 4)), 2);
    const char *text = program_run("scores").out;
    ASSERT_CONTAINS(text, "lob                     3 ");
    ASSERT_CONTAINS(text, "skip                    9 ");
}

TEST(of_equal_throws_the_faster_game_ranks_first)
{
    static const int ticks_and_rank[][2] = {{900, 1}, {800, 1}, {850, 2}, {800, 2}};
    for (int i = 0; i < COUNT_OF(ticks_and_rank); i++) {
        Session session = cleared(0, 3);
        session.tick = ticks_and_rank[i][0];
        ck_assert_int_eq(add(session), ticks_and_rank[i][1]);
    }
}

static Session duel(const char *red, const char *blue, int winner, bool guard)
{
    Session session = sample_session(&DUEL_GAME, (Setup){0}, red, blue);
    Duel *state = session.state;
    state->ending = ENDING_TIME;
    if (winner != NO_SEAT)
        state->balls[winner].points = 1;
    session.seats[RED].used_guard = guard;
    return session;
}

static Session won_on(const Source *arena)
{
    Session session = sample_session(&DUEL_GAME, (Setup){.map = arena}, "you", "rookie");
    ((Duel *)session.state)->ending = ENDING_TIME;
    ((Duel *)session.state)->balls[RED].points = 1;
    return session;
}

TEST(duels_on_a_home_made_arena_have_a_tally_of_their_own_and_stay_off_the_ladder)
{
    static const char text[] = "fuel 0.1 0.1\n";
    const Source own = {"ring", text, strlen(text)};
    char board[SCHEMA_TEXT_SIZE];
    add(won_on(&own));
    add(won_on(&own));
    add(won_on(assets_at("arenas", 2)));
    Scores *scores = load();
    ck_assert(scores_find_board(&DUEL_GAME, &own, board));
    ck_assert_int_eq(scores_tally(scores, board).won, 2);
    free(scores);
    const char *printed = program_run("scores").out;
    ASSERT_CONTAINS(printed, "1 rookie        1 ");
    ASSERT_CONTAINS(printed, "rookie       2    0    0 none, by hand, on arena-ebbdee79");
}

static ScoresEntered enter(Scores *scores, const char *board, int throws)
{
    static int games;
    FinishedGame game = {.score = {"bounce", .value = throws, .revision = 2}};
    utf8_format(game.score.board, sizeof game.score.board, "%s", board);
    return scores_enter(scores, &(ScoreQueue){1, games++, 1, &game});
}

TEST(a_level_keeps_its_board_under_another_name)
{
    static Scores scores;
    enter(&scores, "first-0123abcd", 3);
    enter(&scores, "first-ffffffff", 1);
    ck_assert_int_eq(enter(&scores, "renamed-0123abcd", 4).rank, 2);
    ck_assert_int_eq(scores_best(&scores, &BOUNCE_GAME, "third-0123abcd")->value, 3);
}

TEST(own_levels_keep_to_their_share_and_lose_their_bests_last)
{
    static Scores scores;
    enter(&scores, "lob", 9);
    enter(&scores, "old-00000000", 5);
    enter(&scores, "old-00000000", 6);
    for (int i = 1; i <= SCORES_MAX_OWN_SCORES; i++) {
        char board[SCHEMA_TEXT_SIZE];
        REQUIRE(scores_best(&scores, &BOUNCE_GAME, "old-00000000")->value == 5, "at %d", i);
        utf8_format(board, sizeof board, "own-%08x", (unsigned)i);
        REQUIRE(enter(&scores, board, 1).rank == 1, "%s has no rank", board);
    }
    ck_assert_int_eq(scores.score_count, 1 + SCORES_MAX_OWN_SCORES);
    ck_assert_ptr_null(scores_best(&scores, &BOUNCE_GAME, "old-00000000"));
    ck_assert_int_eq(scores_best(&scores, &BOUNCE_GAME, "lob")->value, 9);
}

TEST(duels_count_by_opponent_and_assists)
{
    add(duel("you", "classic", RED, false));
    add(duel("classic", "you", BLUE, false));
    add(duel("you", "classic", NO_SEAT, false));
    add(duel("you", "classic", BLUE, true));
    add(duel("you", "you", RED, false));
    add(duel("rookie", "classic", RED, false));
    add(duel("you", "exec:true", RED, false));
    const char *text = program_run("scores").out;
    ASSERT_CONTAINS(text, " classic       2    1    1 -\n");
    ck_assert_str_eq(strstr(text, "Duel  "), "Duel       won draw lost assists\n"
                                             "classic      2    1    0 none, by hand\n"
                                             "classic      0    0    1 guard, by hand\n");
}

TEST(a_result_says_whether_the_target_key_was_used)
{
    Session helped = duel("you", "rookie", RED, false);
    helped.seats[RED].target_use = TARGET_USED;
    ((Duel *)helped.state)->first_to = ((Duel *)helped.state)->balls[RED].rounds_won = 3;
    add(helped);
    add(duel("you", "rookie", BLUE, false));
    const char *text = program_run("scores").out;
    ASSERT_CONTAINS(text, "1 rookie        1    0    1 won with the target key\n");
    ASSERT_CONTAINS(
        text,
        "rookie       1    0    0 none, target key\nrookie       0    0    1 none, by hand\n");
    text = program_run("scores --json").out;
    ASSERT_CONTAINS(text, "\"won\":1,\"drawn\":0,\"lost\":0,\"revision\":1,\"target\":true}");
    ASSERT_CONTAINS(text, "\"series_won\":1,\"series_by_hand\":0}");
}

/* Hands a seat of a won duel over, as `resume --red` or `--blue` would, and saves and opens it. */
static Session resumed(Session session, int seat, const char *name)
{
    Pilot pilot;
    Error error;
    MUST(pilot_parse(&pilot, &DUEL_GAME, name, &error));
    MUST(session_hand_over(&session, seat, pilot, &error) && save_store(&session, "game", &error));
    session_close(&session);
    MUST(save_load(&session, "game", &error));
    return session;
}

TEST(a_duel_in_which_a_seat_changed_hands_does_not_count)
{
    add(resumed(duel("you", "rookie", RED, false), BLUE, "ace"));
    add(resumed(duel("you", "rookie", RED, false), BLUE, "guard:rookie"));
    add(resumed(duel("you", "you", RED, false), BLUE, "ace"));
    add(resumed(duel("ace", "classic", RED, false), RED, "you"));
    add(resumed(resumed(duel("you", "ace", RED, false), BLUE, "idle"), BLUE, "ace"));
    ASSERT_CONTAINS(program_run("scores --json").out, "{\"records\":[],\"scores\":[],");
}

TEST(naming_the_same_pilots_again_changes_nothing_and_the_next_round_counts)
{
    Session session = resumed(duel("you", "rookie", RED, false), BLUE, "ace");
    session_again(&session);
    ck_assert(scores_count(&session));
    session_close(&session);
    add(resumed(resumed(duel("you", "classic", RED, true), BLUE, "classic"), RED, "you"));
    ASSERT_CONTAINS(program_run("scores").out, "classic      1    0    0 guard, by hand\n");
}

TEST(scores_of_different_revisions_never_share_a_board)
{
    Session older = sample_scored(900);
    older.revision = 1;
    add(sample_scored(4200));
    add(older);
    add(sample_scored(150));
    const char *text = program_run("scores").out;
    ASSERT_CONTAINS(text, "Asteroids, classic\n 1.      4200  ");
    ASSERT_CONTAINS(text, "\n 2.       150  ");
    ASSERT_CONTAINS(text, "Asteroids, classic (rules 1)\n 1.       900  ");
    ASSERT_CONTAINS(program_run("scores --json").out, "\"score\":900,\"revision\":1,");
}

TEST(a_revision_of_one_rule_set_leaves_the_boards_of_the_others_current)
{
    add(sample_scored(1));
    test_write_file(SCORES_PATH, "spaceballs-scores 2\n"
                                 "score asteroids arcade 30 2026-01-01 2\n"
                                 "score asteroids timed,%20in%20a%20room 20 2026-01-01 2\n"
                                 "score asteroids classic 10 2026-01-01 2\nend\n");
    const char *text = program_run("scores").out;
    ASSERT_CONTAINS(text, "Asteroids, arcade\n");
    ASSERT_CONTAINS(text, "Asteroids, timed, in a room\n");
    ASSERT_CONTAINS(text, "Asteroids, classic (rules 2)\n");
}

static Session lost_voyage(Setup setup)
{
    const Session session = sample_session(&ASTEROIDS_GAME, setup, "you", NULL);
    ((Asteroids *)session.state)->status = STATUS_LOST;
    return session;
}

TEST(each_day_has_a_board_of_voyages_and_only_those_made_last_are_kept)
{
    add(lost_voyage(voyage_of_day(&ASTEROIDS_GAME, 20990101)));
    add(lost_voyage(voyage_of_day(&ASTEROIDS_GAME, 20990101)));
    add(lost_voyage((Setup){.rule_set = RULES_VOYAGE, .difficulty = 2}));
    for (int day = SCORES_MAX_DAY_BOARDS; day > 0; day--)
        ck_assert_int_eq(add(lost_voyage(voyage_of_day(&ASTEROIDS_GAME, 20270100 + day))), 1);
    Scores *scores = load();
    ck_assert_int_eq(scores->score_count, 1 + SCORES_MAX_DAY_BOARDS);
    ck_assert_ptr_null(scores_best(scores, &ASTEROIDS_GAME, "voyage 2099-01-01"));
    ck_assert_ptr_nonnull(scores_best(scores, &ASTEROIDS_GAME, "voyage 2027-01-01"));
    ASSERT_CONTAINS(scores_best(scores, &ASTEROIDS_GAME, "voyage")->detail, ", level 3, sector 1");
    free(scores);
}

TEST(the_command_prints_json)
{
    ASSERT_CONTAINS(program_run("scores --json").out, "{\"records\":[],\"scores\":[],");
    add(sample_scored(70));
    const char *text = program_run("scores --json").out;
    ASSERT_CONTAINS(text, "\"scores\":[{\"game\":\"asteroids\",\"board\":\"classic\",\"date\":\"2");
    ASSERT_CONTAINS(text, "\"score\":70,\"revision\":3,");
}

TEST(a_newer_file_is_named_and_left_alone)
{
    static const char text[] = "spaceballs-scores 99\nend\n";
    Error error;
    int rank;
    add(sample_scored(1));
    test_write_file(SCORES_PATH, text);
    ck_assert(!scores_store(sample_paths(), &(ScoreQueue){0}, &rank, &error));
    ASSERT_CONTAINS(error.message, SCORES_PATH ":");
    ck_assert_str_eq(test_read_file(SCORES_PATH), text);
    ck_assert_int_eq(program_run("scores").status, 1);
}

TEST(a_damaged_file_shows_what_reads_and_takes_new_scores)
{
    static const char text[] = "spaceballs-scores 3\nscore asteroids classic 50 2026-01-02 3 hand\n"
                               "junk\nrecord duel rookie on on 3 0 1 1 hand 1\n"
                               "score asteroids classic 90 2026-01-03";
    add(sample_scored(1));
    test_write_file(SCORES_PATH, text);
    ASSERT_CONTAINS(program_run("scores --json").out, "\"score\":50,");
    ck_assert_str_eq(test_read_file(SCORES_PATH), text);
    ck_assert_int_eq(add(sample_scored(20)), 2);
    ck_assert_str_eq(test_read_file(SCORES_PATH ".damaged-1"), text);
    Scores *scores = load();
    ck_assert(scores->score_count == 2 && scores->records[0].won == 3);
    ck_assert_str_eq(scores->damage.message, "");
    free(scores);
}

TEST(a_queue_that_is_stored_again_after_other_writers_counts_once)
{
    Session session = duel("you", "classic", RED, false);
    ScoreQueue queue = {0};
    Error error;
    int rank;
    for (int games = 1; games <= 3; games++) {
        MUST(score_queue_add(&queue, &session, &error) &&
             scores_store(sample_paths(), &queue, &rank, &error));
        for (int other = 1; other < SCORES_MAX_RECEIPTS; other++)
            add(sample_scored(other));
    }
    Scores *scores = load();
    ck_assert_int_eq(scores->records[0].won, 3);
    free(scores);
    score_queue_clear(&queue);
    session_close(&session);
}

TEST(a_long_name_of_a_board_widens_its_column)
{
    add(sample_scored(1));
    test_write_file(SCORES_PATH, "spaceballs-scores 3\n"
                                 "score bounce é 2 2026-01-02 2 hand\n"
                                 "score bounce gauntlet-challenge-0123abcd 5 2026-01-02 2 hand\n");
    ASSERT_CONTAINS(program_run("scores").out, "Bounce                      best\n"
                                               "é                              2 2026-01-02\n"
                                               "gauntlet-challenge-0123abcd    5 2026-01-02\n");
}
