#include "cli/live_standings.h"
#include "contest/field.h"
#include "os/signals.h"
#include "support/entrants.h"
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
    ASSERT_CONTAINS(run.out, "100.0%   100.0%\n 2  exec:"); /* `idle` has no faults and no times */
    ASSERT_CONTAINS(run.out, "  0.0%     0.0%         0       0 ");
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
        "{\"seed\":3,\"seeds\":1,\"games\":2,\"repeats\":0,\"complete\":true,\"standings\":["
        "{\"pilot\":\"calm\",\"command\":\"idle\",\"won\":2,\"drawn\":0,\"lost\":0,"
        "\"score\":1.000000,\"interval\":[0.206549,1.000000],\"wins\":[0,2],\"elo\":95.4,"
        "\"elo_interval\":[-110.2,656.6],\"forfeits\":0,\"causes\":[],\"strays\":null,\"thinking\":"
        "null,\"rank\":1,"
        "\"sides\":{\"red\":{\"won\":1,\"drawn\":0,\"lost\":0},\"blue\":{\"won\":1,\"drawn\":0,"
        "\"lost\":0}}},"
        "{\"pilot\":\"exec:echo \\\"ready\\\"\",\"won\":0,\"drawn\":0,\"lost\":2,"
        "\"score\":0.000000,\"interval\":[0.000000,0.793451],\"wins\":[0,0],\"elo\":-95.4,"
        "\"elo_interval\":[-656.6,110.2],\"forfeits\":2,\"causes\":[{\"cause\":\"exit\",\"games\":"
        "2,"
        "\"seed\":3,\"tick\":1,\"message\":\"exited with status "
        "0\"}],\"strays\":null,\"thinking\":null,\"rank\":2,"
        "\"sides\":{\"red\":{\"won\":0,\"drawn\":0,\"lost\":1},\"blue\":{\"won\":0,\"drawn\":0,"
        "\"lost\":1}}}],\"game\":\"duel\",\"seats\":2,\"counted\":2}\n");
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
    ASSERT_CONTAINS(run.out, "\"better\":false,\"lead\":[null,100]}");
    ck_assert_int_eq(run.status, 0);
    ck_assert_int_eq(program_run("tournament classic rookie idle --sprt 0,100").status, 2);
}

TEST(a_verdict_says_only_what_was_shown)
{
    ASSERT_CONTAINS(program_run("tournament new=classic old=classic --sprt -100,0 --seed 1").out,
                    "\nnew is not worse than old by 100 Elo or more.\n");
    ASSERT_CONTAINS(program_run("tournament new=classic old=classic --sprt 0,100 --seed 1").out,
                    "\nnew is not better than old by 100 Elo or more.\n");
    ASSERT_CONTAINS(program_run("tournament idle classic --sprt -100,0 --seed 1").out,
                    "\nidle is worse than classic.\n");
    ASSERT_CONTAINS(program_run("tournament classic idle --sprt 50,200 --seed 1").out,
                    "\nclassic is better than idle, by more than 50 Elo.\n");
}

TEST(fifty_identical_pairs_of_games_prove_no_more_than_one)
{
#define SLALOM "tournament thief classic --arena slalom --seed 1 "
    const char *one_pair = "100.0%  20.7 to 100.0     95  -206  +561\n";
    ASSERT_CONTAINS(program_run(SLALOM "--games 1").out, one_pair);
    Run run = program_run(SLALOM);
    ASSERT_CONTAINS(run.out, one_pair);
    ASSERT_CONTAINS(run.out, "Of the 100 games, 98 repeated an earlier one");
    run = program_run(SLALOM "--sprt 0,30 --json");
    ASSERT_CONTAINS(run.out, "\"pairs\":[0,0,0,0,20],\"llr\":0.08");
    ASSERT_CONTAINS(run.out, "\"better\":null,\"lead\":[null,null]");
    ck_assert_int_eq(run.status, 0);
    ASSERT_CONTAINS(program_run("match thief classic --arena slalom --games 50").out,
                    "(95% interval: 20.7% to 100.0%)");
}

TEST(several_arenas_take_turns_and_each_is_evidence)
{
    ASSERT_CONTAINS(
        program_run("tournament thief classic --arena slalom --arena ring --arena random "
                    "--seed 1 --games 9 --json")
            .out,
        "\"games\":18,\"repeats\":8,");
    const Run run = program_run("match classic lurker --arena slalom --arena ring --seed 1");
    ASSERT_CONTAINS(run.out, "2 games, seeds 1 to 2");
    ASSERT_CONTAINS(
        run.out,
        "Watch red lose:\n  spaceballs duel --red classic --blue lurker --arena ring --seed 2");
}

TEST(pilots_that_are_level_share_a_rank_whatever_the_order_of_entry)
{
    const Run run = program_run("tournament z=idle classic a=idle --seed 1 --games 1");
    ASSERT_CONTAINS(run.out, "\n 2= a           0     2     2  25.0%");
    ASSERT_CONTAINS(strstr(run.out, "\n 2= a "), "\n 2= z           0     2     2  25.0%");
    ASSERT_CONTAINS(run.out, "\n 1  classic ");
}

TEST(a_pilot_that_takes_itself_for_red_is_seen_to)
{
    /* It flies left, which is the near wall only for red. */
    test_write_file("left", ENTRANT_ON_GO("echo -1 0"));
    test_write_file("slow", ENTRANT_ON_GO("echo 1 -1"));
    test_write_file("open.arena", "fuel 0.5 0.5\n");
    ASSERT_CONTAINS(
        program_run(
            "tournament 'left=exec:sh left' 'slow=exec:sh slow' --games 1 --arena open.arena")
            .out,
        "as red  as blue  forfeits  strays  ms/answer  longest\n 1= left      0.0%   100.0% ");
    ASSERT_CONTAINS(program_run("match classic idle").out,
                    "The first pilot flew only as red, and the second only as blue.");
}

TEST(no_tournament_replaces_the_replays_of_another)
{
    const char *first = "tournament idle rookie --seed 1 --games 1 --record-dir games";
    program_run(first);
    ASSERT_CONTAINS(
        program_run("tournament idle classic --seed 1 --games 1 --record-dir games").out,
        "idle     classic  blue won: catch    games/seed-1-1v2-2.replay\n");
    ASSERT_CONTAINS(test_read_file("games/seed-1-1v2.replay"), "player idle\nplayer rookie\n");
    ASSERT_CONTAINS(test_read_file("games/seed-1-1v2-2.replay"), "player idle\nplayer classic\n");
    ASSERT_CONTAINS(program_run(first).out, "games/seed-1-1v2.replay\n");
    ck_assert_str_eq(program_shell("ls -A games | wc -l").out, "4\n");
    program_run("match idle rookie --seed 1 --record-dir games");
    program_run("match idle classic --seed 1 --record-dir games");
    ASSERT_CONTAINS(test_read_file("games/seed-1.replay"), "player classic\n");
    ASSERT_CONTAINS(test_read_file("games/seed-1-old.replay"), "player rookie\n");
}

TEST(a_replay_says_why_a_pilot_forfeited_and_holds_none_of_its_log)
{
    test_write_file("pilot", "echo ready; echo /home/ann/secret >&2; echo 0 0; exit 3");
    ASSERT_CONTAINS(
        program_run("tournament 'exec:sh pilot' idle --seed 1 --games 1 --record-dir .").out,
        "its log ends: /home/ann/secret");
    ck_assert_ptr_null(strstr(test_read_file("seed-1-1v2.replay"), "secret"));
    ASSERT_CONTAINS(program_run("replay seed-1-1v2.replay --json").out,
                    "\"log\":[\"spaceballs: forfeit: exited with status 3\"]");
}

TEST(a_stray_line_is_named_in_the_table_the_results_and_the_replay)
{
    /* It computes between the stray line and its answer, so the two do not arrive together. */
    test_write_file(
        "pilot",
        "n=0; " ENTRANT_ON_GO(
            "[ $((n += 1)) = 7 ] && echo $n 9 && for i in $(seq 2000); do :; done; echo 0 -1"));
    const Run run = program_run(
        "tournament 'ann=exec:sh pilot' idle --seed 1 --games 2 --results r --record-dir .");
    ASSERT_CONTAINS(run.out, "  0.0%     0.0%         0       4 ");
    ASSERT_CONTAINS(
        run.out,
        "  ann, 4 games, first at seed 1, tick 7:\n    wrote `7 9` and then `0 -1` for one `go`\n");
    ASSERT_CONTAINS(program_run("standings r --json").out,
                    "\"strays\":{\"games\":4,\"seed\":1,\"tick\":7,\"message\":\"wrote `7 9` and");
    ASSERT_CONTAINS(
        program_shell("\"$SPACEBALLS\" replay seed-1-1v2.replay --json | sed -n 7p").out,
        "stray line: wrote `7 9`");
}

TEST(the_progress_shows_the_time_left)
{
    static const Pilot pilots[] = {{.text = "a"}, {.text = "b"}};
    const Tournament tournament = {field_schedule((PilotField){2, .format = FORMAT_PAIRS}, 50),
                                   pilots};
    ck_assert_ptr_nonnull(freopen("log", "w", stderr));
    LiveStandings live = live_standings_start(40);
    live.started_at -= 600;
    live.draw_at = 0;
    live_standings_draw(&live, &tournament, 50);
    fflush(stderr);
    ck_assert_str_eq(test_read_file("log"), "spaceballs: 50/100 games, about 50 min left\n");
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
    static PilotTotals totals[2];
    const Tournament tournament = {field_schedule((PilotField){2, .format = FORMAT_PAIRS}, 1),
                                   pilots, .of = totals};
    LiveStandings live = live_standings_start(0);
    live.draw_at = 0;
    live.on = live.can_move_up = true;
    ck_assert_ptr_nonnull(freopen("drawn", "w", stderr));
    live_standings_draw(&live, &tournament, 0);
    signals_raise(SIGNAL_CONTINUE);
    live_standings_erase(&live);
    fflush(stderr);
    ck_assert_ptr_null(strstr(test_read_file("drawn"), "\033[7A"));
    live_standings_draw(&live, &tournament, 0);
    live_standings_erase(&live);
    fflush(stderr);
    ASSERT_CONTAINS(test_read_file("drawn"), "\033[7A");
}

TEST(the_live_table_has_the_stored_games_from_the_start_and_long_names_fit_the_terminal)
{
    Pty pty;
    program_run("tournament --timeout 0 idle 'a name that is too long for the table=classic' "
                "--seed 1 --games "
                "3 --results r");
    pty_start(&pty,
              (PtyOptions){.arguments = "tournament 'exec:sleep 999' idle 'a name that is too long "
                                        "for the table=classic' --results r --timeout 0"});
    pty_wait_for(&pty, "] 6/18");
    pty_wait_for(&pty, "    6     0     0 100.0%");
    pty_type(&pty, "\003");
    ck_assert_int_eq(pty_wait_exit(&pty), 1);
    ASSERT_CONTAINS(pty.output.data,
                    "for the table\r\n                          6     0     0 100.0%");
    pty_close(&pty);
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

TEST(a_narrow_terminal_has_the_progress_without_a_bar)
{
    Pty pty;
    pty_start(&pty, (PtyOptions){"tournament idle rookie --games 999999 --jobs 1", .width = 40});
    pty_wait_for(&pty, "\r0/1999998 games");
    ck_assert_ptr_null(strstr(pty.output.data, "....."));
    pty_close(&pty);
}
