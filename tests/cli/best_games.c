/* The best games on the disk: which replays are kept, found again, published and deleted. */
#include "os/file.h"
#include "support/entrants.h"
#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/* Built-in pilots' games are recorded only once chosen, and programs' games as they are played. */
#define BUILT_IN "tournament classic rookie idle --seed 1 "
#define PROGRAMS "tournament 'ann=exec:sh pilot' idle --seed 1 --jobs 1 "

static Run succeed(const char *arguments)
{
    const Run run = program_run(arguments);
    REQUIRE(run.status == 0, "%s: %s", arguments, run.err);
    return run;
}

static void assert_shell(const char *command, const char *expected)
{
    ck_assert_str_eq(program_shell(command).out, expected);
}

static char *best_of(const char *arguments)
{
    const char *out = succeed(arguments).out;
    const char *best = strstr(out, "The best games:");
    REQUIRE(best, "%s names no best games", arguments);
    return strndup(best, (size_t)(strstr(best, "Watch them:") - best));
}

static void assert_best(const char *arguments, const char *expected)
{
    char *found = best_of(arguments);
    ck_assert_str_eq(found, expected);
    free(found);
}

TEST(a_plain_run_records_nothing)
{
    test_write_file("pilot", ENTRANT_DIVER);
    ck_assert_ptr_null(strstr(succeed(PROGRAMS "--games 1").out, "best"));
    assert_shell("find . -name '*replay' -o -name '*best'", "");
}

TEST(a_few_replays_are_kept_and_travel_with_the_results_file)
{
    char *best = best_of(BUILT_IN "--games 15 --results r");
    ASSERT_CONTAINS(best, "The closest game");
    ASSERT_CONTAINS(best, "Number 3 in the table beat number 1.");
    ASSERT_CONTAINS(best, "Number 1 in the table met number 2.");
    entrants_shell("[ $(ls -A r.best | wc -l) -le 12 ] && \"$SPACEBALLS\" check r.best/* && "
                   "mkdir 'my parts' && mv r 'my parts/a' && mv r.best 'my parts/a.best'");
    assert_best("standings 'my parts'/*", best);
    ASSERT_CONTAINS(succeed("standings 'my parts'/*").out, "  spaceballs replay 'my parts/a'\n");
    const Run run = succeed("standings 'my parts'/a.best/ 'my parts'/a --json");
    ASSERT_CONTAINS(run.out, "{\"kind\":\"final\",");
    ASSERT_CONTAINS(run.out, "\"file\":\"my parts/a.best/seed-");
    ASSERT_CONTAINS(run.out, "\"watch\":\"spaceballs replay 'my parts/a'\"}");
    ASSERT_CONTAINS(program_run("standings 'my parts'/a.best").err, "expected the results file");
    free(best);
}

TEST(the_best_are_the_same_from_one_run_from_parts_and_from_every_replay)
{
    char *best = best_of(BUILT_IN "--games 4 --results whole");
    succeed(BUILT_IN "--games 2 --results a");
    succeed(BUILT_IN "--games 2 --results b --seed 3");
    assert_best("standings b a", best);
    assert_best(BUILT_IN "--games 4 --results a", best);
    assert_best(BUILT_IN "--games 4 --record-dir all", best);
    assert_shell("ls all | wc -l", "24\n");
    free(best);
}

TEST(a_resumed_run_keeps_the_earlier_best_and_cleans_up_only_after_itself)
{
    /* The third game kills the tournament, while that game's replay is a draft. */
    test_write_file("pilot",
                    "mkdir 1 || mkdir 2 || ! mkdir 3 || kill -KILL $(cat pid)\n" ENTRANT_DIVER);
    entrants_shell("mkdir r.best; cd r.best; touch notes seed-1-0123456789abcdef.replay");
    program_shell("sh -c 'echo $$ >pid; exec \"$SPACEBALLS\" tournament \"ann=exec:sh pilot\" idle "
                  "--seed 1 --jobs 1 --games 3 --results r'");
    assert_shell("ls r.best | wc -l; ls -A r.best | wc -l", "4\n5\n");
    ASSERT_CONTAINS(succeed("standings r").out, "The final, at seed 1");
    ASSERT_CONTAINS(succeed(PROGRAMS "--results r").out, "The final, at seed 1");
    assert_shell("ls -A r.best | wc -l; cd r.best; ls notes *-0123456789abcdef.replay",
                 "3\nnotes\nseed-1-0123456789abcdef.replay\n");
}

TEST(a_withdrawn_entrant_comes_back_with_its_best_games)
{
    test_write_file("pilot", ENTRANT_DIVER);
    char *best = best_of(PROGRAMS "--games 1 --results r");
    succeed("tournament rookie idle --results r");
    assert_best(PROGRAMS "--results r", best);
    free(best);
}

TEST(a_path_in_a_results_file_publishes_only_that_game_and_deletes_nothing)
{
    /* Both games end alike, in the same tick. */
    test_write_file("pilot", ENTRANT_DIVER);
    succeed(PROGRAMS "--games 1 --record-dir games --results r");
    succeed("tournament 'bob=exec:sh pilot' idle --seed 1 --games 1 --record-dir other");
    entrants_shell(
        "rm -r r.best; echo private >secret; mkdir moved; cp -R r games moved; "
        "sed 's|^replay games|replay other|' r >swapped; "
        "sed 's|^replay .*|replay secret|' r >leaks; "
        "sed 's|^replay .*|replay other/seed-1-1v2.replay|; /^game/s/ wall / mine /; "
        "s/^scores .*/scores 3 3/' r >forged; rm -r games; find . -type f | sort >before");
    ASSERT_CONTAINS(succeed("standings moved/r --json").out, "\"file\":\"moved/games/seed-1-");
    ck_assert_ptr_null(strstr(succeed("standings swapped --report site").out, "best games"));
    ck_assert_ptr_null(strstr(succeed("standings leaks --report site").out, "best games"));
    ck_assert_ptr_null(strstr(succeed("standings forged --report site").out, "best games"));
    ck_assert_ptr_null(strstr(succeed(PROGRAMS "--results leaks").out, "best games"));
    assert_shell(
        "ls site | grep replay; grep -rl private site; xargs ls <before | cmp - before 2>&1", "");
}

TEST(without_a_results_file_the_best_games_are_only_in_the_report)
{
    test_write_file("pilot", ENTRANT_DIVER);
    const Run run = succeed(PROGRAMS "--games 2 --report site --json");
    ASSERT_CONTAINS(run.out,
                    "\"file\":\"site/final.replay\"}],\"watch\":\"spaceballs replay site\"");
    ASSERT_CONTAINS(run.err, "the report is site/index.html");
    assert_shell("find . -name '*replay' -o -name '.spaceballs*'", "./site/final.replay\n");
}

TEST(a_melee_with_a_broken_entrant_has_a_final_that_lists_it_as_a_forfeit)
{
    succeed(
        "tournament --game melee a=idle b=idle 'quits=exec:echo ready' --games 1 --report site");
    ASSERT_CONTAINS(test_read_file("site/index.html"),
                    "no. 3 overall</small> <span>forfeit</span></li>\n</ol>");
    ck_assert_ptr_null(strstr(test_read_file("site/index.html"), "easy"));
}

TEST(a_report_that_cannot_be_written_is_refused_before_any_game)
{
    test_write_file("pilot", "touch played");
    test_write_file("site", "a file");
    ck_assert_int_eq(program_run(PROGRAMS "--games 1 --report site/new").status, 1);
    ck_assert(!file_exists("played"));
}

TEST(the_report_of_an_interrupted_run_says_so)
{
    test_write_file("pilot", "mkdir 1 || mkdir 2 || kill $(cat pid)\n" ENTRANT_DIVER);
    const Run run =
        program_shell("sh -c 'echo $$ >pid; exec \"$SPACEBALLS\" tournament \"ann=exec:sh pilot\" "
                      "idle classic --seed 1 --jobs 1 --games 9 --report site'");
    ASSERT_CONTAINS(run.err, "interrupted after");
    entrants_shell("grep -qi incomplete site/index.html && [ -s site/final.replay ]");
    ASSERT_CONTAINS(succeed("standings").out, "The final");
}

TEST(a_killed_run_leaves_nothing_in_its_report_and_its_best_games_are_found_again)
{
    test_write_file("pilot", "mkdir 1 || mkdir 2 || kill -KILL $(cat pid)\n" ENTRANT_DIVER);
    program_shell("sh -c 'echo $$ >pid; exec \"$SPACEBALLS\" "
                  "tournament \"exec:sh pilot\" idle "
                  "--seed 1 --jobs 1 --games 2 --report site'");
    assert_shell("ls -A site", "");
    ASSERT_CONTAINS(succeed("standings --report site").out, "The final, at seed 1");
}

TEST(a_contest_goes_on_if_its_best_games_have_no_folder)
{
    test_write_file("r.best", "mine");
    ASSERT_CONTAINS(succeed(BUILT_IN "--games 1 --results r").err, "the best games may be missing");
    ck_assert_str_eq(test_read_file("r.best"), "mine");
}

TEST(csv_is_alone_on_standard_output)
{
    char *csv = strdup(succeed(BUILT_IN "--games 1 --csv --results r --report site").out);
    ck_assert_str_eq(csv, test_read_file("site/standings.csv"));
    ck_assert_str_eq(succeed("standings r --csv").out, csv);
    ASSERT_CONTAINS(program_shell("sed '$d' r >cut; \"$SPACEBALLS\" standings cut --csv").err,
                    "incomplete: 5 of 6 games");
    ck_assert_int_eq(program_run("standings r --csv --json").status, 2);
    ck_assert_int_eq(program_run(BUILT_IN "--csv --json --results new").status, 2);
    ck_assert(!file_exists("new"));
    free(csv);
}
