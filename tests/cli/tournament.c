#include "cli/live_standings.h"
#include "os/signals.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#define DIVER                                                                                      \
    "'exec:echo ready; echo diving >&2; while read -r word rest; do [ $word = go ] && echo 0 -1; " \
    "done'"

TEST(standings_rank_the_pilots_and_show_who_beat_whom)
{
    const Run run = program_run("tournament " DIVER " idle --seed 3 --games 2");
    ASSERT_CONTAINS(run.out, "4 of 4 games: 2 seeds from 3");
    ASSERT_CONTAINS(run.out, " 1  idle ");
    ASSERT_CONTAINS(run.out, "    4     0     0 100.0%  34.2 to 100.0 ");
    ASSERT_CONTAINS(run.out, "forfeits  ms a tick  longest\n 2  exec:"); /* and not `idle` */
    ASSERT_CONTAINS(run.out, "     -     4\n");
    ASSERT_CONTAINS(run.out, "     0     -\n");
    ck_assert_str_eq(run.err, ""); /* no progress bar */
    ck_assert_int_eq(run.status, 0);
}

TEST(json_is_one_object)
{
    const Run run =
        program_run("tournament 'exec:echo \"ready\"' calm=idle --seed 3 --games 1 --json");
    ck_assert_str_eq(
        run.out,
        "{\"seed\":3,\"seeds\":1,\"games\":2,\"complete\":true,\"standings\":["
        "{\"pilot\":\"calm\",\"command\":\"idle\",\"won\":2,\"drawn\":0,\"lost\":0,"
        "\"score\":1.000000,\"interval\":[0.206549,1.000000],\"wins\":[0,2],\"elo\":95.4,"
        "\"elo_interval\":[-151.1,983.5],\"forfeits\":0,\"causes\":[],\"thinking\":null},"
        "{\"pilot\":\"exec:echo \\\"ready\\\"\",\"won\":0,\"drawn\":0,\"lost\":2,"
        "\"score\":0.000000,\"interval\":[0.000000,0.793451],\"wins\":[0,0],\"elo\":-95.4,"
        "\"elo_interval\":[-983.5,151.1],\"forfeits\":2,\"causes\":[{\"cause\":\"exit\",\"games\":"
        "2,"
        "\"seed\":3,\"tick\":1,\"message\":\"exited with status 0\"}],\"thinking\":null}]}\n");
}

TEST(a_pilot_that_never_starts_forfeits_and_the_standings_still_come)
{
    const Run run = program_run("tournament classic idle exec:false --seed 1 --games 2");
    ASSERT_CONTAINS(run.out, "12 of 12 games");
    ASSERT_CONTAINS(run.out, "exec:false, 8 games, first at seed 1, tick 1:\n"
                             "    exited with status 1 before saying `ready`");
    ASSERT_CONTAINS(run.err, "pilot `exec:false` never started");
    ck_assert_int_eq(run.status, 1);
}

TEST(a_start_that_fails_late_costs_only_that_game)
{
    const Run run = program_run("tournament idle 'flaky=exec:mkdir once && echo ready' --seed 1 "
                                "--games 2 --jobs 1 --json");
    ASSERT_CONTAINS(run.out, "\"complete\":true");
    ASSERT_CONTAINS(run.out, "{\"cause\":\"start\",\"games\":3,");
    ck_assert_int_eq(run.status, 0);
}

TEST(each_recorded_game_has_a_row_that_names_its_file)
{
    const char *command = "tournament idle rookie --seed 1 --games 1 --record-dir games";
    ASSERT_CONTAINS(program_run(command).out,
                    "     1  idle    rookie  blue won: catch    games/seed-1-1v2.replay\n"
                    "     1  rookie  idle    red won: catch     games/seed-1-2v1.replay\n");
    ASSERT_CONTAINS(test_read_file("games/seed-1-2v1.replay"), "player rookie\nplayer idle\n");
    ASSERT_CONTAINS(
        program_run("tournament idle rookie --seed 1 --games 1 --record-dir games --json").out,
        "\"red\":\"rookie\",\"blue\":\"idle\",\"file\":\"games/seed-1-2v1.replay\"}]}");
}

TEST(a_gauntlet_takes_its_opponents_from_a_roster)
{
    test_write_file("field", "weak = idle\nrookie\n");
    const Run run =
        program_run("tournament new=classic --roster field --gauntlet --seed 1 --games 3");
    ASSERT_CONTAINS(run.out, "12 of 12 games");
    ASSERT_CONTAINS(run.out, " 1  new ");
    ASSERT_CONTAINS(run.out, "weak       0     -     -\n");
}

TEST(the_sequential_test_stops_at_its_verdict_with_any_number_of_jobs)
{
    char *alone =
        strdup(program_run("tournament classic rookie --sprt 0,100 --seed 1 --jobs 1").out);
    ASSERT_CONTAINS(alone, "classic is better than rookie.");
    ck_assert_str_eq(program_run("tournament classic rookie --sprt 0,100 --seed 1 --jobs 3").out,
                     alone);
    free(alone);
    const Run run = program_run("tournament a=classic b=classic --sprt 0,100 --seed 1 --json");
    ASSERT_CONTAINS(run.out, "\"complete\":true");
    ASSERT_CONTAINS(run.out, "\"better\":false}");
    ck_assert_int_eq(run.status, 0);
    ck_assert_int_eq(program_run("tournament classic rookie idle --sprt 0,100").status, 2);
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

TEST(after_a_pause_the_live_standings_start_on_a_new_line)
{
    static const Pilot pilots[] = {{.text = "a"}, {.text = "b"}};
    static const Tournament tournament = {{.count = 2, .seeds = 1}, pilots};
    LiveStandings live = live_standings_start();
    live.on = live.can_move_up = true;
    ck_assert_ptr_nonnull(freopen("drawn", "w", stderr));
    live_standings_draw(&live, &tournament);
    signals_raise(SIGNAL_CONTINUE);
    live_standings_erase(&live);
    fflush(stderr);
    ck_assert_ptr_null(strstr(test_read_file("drawn"), "\033[3A"));
    live_standings_draw(&live, &tournament);
    live_standings_erase(&live);
    fflush(stderr);
    ASSERT_CONTAINS(test_read_file("drawn"), "\033[3A");
}

TEST(a_terminal_shows_progress_and_ctrl_c_prints_the_results_so_far)
{
    Pty pty;
    pty_start(&pty, (PtyOptions){.arguments = "tournament idle rookie --games 999999 --jobs 2"});
    pty_wait_for(&pty, "] 0/1999998");
    pty_wait_for(&pty, " 1  rookie");
    pty_type(&pty, "\003");
    pty_wait_for(&pty, "interrupted after");
    ck_assert_int_eq(pty_wait_exit(&pty), 1);
    ASSERT_CONTAINS(pty.output.data, "Wins of each row");
    ck_assert_ptr_null(strstr(pty.output.data, "\r0 of 1999998 games"));
    pty_close(&pty);
}
