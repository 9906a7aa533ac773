#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_same_output(const char *first, const char *second)
{
    const Run run = program_run(first);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_ne(run.out, "");
    char *expected = strdup(run.out);
    ck_assert_msg(strcmp(program_run(second).out, expected) == 0, "%s differs", second);
    free(expected);
}

TEST(json_is_one_line_a_game_and_nothing_else)
{
    const Run run = program_run("match idle idle --seed 7 --games 3 --json");
    const char *line = run.out;
    for (int seed = 7; seed < 10; seed++) {
        char start[80];
        snprintf(start, sizeof start,
                 "{\"seed\":%d,\"ticks\":6000,\"winner\":null,\"reason\":\"time\",", seed);
        ck_assert_ptr_eq(strstr(line, start), line);
        line += strcspn(line, "\n");
        ck_assert_mem_eq(line - 2, "}}\n", 3);
        line++;
    }
    ck_assert_str_eq(line, "");
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.status, 0);
}

TEST(the_number_of_jobs_changes_no_output)
{
    assert_same_output("match classic rookie --seed 1 --games 12 --json",
                       "match classic rookie --seed 1 --games 12 --json --jobs 5");
    assert_same_output("match classic rookie --seed 1 --games 12",
                       "match classic rookie --seed 1 --games 12 --jobs 3");
}

TEST(a_printed_arena_plays_like_its_seed)
{
    ck_assert_int_eq(program_run("arena --seed 5 >five.arena").status, 0);
    assert_same_output("match classic rookie --json --seed 5",
                       "match classic rookie --json --seed 5 --arena five.arena");
}

TEST(a_forfeit_is_a_result_and_says_how_to_watch_it)
{
    const Run run = program_run("match 'exec:echo ready; echo nonsense; cat' idle --seed 3");
    ck_assert_int_eq(run.status, 0);
    ASSERT_CONTAINS(run.err, "seed 3, tick 1: forfeit");
    ASSERT_CONTAINS(run.out, "cat' --blue idle --seed 3");
}

TEST(a_reader_that_leaves_ends_the_match_quietly)
{
    const Run run =
        program_shell("\"$SPACEBALLS\" match idle idle --games 99999999 --json | head -n 1");
    ASSERT_CONTAINS(run.out, "\"seed\"");
    ck_assert_str_eq(run.err, "");
}
