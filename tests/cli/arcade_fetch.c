/* What a visitor with a command and no terminal gets. system/arcade.c has the same through sshd. */
#include "arcade/sample.h"
#include "os/folder.h"
#include "support/program.h"
#include "text/utf8.h"

#include <stdlib.h>

/* Runs the arcade as sshd would for that player's key, or for a visitor with no key. */
static Run fetch(const char *name, const char *command)
{
    char line[ERROR_SIZE];
    utf8_format(line, sizeof line, name ? "publickey key %s" : "keyboard-interactive/pam", name);
    test_write_file("auth", line);
    setenv("SSH_USER_AUTH", "auth", true);
    setenv("SSH_ORIGINAL_COMMAND", command, true);
    return program_run("arcade . --guests");
}

static const char *fetched(const char *name, const char *command)
{
    const Run run = fetch(name, command);
    REQUIRE(run.status == 0 && !run.err[0], "%s: %s", command, run.err);
    return run.out;
}

static void assert_refused(const char *name, const char *command, const char *reason)
{
    const Run run = fetch(name, command);
    ASSERT_CONTAINS(run.err, reason);
    REQUIRE(run.status == 1 && !run.out[0], "`%s` printed %s", command, run.out);
}

/* Ann has a recent game of 3 throws and an entry of 1. Bob has an entry of 2. */
static void open_arcade(void)
{
    Error error;
    sample_arcade();
    sample_enter(sample_player("ann"), 1);
    sample_enter(sample_player("bob"), 2);
    MUST(folder_make("players/1/replays", &error));
    test_write_file("players/1/replays/bounce-1.replay", sample_bounce(3).text);
}

TEST(a_player_lists_and_fetches_their_own_replays_and_nobody_elses)
{
    open_arcade();
    const char *list = fetched("ann", "replays");
    ASSERT_CONTAINS(list, "Recent games\n   1  bounce lob                      3 throws");
    ASSERT_CONTAINS(list, "on the boards\n   2  Bounce lob                      1st, 1 throw");
    ck_assert(!strstr(list, "players/") && !strstr(list, "2 throws"));
    ck_assert(strcmp(fetched("ann", "replay latest"), sample_bounce(3).text) == 0);
    ck_assert(strcmp(fetched("ann", " Replay  2.replay"), sample_bounce(1).text) == 0);
    ck_assert(strcmp(fetched("bob", "replay 1"), sample_bounce(2).text) == 0);
    assert_refused("bob", "replay 2", "you have 1 replay here");
    sample_player("cy");
    ck_assert_str_eq(fetched("cy", "replays"), "You have no replays yet.\n");
}

TEST(a_film_keeps_to_the_operators_length)
{
    open_arcade();
    ASSERT_CONTAINS(fetched("ann", "replay 2.svg 0 1"), "</svg>");
    assert_refused("ann", "replay 1.svg 500", "replay 1: nothing to export");
    test_write_file(LIMITS_FILE, "film-seconds 2\n");
    assert_refused("ann", "replay 1 cast", "as in `replay 1.cast 0 2`");
    assert_refused("ann", "replay 1.svg 1 4", "draws at most 2");
    ASSERT_CONTAINS(fetched("ann", "replay latest.cast 1 3"), "\"version\"");
    test_write_file(LIMITS_FILE, "film-seconds 0\n");
    assert_refused("ann", "replay 1.svg 0 1", "draws no films");
}

TEST(any_other_command_is_refused_with_what_is_possible)
{
    static const char *const commands[] = {
        "",
        "players",
        "internal-sftp",
        "scp -f arcade.db",
        "replay",
        "replays 1",
        "replays.",
        "replay 0",
        "replay -1",
        "replay 99999999999999999999",
        "replay ../2/replays/x",
        "replay 1; touch ran",
        "replay 1\ntouch ran",
        "replay $(touch ran)",
        "replay 1.png",
        "replay 1.",
        "replay 1.svg 5 2",
        "replay 1.svg 1.5",
        "replay 1 svg 1.5",
        "replay 1 0 5",
        "replay 1.replay 0 5",
        "replay 1.svg 0 1 2",
        "replay.1 svg",
    };
    open_arcade();
    for (int i = 0; i < COUNT_OF(commands); i++)
        assert_refused("ann", commands[i], "must be `replays`, or `replay NUMBER");
    ck_assert(!file_exists("ran"));
}

TEST(strangers_and_banned_players_get_nothing_and_no_account_is_made)
{
    open_arcade();
    assert_refused(NULL, "replays", "you have no account here");
    assert_refused("new", "replay 1", "you have no account here");
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM players"), 2);
    sample_succeed("arcade . ban ann");
    assert_refused("ann", "replay 1", "banned");
    sample_succeed("arcade . ban 203.0.113.7");
    sample_come_from("203.0.113.7");
    assert_refused("bob", "replay 1", "your address is banned");
}

TEST(a_fetch_takes_a_place_and_leaves_the_players_game_alone)
{
    open_arcade();
    ScreenStack *stack = sample_visit("ann");
    visit_set_stalled(&stack->app.arcade->visit, true);
    fetched("ann", "replays"); /* a visit would have ended this process, as a dead line's */
    visit_set_stalled(&stack->app.arcade->visit, false);
    test_write_file(LIMITS_FILE, "sessions-per-key 1\n");
    assert_refused("ann", "replays", "your key has 1 session");
    test_write_file(LIMITS_FILE, "visitors 1\n");
    assert_refused("bob", "replays", "the arcade is full");
    console_close(stack);
}
