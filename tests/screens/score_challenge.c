/* Playing a score challenge, and making one from a result. */
#include "store/score_challenge.h"
#include "games/registry.h"
#include "store/code.h"
#include "store/replay.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/test.h"
#include "ui/game/game_screen.h"
#include "ui/game/local_game.h"

#include <stdlib.h>

/* The default throw clears this level, and one at the least power takes nothing. */
#define LEVEL "level hop\nmap\nrestitution 0\nfriction 1\nfuel 0.2 0.17\n"
#define CLASSIC "game asteroids\nrules classic\nseed 3\n"

static ScreenStack *stack;
static Session *session;

static void open_stack(int width, int height)
{
    stack = console_open(width, height);
    stack->app.paths = *sample_paths();
}

static void find_session(void)
{
    session = ((GameScreen *)stack->screens[stack->depth - 1].self)->live->session;
}

static void open_challenge(int width, int height, const char *text)
{
    Error error;
    open_stack(width, height);
    MUST(stack_push(
        stack, score_challenge_screen(&stack->app, (Source){"c", text, strlen(text)}, &error)));
    stack_advance(stack, stack->app.now);
    find_session();
}

static void finish(void)
{
    for (int seconds = 0; seconds < 300 && !session_over(session); seconds++)
        console_wait(stack, 1);
    ck_assert(session_over(session));
    console_wait(stack, 1);
    console_await_jobs(stack);
}

static const char *challenge_from_key(void)
{
    static char text[ERROR_SIZE];
    Document document = {0};
    Error error;
    console_keys(stack, "e");
    MUST(code_read(&document, buffer_text(&stack->app.clipboard), &error));
    ck_assert(document.kind == DOCUMENT_CHALLENGE && document.text.size < sizeof text);
    memcpy(text, document.text.data, document.text.size + 1);
    document_free(&document);
    console_keys(stack, "enter");
    return text;
}

TEST(the_result_says_whether_the_score_was_beaten_matched_or_missed)
{
    open_challenge(80, 24, "game bounce\nscore 3\nby Ann\n" LEVEL);
    ASSERT_CONTAINS(console_text(stack), "A challenge from Ann: beat 3 throws.");
    console_keys(stack, "n space");
    console_wait(stack, 10);
    console_snapshot(stack, "challenge-beaten");
    ASSERT_CONTAINS(challenge_from_key(), "level hop\nscore 1\nmap\n");
    console_close(stack);

    open_challenge(40, 14, "game bounce\nscore 1\n" LEVEL);
    ASSERT_CONTAINS(stack->app.notice, "Your best is 1.");
    console_keys(stack, "space");
    finish();
    ASSERT_CONTAINS(console_text(stack), "★ challenge matched ★");
    ASSERT_CONTAINS(console_text(stack), "match 1");
    console_keys(stack, "r");
    for (int i = 0; i < 24; i++)
        console_keys(stack, "down");
    console_keys(stack, "space");
    console_wait(stack, 3);
    for (int i = 0; i < 24; i++)
        console_keys(stack, "up");
    console_keys(stack, "space");
    console_wait(stack, 10);
    console_snapshot(stack, "challenge-missed-40x14");
    console_close(stack);
}

TEST(every_round_has_the_same_seed_and_enters_only_the_challenges_board)
{
    open_challenge(80, 24, CLASSIC "score 500\n");
    const uint64_t start = session_hash(session);
    for (int round = 0; round < 2; round++) {
        console_wait(stack, 3);
        ASSERT_CONTAINS(console_text(stack), "beat 500");
        console_keys(stack, "r");
        ck_assert_uint_ne(session_hash(session), start);
        console_keys(stack, "p r");
        ck_assert_uint_eq(session_hash(session), start);
        finish();
        ASSERT_CONTAINS(console_text(stack), "challenge missed by 500 points");
        console_keys(stack, round == 0 ? "enter" : "r");
        ck_assert_uint_eq(session_hash(session), start);
    }
    Scores *scores = result_store_scores(&stack->app.results);
    ck_assert_int_eq(scores->score_count, 2);
    for (int i = 0; i < scores->score_count; i++)
        ck_assert_str_eq(scores->scores[i].board, session->to_beat.board);
    free(scores);
    console_close(stack);
    ck_assert(replay_is_valid(sample_newest(&FOLDER_REPLAYS)));
}

TEST(a_voyage_that_a_friend_chose_opens_nothing)
{
    open_challenge(80, 24, test_read_file(FIXTURES "v1.challenge"));
    console_keys(stack, "enter");
    console_wait(stack, 8);
    ck_assert_int_gt(session->tick, 100);
    ck_assert_int_eq(stack->app.results.progress.find_count, 0);
    console_close(stack);
}

TEST(the_key_makes_a_challenge_of_that_very_round)
{
    open_stack(80, 24);
    console_play(stack, registry_find("asteroids"), (Setup){.rule_set = 1, .seed = 2}, "you", NULL);
    find_session();
    console_await(stack, "e: challenge a friend", 300);
    console_keys(stack, "e");
    ck_assert_int_eq(stack->depth, 1);
    finish();
    ASSERT_CONTAINS(challenge_from_key(), "seed 2\nscore ");
    console_keys(stack, "enter");
    finish();
    const char *text = challenge_from_key();
    ASSERT_CONTAINS(text, "seed 3\nscore ");
    ck_assert_ptr_null(strstr(text, "by "));
    session->reseated = true;
    ck_assert_ptr_null(strstr(console_text(stack), "challenge"));
    console_close(stack);
}

TEST(a_tie_is_not_enough_where_a_better_score_is_possible)
{
    open_challenge(80, 24, CLASSIC "score 0\n");
    finish();
    ASSERT_CONTAINS(console_text(stack), "challenge tied");
    ck_assert(!score_challenge_is_met(registry_find("bounce"), 2, 2));
    console_close(stack);
}

TEST(a_challenge_on_a_built_in_level_is_not_headed_as_a_custom_level)
{
    open_challenge(80, 24, "game bounce\nlevel lob\nscore 2\n");
    ASSERT_CONTAINS(console_text(stack), "CHALLENGE");
    ck_assert_ptr_null(strstr(console_text(stack), "CUSTOM"));
    console_close(stack);
}
