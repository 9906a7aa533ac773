#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <stdlib.h>

#define DIVER "'exec:echo ready; echo diving >&2; yes -- 0 -1'"

TEST(standings_rank_the_pilots_and_show_who_beat_whom)
{
    const Run run = program_run("tournament " DIVER " idle --seed 3 --games 2");
    ASSERT_CONTAINS(run.out, "4 of 4 games: 2 seeds from 3");
    ASSERT_CONTAINS(run.out, " 1  idle ");
    ASSERT_CONTAINS(run.out, "     4      0      0  100.0%  51.0 to 100.0\n 2  exec:");
    ASSERT_CONTAINS(run.out, "      -      4\n");
    ASSERT_CONTAINS(run.out, "      0      -\n");
    ck_assert_str_eq(run.err, ""); /* no progress bar */
    ck_assert_int_eq(run.status, 0);
}

TEST(json_is_one_object)
{
    const Run run = program_run("tournament 'exec:echo \"ready\"' idle --seed 3 --games 1 --json");
    ck_assert_str_eq(run.out,
                     "{\"seed\":3,\"seeds\":1,\"games\":2,\"complete\":true,\"standings\":["
                     "{\"pilot\":\"idle\",\"won\":2,\"drawn\":0,\"lost\":0,\"score\":1.000000,"
                     "\"interval\":[0.342380,1.000000],\"wins\":[0,2]},"
                     "{\"pilot\":\"exec:echo \\\"ready\\\"\",\"won\":0,\"drawn\":0,\"lost\":2,"
                     "\"score\":0.000000,\"interval\":[0.000000,0.657620],\"wins\":[0,0]}]}\n");
}

TEST(the_number_of_jobs_changes_no_standings)
{
    char *alone =
        strdup(program_run("tournament idle rookie classic --seed 1 --games 3 --jobs 1").out);
    ASSERT_CONTAINS(alone, "18 of 18 games");
    ck_assert_str_eq(program_run("tournament idle rookie classic --seed 1 --games 3 --jobs 4").out,
                     alone);
    free(alone);
}

TEST(each_side_of_each_seed_has_a_log_of_its_own)
{
    const Run run =
        program_shell("\"$SPACEBALLS\" tournament " DIVER " idle --seed 3 --games 2 --log-dir logs "
                      ">standings && ls logs");
    ck_assert_str_eq(run.out, "seed-3-1v2-red.log\nseed-3-2v1-blue.log\n"
                              "seed-4-1v2-red.log\nseed-4-2v1-blue.log\n");
}

TEST(a_terminal_shows_progress_and_ctrl_c_prints_the_results_so_far)
{
    Pty pty;
    pty_start(&pty, (PtyOptions){.arguments = "tournament idle rookie --games 999999 --jobs 2"});
    pty_wait_for(&pty, "] 0/1999998\r[");
    pty_type(&pty, "\003");
    pty_wait_for(&pty, "interrupted after");
    ck_assert_int_eq(pty_wait_exit(&pty), 1);
    ASSERT_CONTAINS(pty.output.data, "Wins of each row");
    ck_assert_ptr_null(strstr(pty.output.data, "\r0 of 1999998 games"));
    pty_close(&pty);
}
