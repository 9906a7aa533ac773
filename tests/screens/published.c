/* Published levels as a visitor sees them, and games that must stay off the boards. */
#include "ui/arcade/published.h"
#include "arcade/sample.h"
#include "games/bounce/bounce.h"
#include "text/utf8.h"
#include "ui/game/local_game.h"
#include "ui/screens/sharing.h"

static void enter_screen(ScreenStack *stack, Screen screen, const Error *error)
{
    REQUIRE(stack_push(stack, screen), "%s", error->message);
    stack_advance(stack, stack->app.now);
}

static void offer(ScreenStack *stack, const char *name, const char *text)
{
    Document level = {DOCUMENT_LEVEL};
    utf8_format(level.name, sizeof level.name, "%s", name);
    buffer_put(&level.text, text);
    enter_screen(stack, published_offer(&stack->app, &level).screen, &(Error){"no screen"});
    document_free(&level);
}

static ScreenStack *publish_arc(void)
{
    sample_arcade();
    sample_player("ann");
    sample_player("bob");
    ScreenStack *stack = sample_visit("ann");
    offer(stack, "arc", sample_level(0));
    ASSERT_CONTAINS(console_text(stack), "Publish arc, with par 2?");
    console_choose(stack, "Publish it");
    ASSERT_CONTAINS(console_text(stack), "Published, as arc.");
    return stack;
}

static void throw_through_the_fuel(ScreenStack *stack)
{
    sample_aim(stack);
    console_keys(stack, "space");
    console_wait(stack, 3);
    console_await_jobs(stack);
}

TEST(a_published_level_is_found_played_raced_and_withdrawn)
{
    ScreenStack *maker = publish_arc();
    ScreenStack *stack = sample_visit("bob");
    console_select(stack, "Published levels");
    ASSERT_CONTAINS(console_text(stack), "1 level");
    console_keys(stack, "enter enter");
    ck_assert(!strstr(console_text(stack), "Withdraw"));
    console_choose(stack, "Play");
    console_keys(stack, "space");
    console_wait(stack, 0.2);
    console_keys(stack, "r"); /* a level that is started again counts too */
    console_wait(stack, 0.2);
    throw_through_the_fuel(stack);
    sample_await(stack, "1st on the board");
    console_keys(stack, "m m");
    console_snapshot(stack, "arcade-levels");
    console_close(stack);

    console_keys(maker, "m");
    console_choose(maker, "Published levels");
    console_keys(maker, "enter");
    console_choose(maker, "Board");
    console_choose(maker, "race this ghost");
    throw_through_the_fuel(maker);
    sample_await(maker, "on the board ★");
    ck_assert_int_eq(sample_assert_sound(), 2);
    console_keys(maker, "m m");
    console_choose(maker, "Withdraw");
    console_choose(maker, "Withdraw it");
    console_wait(maker, 0.1);
    ASSERT_CONTAINS(console_text(maker), "No level is here yet");
    ck_assert_int_eq(sample_assert_sound(), 0);
    console_close(maker);
}

TEST(a_refusal_says_why_and_a_guest_cannot_publish)
{
    ScreenStack *stack = publish_arc();
    offer(stack, "again", sample_level(0));
    console_choose(stack, "Publish it");
    ASSERT_CONTAINS(console_text(stack), "It plays the same as arc");
    console_close(stack);
    stack = sample_visit(NULL);
    offer(stack, "guest's", sample_level(1));
    ASSERT_CONTAINS(console_text(stack), "You are a guest");
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM levels"), 1);
    console_close(stack);
}

TEST(the_list_has_pages_and_can_put_the_most_played_first)
{
    ScreenStack *stack = publish_arc();
    console_choose(stack, "Play");
    throw_through_the_fuel(stack);
    console_keys(stack, "m m");
    sample_sql(
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION SELECT i + 1 FROM n WHERE i < 60)"
        " INSERT INTO levels SELECT i, 2, 'copy ' || i, par, at, i, i, i, text FROM n, levels");
    console_choose(stack, "Published levels");
    ck_assert(console_is_selected(console_text(stack), "copy 60"));
    console_keys(stack, "end enter end");
    ck_assert(console_is_selected(console_text(stack), "arc"));
    console_keys(stack, "right");
    ck_assert(console_is_selected(console_text(stack), "arc"));
    ASSERT_CONTAINS(console_text(stack), "copy 60");
    console_keys(stack, "right");
    ck_assert(!strstr(console_text(stack), "copy"));
    console_close(stack);
}

TEST(a_players_own_level_enters_no_board_even_under_a_published_name)
{
    ScreenStack *stack = publish_arc();
    const Source own = {"arc.level", sample_level(0), strlen(sample_level(0))};
    console_play(stack, &BOUNCE_GAME, (Setup){.map = &own}, "you", NULL);
    throw_through_the_fuel(stack);
    ASSERT_CONTAINS(console_text(stack), "play again");
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM boards"), 0);
    console_close(stack);
}

TEST(no_round_that_follows_from_a_received_save_is_ranked)
{
    Error error;
    sample_arcade();
    sample_player("ann");
    ScreenStack *stack = sample_visit("ann");
    Session session = sample_scored(100);
    session.reseated = true;
    enter_screen(
        stack, local_game_screen(&stack->app, &session, (AutosaveOptions){.resumed = true}, &error),
        &error);
    console_wait(stack, 3);
    console_keys(stack, "enter");
    console_wait(stack, 3);
    console_keys(stack, "enter");
    console_wait(stack, 1);
    ck_assert(!stack->app.arcade->submission.recorder.active);
    ck_assert_pstr_eq(stack->app.arcade->unranked_because, "it follows a save that was not ranked");
    console_close(stack);
}

TEST(a_challenge_on_a_built_in_level_enters_no_board_even_when_it_is_resumed)
{
    static const char text[] = "game bounce\nlevel lob\nscore 3\n";
    Error error;
    sample_arcade();
    sample_player("ann");
    ScreenStack *stack = sample_visit("ann");
    enter_screen(stack,
                 score_challenge_screen(&stack->app, (Source){"c", text, strlen(text)}, &error),
                 &error);
    throw_through_the_fuel(stack);
    ASSERT_CONTAINS(console_text(stack), "challenge beaten by 2");
    console_keys(stack, "r space");
    console_wait(stack, 0.1);
    console_keys(stack, "m");
    console_choose(stack, "Continue");
    console_keys(stack, "r");
    console_wait(stack, 0.1);
    throw_through_the_fuel(stack);
    ASSERT_CONTAINS(console_text(stack), "challenge beaten by 2");
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM boards"), 0);
    console_close(stack);
}

TEST(a_shared_voyage_finds_nothing_and_says_why_it_is_not_ranked)
{
    const char *text = test_read_file(FIXTURES "v7-voyage-900.save");
    Document save;
    Error error;
    MUST(document_of_source(&save, DOCUMENT_SAVE, (Source){"s", text, strlen(text)}, &error));
    sample_arcade();
    sample_player("ann");
    ScreenStack *stack = sample_visit("ann");
    enter_screen(stack, document_receive_screen(&stack->app, &save, &error), &error);
    ASSERT_CONTAINS(stack->app.notice, "shared save");
    console_keys(stack, "enter");
    console_wait(stack, 4);
    console_await_jobs(stack);
    ck_assert_ptr_null(strstr(console_text(stack), "PAUSED"));
    ck_assert_int_eq(stack->app.results.progress.find_count, 0);
    document_free(&save);
    console_close(stack);
}
