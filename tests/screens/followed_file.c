/* A level, an arena or a mission that is changed while it is being played. */
#include "games/registry.h"
#include "play/attempt.h"
#include "store/replay.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/test.h"
#include "ui/game/game_screen.h"
#include "ui/game/local_game.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define PATH "./my.map"
#define MISSION "game bounce\ngoal fuel at least 1\nstar mines none\nstar bounces none\n"

static ScreenStack *stack;
static const Session *session;

static void follow(Screen screen)
{
    ck_assert(stack_push(stack, local_game_follow_file(screen, PATH)));
    stack_advance(stack, stack->app.now);
    session = ((GameScreen *)screen.self)->live->session;
}

static Source open_file(const char *text, Venue venue)
{
    test_write_file(PATH, text);
    stack = console_open(80, 24);
    stack->app.paths = *sample_paths();
    stack->app.venue = venue;
    return (Source){PATH, text, strlen(text)};
}

static void play_map(const char *game, const char *text, Venue venue)
{
    const Source map = open_file(text, venue);
    Session started =
        sample_session(registry_find(game), (Setup){.map = &map, .first_to = 2}, "you", "idle");
    Error error;
    follow(local_game_screen(&stack->app, &started, (AutosaveOptions){"all.replay"}, &error));
}

static uint64_t hash_at_start(const char *game, const char *text)
{
    const Source map = {PATH, text, strlen(text)};
    Session fresh =
        sample_session(registry_find(game), (Setup){.map = &map, .first_to = 2}, "you", "idle");
    const uint64_t hash = session_hash(&fresh);
    session_close(&fresh);
    return hash;
}

TEST(a_restart_plays_the_new_level_and_its_score_goes_to_the_new_board)
{
    static const char easy[] = "fuel 0.2 0.17\n";
    play_map("bounce", "fuel 0.9 0.9\n", VENUE_HOME);
    const Outcome old = session_outcome(session);
    console_keys(stack, "space");
    console_wait(stack, 0.5);
    test_write_file(PATH, easy);
    console_keys(stack, "x");
    ASSERT_CONTAINS(stack->app.notice, "Read my.map again");
    ck_assert_uint_eq(session_hash(session), hash_at_start("bounce", easy));
    console_keys(stack, "space");
    console_await(stack, "CLEARED", 2);
    console_wait(stack, 1);
    console_await_jobs(stack);
    Scores *scores = result_store_scores(&stack->app.results);
    ck_assert(scores->score_count == 1 && scores->scores[0].value == 1);
    ck_assert_str_eq(scores->scores[0].board, session_outcome(session).board);
    ck_assert_str_ne(scores->scores[0].board, old.board);
    free(scores);
    test_write_file(PATH, "fuel 0.3 0.3\n");
    console_keys(stack, "enter");
    ck_assert_uint_eq(session_hash(session), hash_at_start("bounce", "fuel 0.3 0.3\n"));
    console_close(stack);
    ck_assert(replay_is_valid("all.replay") && replay_is_valid(sample_newest(&FOLDER_REPLAYS)));
}

static void check_restart_keeps(uint64_t hash, const char *notice)
{
    stack->app.notice[0] = '\0';
    console_keys(stack, "space");
    console_wait(stack, 0.2);
    console_keys(stack, "r");
    console_wait(stack, 0.1);
    ck_assert_uint_eq(session_hash(session), hash);
    ASSERT_CONTAINS(stack->app.notice, notice);
    ck_assert(notice[0] || !stack->app.notice[0]);
}

TEST(a_file_that_does_not_read_leaves_the_old_level)
{
    play_map("bounce", "fuel 0.9 0.9\n", VENUE_HOME);
    const uint64_t hash = session_hash(session);
    check_restart_keeps(hash, "");
    test_write_file(PATH, "fuel 0.9 0.9\nmine 2 2\n");
    check_restart_keeps(hash, "my.map:2: ");
    ck_assert_int_eq(remove(PATH), 0);
    check_restart_keeps(hash, "my.map is empty or gone");
    ck_assert_int_eq(mkfifo(PATH, 0600), 0);
    check_restart_keeps(hash, "my.map is empty or gone");
    console_close(stack);
}

TEST(no_file_is_read_away_from_home)
{
    play_map("bounce", "fuel 0.9 0.9\n", VENUE_KIOSK);
    test_write_file(PATH, "fuel 0.5 0.5\n");
    check_restart_keeps(session_hash(session), "");
    console_close(stack);
}

TEST(the_next_round_of_a_duel_starts_a_new_series_in_the_new_arena)
{
    static const char changed[] = "fuel 0.5 0.8\nmine 0.5 0.2\n";
    play_map("duel", "fuel 0.5 0.5\n", VENUE_HOME);
    console_keys(stack, "g left");
    test_write_file(PATH, changed);
    console_await(stack, "next round", 70);
    console_wait(stack, 5);
    console_keys(stack, "enter");
    ck_assert_uint_eq(session_hash(session), hash_at_start("duel", changed));
    console_wait(stack, 3);
    console_close(stack);
    ck_assert(replay_is_valid("all.replay"));
}

TEST(a_mission_is_tried_again_from_its_new_text)
{
    const Source file = open_file(MISSION "title Old\nmap\nfuel 0.9 0.9\n", VENUE_HOME);
    Error error;
    follow(mission_file_screen(&stack->app, file, &error));
    test_write_file(PATH, MISSION "title New\nmap\nfuel 9 9\n");
    console_keys(stack, "space r");
    ASSERT_CONTAINS(stack->app.notice, "my.map:7: ");
    ck_assert_str_eq(session->attempt->mission->title, "Old");
    test_write_file(PATH, MISSION "title New\nmap\nfuel 0.2 0.17\n");
    console_keys(stack, "space r");
    ck_assert_str_eq(session->attempt->mission->title, "New");
    console_keys(stack, "space");
    console_await(stack, "DONE", 2);
    console_close(stack);
    ck_assert(replay_is_valid(sample_newest(&FOLDER_REPLAYS)));
}
