/* Results files: resuming a tournament from one, and merging several. */
#include "os/file.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define FIELD "tournament classic rookie 'quits=exec:echo ready' "

static char *output_of(const char *arguments)
{
    const Run run = program_run(arguments);
    REQUIRE(run.status == 0 && run.out[0], "%s: %s", arguments, run.err);
    return strdup(run.out);
}

static void assert_prints(const char *arguments, const char *expected)
{
    char *found = output_of(arguments);
    ck_assert_str_eq(found, expected);
    free(found);
}

static void assert_refused(const char *arguments, const char *why)
{
    const Run run = program_run(arguments);
    ASSERT_CONTAINS(run.err, why);
    ck_assert_int_eq(run.status, 1);
}

TEST(a_file_that_is_cut_anywhere_resumes_to_the_same_end)
{
    char *expected = output_of(FIELD "--seed 3 --games 2 --results whole --json");
    char *whole = strdup(test_read_file("whole"));
    const size_t terms = (size_t)(strstr(whole, "game ") - whole);
    for (size_t size = terms; size <= strlen(whole); size += size + 60 > strlen(whole) ? 7 : 41) {
        char *cut = strndup(whole, size);
        test_write_file("cut", cut);
        assert_prints(FIELD "--results cut --json", expected);
        ck_assert_str_eq(test_read_file("cut"), whole);
        free(cut);
    }
    free(whole);
    free(expected);
}

TEST(a_killed_tournament_has_kept_its_games)
{
    char *expected = output_of("tournament idle 'slow=exec:echo ready' --seed 1 --games 3");
    test_write_file("pilot", "echo ready; mkdir 1 || mkdir 2 || mkdir 3 || ! mkdir 4 || "
                             "kill -KILL $(cat pid)\n");
    const char *command = "sh -c 'echo $$ >pid; exec \"$SPACEBALLS\" tournament idle "
                          "\"slow=exec:sh pilot 2>&-\" --seed 1 --games 3 --jobs 1 --results r'";
    ck_assert_int_ne(program_shell(command).status, 0);
    ASSERT_CONTAINS(program_run("standings r").out, "3 of 6 games");
    ck_assert_str_eq(program_shell(command).out, expected);
    free(expected);
}

TEST(a_finished_tournament_plays_nothing_again_and_can_be_given_more_seeds)
{
    char *expected = output_of(FIELD "--seed 3 --games 3");
    free(output_of(FIELD "--seed 3 --games 1 --results r"));
    assert_prints(FIELD "--games 3 --results r --log-dir logs", expected);
    ck_assert_str_eq(program_shell("ls logs | cut -d - -f 2 | uniq; rm logs/*").out, "4\n5\n");
    assert_prints(FIELD "--results r --log-dir logs", expected);
    ck_assert_str_eq(program_shell("ls logs").out, "");
    free(expected);
}

TEST(a_sequential_test_resumes_to_the_same_verdict)
{
    char *expected = output_of("tournament classic rookie --sprt 0,100 --seed 1 --results r");
    program_shell("head -n 15 r >cut");
    assert_prints("tournament classic rookie --sprt 0,100 --results cut", expected);
    assert_prints("standings cut", expected);
    free(expected);
}

TEST(another_tournaments_file_or_any_other_file_is_left_alone)
{
    free(output_of("tournament a=idle rookie --seed 3 --games 1 --results r"));
    char *before = strdup(test_read_file("r"));
    assert_refused("tournament a=classic rookie --results r", "its pilot 1 is `idle`");
    assert_refused("tournament rookie a=idle --results r", "r holds another tournament");
    assert_refused("tournament a=idle rookie --seed 4 --results r", "--seed 3");
    assert_refused("tournament a=idle rookie --arena ring --results r", "another --arena");
    assert_refused("tournament a=idle rookie --budget 5 --results r", "--budget 0");
    ck_assert_str_eq(test_read_file("r"), before);
    free(before);
    test_write_file("notes", "dear diary");
    assert_refused("tournament idle rookie --results notes", "notes:1: found `dear`");
    ck_assert_str_eq(test_read_file("notes"), "dear diary");
    assert_refused("tournament idle rookie --results /dev/null", "not an ordinary file");
    program_shell("sed '/^game 3 1 2/d' r >gap");
    assert_refused("standings gap", "gap:9: a game is missing or repeated; expected `game 3 1 2`");
}

TEST(two_tournaments_never_write_one_file)
{
    test_write_file("pilot", "\"$SPACEBALLS\" tournament idle idle --results r 2>>second\n");
    program_run("tournament idle 'exec:sh pilot' --games 1 --results r");
    ASSERT_CONTAINS(test_read_file("second"), "r: another spaceballs is writing to it");
}

TEST(a_worker_that_outlives_a_kill_does_not_hold_the_file)
{
    GrowingFile file;
    Buffer text = {0};
    Error error = {0};
    if (fork() == 0) {
        if (growing_file_open(&file, "r", &text, &error) && fork() == 0)
            pause();
        _exit(EXIT_SUCCESS);
    }
    wait(NULL);
    REQUIRE(file_exists("r") && growing_file_open(&file, "r", &text, &error), "%s", error.message);
    growing_file_close(&file);
    buffer_free(&text);
}

TEST(parts_merge_into_the_table_of_one_run)
{
    char *text = output_of(FIELD "--seed 10 --games 5");
    char *json = output_of(FIELD "--seed 10 --games 5 --json");
    free(output_of(FIELD "--seed 10 --games 2 --results a"));
    free(output_of("tournament 'quits=exec: echo ready' rookie classic --seed 12 --games 3 "
                   "--results b && sed -i 's/$/\\r/' b"));
    assert_prints("standings b a", text);
    assert_prints("standings a b --json", json);
    free(text);
    free(json);
}

TEST(parts_that_overlap_or_differ_do_not_merge)
{
    free(output_of("tournament idle rookie --seed 1 --games 2 --results a"));
    free(output_of("tournament idle rookie --seed 2 --games 2 --results b"));
    free(output_of("tournament idle classic --seed 9 --games 1 --results c"));
    assert_refused("standings b a", "a and b both have seed 2");
    assert_refused("standings a a", "both have seed 1");
    assert_refused("standings a c", "c does not go with a: it has another pilot, `classic`");
}

TEST(the_first_version_still_opens)
{
    const Run run = program_run("standings '" SOURCE_ROOT "/tests/fixtures/v1.results'");
    ASSERT_CONTAINS(run.out, "12 of 12 games");
    ASSERT_CONTAINS(run.out, "before saying `ready`");
}
