/* Results files: resuming a tournament from one, and merging several. */
#include "os/file.h"
#include "support/entrants.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define FIELD "tournament classic rookie 'quits=exec:echo ready' "

/* Leaves out the best games, which only a run that keeps replays has, and by their paths. */
static char *table_of(const char *output)
{
    const char *best = strstr(output, output[0] == '{' ? ",\"best\":[" : "\nThe best games:");
    if (!best && output[0] == '{')
        best = strrchr(output, '}');
    return best ? strndup(output, (size_t)(best - output)) : strdup(output);
}

static char *output_of(const char *arguments)
{
    const Run run = program_run(arguments);
    REQUIRE(run.status == 0 && run.out[0], "%s: %s", arguments, run.err);
    return table_of(run.out);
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
    char *expected = output_of(FIELD "--seed 3 --games 2 --results whole --json --jobs 1");
    char *whole = strdup(test_read_file("whole"));
    const size_t terms = (size_t)(strstr(whole, "game ") - whole);
    for (size_t size = terms; size <= strlen(whole); size += size + 60 > strlen(whole) ? 7 : 41) {
        char *cut = strndup(whole, size);
        test_write_file("cut", cut);
        assert_prints(FIELD "--results cut --json --jobs 1", expected);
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
    program_shell("head -n 23 r >cut");
    assert_prints("tournament classic rookie --sprt 0,100 --results cut", expected);
    assert_prints("standings cut", expected);
    free(expected);
}

TEST(another_tournaments_file_or_any_other_file_is_left_alone)
{
    free(output_of("tournament a=idle rookie --seed 3 --games 1 --results r"));
    char *before = strdup(test_read_file("r"));
    assert_refused("tournament a=idle rookie --arena random --arena ring --results r",
                   "r holds another tournament");
    assert_refused("tournament a=idle rookie --seed 4 --results r", "--seed 3");
    assert_refused("tournament a=idle rookie --arena ring --results r", "another --arena");
    assert_refused("tournament a=idle rookie --budget 5 --results r", "--budget 0");
    ck_assert_str_eq(test_read_file("r"), before);
    free(before);
    test_write_file("notes", "dear diary");
    assert_refused("tournament idle rookie --results notes", "notes:1: found `dear`");
    ck_assert_str_eq(test_read_file("notes"), "dear diary");
    assert_refused("tournament idle rookie --results /dev/null", "not an ordinary file");
    program_shell("{ cat r; tail -n 1 r; } >twice");
    assert_refused("standings twice", "twice:14: this game is in the file twice");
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

TEST(programs_that_only_share_a_name_do_not_merge)
{
    entrants_add("here", "pilot", ENTRANT_DIVER);
    entrants_shell("cp -R here there");
    free(output_of("tournament 'new=exec:sh here/pilot' idle --seed 1 --games 1 --results a"));
    free(output_of("tournament 'new=exec:sh there/pilot' idle --seed 2 --games 1 --results b"));
    ASSERT_CONTAINS(program_run("standings a b").out, "4 of 4 games");
    entrants_shell("echo >>there/pilot");
    free(output_of("tournament 'new=exec:sh there/pilot' idle --seed 3 --games 1 --results c"));
    assert_refused("standings a c", "its `new` is another program");
}

TEST(a_mended_pilot_is_played_again_and_the_others_are_not)
{
    const char *command =
        "tournament 'mine=exec:sh pilot' idle rookie --seed 1 --games 2 --results r";
    test_write_file("pilot", "echo ready");
    ASSERT_CONTAINS(program_run(command).out, "exited with status 0");
    test_write_file("pilot", ENTRANT_DIVER);
    Run run = program_run(command);
    ck_assert_str_eq(run.err, "spaceballs: `mine` has changed, so its games are played again\n"
                              "spaceballs: 4 of 12 games are taken from r\n");
    ck_assert(strstr(run.out, "12 of 12 games") && !strstr(run.out, "exited"));
    ck_assert_str_eq(program_run(command).err, "spaceballs: 12 of 12 games are taken from r\n");
    ck_assert_ptr_null(strstr(program_run("standings r").out, "exited"));
}

TEST(an_entrant_that_lacked_a_right_is_played_again_once_it_has_it)
{
    entrants_require_confinement();
    test_write_file("library", ENTRANT_DIVER);
    entrants_shell("mkdir ann; echo \". $PWD/library\" >ann/run");
    ASSERT_CONTAINS(program_run("tournament ann idle --games 1 --results r").err, "never started");
    ck_assert_int_eq(program_run("tournament ann idle --games 1 --results r --trust").status, 0);
}

/* Makes a change to the class. The table must then be that of a new tournament, with so many games
 * from the file. */
static void assert_follows(const char *change, const char *taken)
{
#define CLASS "\"$SPACEBALLS\" tournament --entrants class --trust --seed 1 --games 1 "
#define RANKS " | sed '/as red/q'"
    entrants_shell(change);
    char *expected = strdup(program_shell(CLASS RANKS).out);
    const Run run = program_shell(CLASS "--results r" RANKS);
    ck_assert_str_eq(run.out, expected);
    ASSERT_CONTAINS(run.err, taken);
    ck_assert_str_eq(program_shell("\"$SPACEBALLS\" standings r" RANKS).out, expected);
    free(expected);
}

TEST(a_late_entrant_a_withdrawal_a_rename_and_a_resubmission_play_only_what_is_missing)
{
    entrants_add("class/bob", "run", ENTRANT_DIVER);
    entrants_add("class/cy", "run", ENTRANT_ON_GO("echo 1 -1"));
    entrants_add("class/di", "run", ENTRANT_ON_GO("echo 1 -2"));
    assert_follows("cp -R class/bob ann", "not confined");
    assert_follows("mv ann class", "6 of 12 games are taken");
    assert_follows("mv class/cy .", "6 of 6 games are taken");
    assert_follows("mv class/di class/al; touch class/bob/run", "6 of 6 games are taken");
    assert_follows("sed -i 's/0 -1/1 -3/' class/bob/run", "2 of 6 games are taken");
    assert_follows("mv cy class", "10 of 12 games are taken");
    /* A kill in the middle of writing the new list of pilots leaves the old one in force. */
    assert_follows("printf 'tournament round-robin 3\\nentrant 1 1 a\\nentr' >>r",
                   "12 of 12 games are taken");
}

#define MELEE "tournament --game melee --seed 1 "
#define SEVEN "a=easy b=idle c=idle d=idle e=idle f=idle g=idle "

static void assert_takes(const char *arguments, const char *taken)
{
    const Run run = program_run(arguments);
    REQUIRE(run.status == 0, "%s: %s", arguments, run.err);
    ASSERT_CONTAINS(run.err, taken);
}

TEST(a_melee_keeps_its_games_as_entrants_come_and_go_across_the_number_of_seats)
{
    char *seven = output_of(MELEE SEVEN "--games 1 --results r");
    const Run run = program_run(MELEE SEVEN "h=idle --results r");
    ASSERT_CONTAINS(run.err, "now has 8 players, so those with 7 do not count");
    ASSERT_CONTAINS(run.err, "0 of 8 games are taken");
    assert_takes(MELEE SEVEN "h=idle i=idle --results r", "1 of 9 games are taken");
    assert_takes(MELEE "renamed=idle " SEVEN "--results r", "8 of 8 games are taken");
    assert_takes(MELEE SEVEN "--results r", "7 of 7 games are taken");
    assert_prints("standings r", seven);
    free(seven);
}

#define FIVE MELEE "a=easy b=idle c=idle d=idle 'e=exec:echo ready' "

TEST(a_melee_resumes_and_merges_with_the_seats_that_it_was_given)
{
    char *expected = output_of(FIVE "--players 3 --games 2 --json");
    free(output_of(FIVE "--players 3 --games 1 --results a --gauntlet"));
    assert_takes(FIVE "--results a", "3 of 5 games are taken");
    free(output_of(FIVE "--players 3 --games 1 --results b --seed 2"));
    assert_prints("standings b a --json", expected);
    assert_prints(FIVE "--games 2 --results a --json", expected);
    free(output_of(FIVE "--players 2 --games 1 --results c --seed 3"));
    assert_refused("standings a c", "c does not go with a: it was played with --players 2");
    ck_assert_int_eq(program_run(FIVE "--players 6").status, 2);
    free(expected);
}

TEST(parts_of_a_melee_merge_though_they_number_their_pilots_differently)
{
    free(output_of(MELEE "a=idle b=idle c=idle d=idle --players 3 --games 1 --results a"));
    free(output_of(MELEE "d=idle b=idle a=idle c=idle --players 3 --games 2 --results b --seed 2"));
    ASSERT_CONTAINS(program_run("standings a b").out, "12 of 12 games");
}

#define SOLO "tournament --game asteroids --rules timed --seed 1 idle 'quits=exec:echo ready' "

TEST(a_late_entrant_of_a_solo_game_flies_only_its_own_games)
{
    char *expected = output_of(SOLO "gunner --games 2 --json");
    free(output_of(SOLO "--games 2 --results r"));
    assert_takes(SOLO "gunner --results r", "4 of 6 games are taken");
    assert_prints("standings r --json", expected);
    ck_assert_int_eq(program_run(SOLO "--gauntlet").status, 2);
    free(expected);
}

TEST(a_file_of_another_game_or_of_other_rules_is_refused_by_name)
{
#define VOYAGE "tournament --game asteroids a=idle b=idle --games 1 --results r "
    free(output_of(VOYAGE "--rules voyage --difficulty 2 --seed 1"));
    free(output_of("tournament a=idle b=idle --games 1 --seed 2 --results duel"));
    entrants_shell(
        "cp r before; sed '/^rules/s/ [0-9]* / 99 /; s/^seed 1/seed 3/; /^game/d' r >newer");
    assert_refused("tournament a=idle b=idle --results r", "it was played with --game asteroids");
    assert_refused(VOYAGE "--rules timed", "it was played with --rules voyage");
    assert_refused(VOYAGE "--rules voyage", "it was played with --difficulty 2");
    assert_refused("standings r duel", "duel does not go with r: it was played with --game duel");
    assert_refused("standings r newer", "under revision 99 of the rules");
    entrants_shell("cmp r before");
}

/* The manual's one example with `parallel`, with fewer seeds. The machine `:` is this one, which
 * GNU parallel reaches without ssh. */
TEST(the_manuals_recipe_for_gnu_parallel_gives_the_table_of_one_run)
{
    test_require_program("parallel");
    entrants_require_confinement();
    entrants_add("class/ann", "run", ENTRANT_DIVER);
    entrants_add("class/bob", "run", ENTRANT_ON_GO("echo 1 -1"));
    entrants_shell(
        "sed -n '/^seq .* | parallel/,/^\\.Ed/p' '" SOURCE_ROOT "/man/spaceballs-pilot.7' | "
        "sed '$d; s/\\\\e/\\\\/; s/seq 1 10 100/seq 1 2 4/; s/--games 10/--games 2/' >recipe; "
        "grep -q 'seq 1 2 4.*--sshlogin \"$machines\"' recipe && mkdir bin && "
        "ln -s \"$SPACEBALLS\" bin/spaceballs && PATH=$PWD/bin:$PATH machines=: sh -e recipe");
    entrants_shell(
        "ls site/index.html site/final.replay parts/3.best/*.replay && \"$SPACEBALLS\" tournament "
        "--entrants class --seed 1 --games 4 --report whole");
    /* The last columns are times, which differ from run to run. */
    entrants_shell(
        "for f in site whole; do sed 's/,[^,]*,[^,]*$//' $f/standings.csv >$f.csv; done; "
        "grep -q ann site.csv && cmp site.csv whole.csv");
}

/* The game in which it is red on the first seed lasts until the file `go-on` is there. */
#define STALLER                                                                                   \
    "read -r _; read -r _ side; [ $side = red ] && mkdir stalled 2>&- && until [ -e go-on ]; do " \
    "sleep 0.01; done; " ENTRANT_DIVER
#define STALLED \
    "\"$SPACEBALLS\" tournament 'exec:sh pilot' idle --seed 1 --games 3 --jobs 2 --timeout 0 "

/* Starts the command, which writes its process's number to `pid`, and stops it with the signal once
 * five of its six games are in the file that the pattern names. */
static Run stop_stalled(const char *command, const char *pattern, const char *signal)
{
    char script[1024];
    test_write_file("pilot", STALLER);
    snprintf(script, sizeof script,
             "%s until [ $(cat %s 2>&- | grep -c ^game) = 5 ]; do sleep 0.01; done; "
             "kill -%s $(cat pid); wait",
             command, pattern, signal);
    return program_shell(script);
}

TEST(games_that_finish_behind_a_slow_one_are_kept_and_counted)
{
    const Run run = stop_stalled(STALLED "--results r & echo $! >pid;", "r", "TERM");
    ASSERT_CONTAINS(run.out, "5 of 6 games");
    ASSERT_CONTAINS(program_shell(STALLED "--results r").err, "5 of 6 games are taken");
}

TEST(without_a_results_file_a_kill_still_loses_no_game)
{
    stop_stalled(STALLED "& echo $! >pid;", "state/spaceballs/tournaments/*", "KILL");
    ASSERT_CONTAINS(program_run("standings").out, "5 of 6 games");
    ASSERT_CONTAINS(program_shell(STALLED "--results state/spaceballs/tournaments/*").out,
                    "6 of 6 games");
}

TEST(any_signal_prints_the_standings_even_if_the_reader_of_the_output_has_gone)
{
    const Run run = stop_stalled("{ " STALLED "& echo $! >pid; wait; } | true &",
                                 "state/spaceballs/tournaments/*", "USR1");
    ASSERT_CONTAINS(run.err, "5 of 6 games: 3 seeds");
    ASSERT_CONTAINS(run.err, "the same command goes on with --results /");
}

TEST(a_table_that_cannot_be_printed_is_kept_and_one_that_was_printed_is_not)
{
    free(output_of("tournament idle rookie --games 1"));
    ck_assert_int_eq(program_run("standings").status, 2);
    assert_refused("tournament idle rookie --games 1 >/dev/full",
                   "`spaceballs standings` prints the table");
    ASSERT_CONTAINS(program_run("standings").out, "2 of 2 games");
}

TEST(under_nohup_every_worker_outlives_a_hangup)
{
    test_write_file("pilot", STALLER);
    const Run run = program_shell("setsid nohup " STALLED
                                  "--results r & until [ $(cat r 2>&- | grep -c ^game) = 5 ]; "
                                  "do sleep 0.01; done; kill -HUP -$!; touch go-on; wait $!");
    ASSERT_CONTAINS(run.out, "6 of 6 games");
    ck_assert_int_eq(run.status, 0);
}

#define FIXTURES "'" SOURCE_ROOT "/tests/fixtures/'"
#define VERSION_1 "tournament classic 'starter=guard:exec:python3 starter.py' exec:false "

TEST(every_version_still_opens)
{
    Run run = program_run("standings " FIXTURES "v1.results");
    ASSERT_CONTAINS(run.out, "12 of 12 games");
    ASSERT_CONTAINS(run.out, "before saying `ready`");
    run = program_run("standings " FIXTURES "v2.results");
    ASSERT_CONTAINS(run.out, "24 of 24 games");
    ASSERT_CONTAINS(run.out, "wrote `3 9` and then `0 -1` for one `go`");
    ASSERT_CONTAINS(run.out, "6 repeated an earlier one");
    ASSERT_CONTAINS(program_run("standings " FIXTURES "v3-duel.results").out, "6 of 6 games");
    ASSERT_CONTAINS(program_run("standings " FIXTURES "v3-asteroids.results").out, "6 of 6 games");
    run = program_run("standings " FIXTURES "v3-melee.results");
    ASSERT_CONTAINS(run.out, "10 of 10 games");
    ASSERT_CONTAINS(run.out, "tick 11:");
}

/* The fixture's folder was written with it, so this also holds the games' keys still. */
TEST(the_best_games_of_version_3_are_still_found)
{
    ASSERT_CONTAINS(program_run("standings " FIXTURES "v3-duel.results").out, "The final");
}

TEST(version_2_goes_on_as_version_3_and_merges_with_it)
{
#define PAIR "tournament classic rookie --json "
    char *expected = output_of(PAIR "--seed 1 --games 3");
    free(output_of(PAIR "--seed 1 --games 2 --results new"));
    free(output_of(PAIR "--seed 3 --games 1 --results last"));
    entrants_shell("sed '1s/3/2/; /^rules/d; /^scores/d; /^tournament/s/ 2$//' new >old");
    assert_prints("standings old last --json", expected);
    assert_prints(PAIR "--games 3 --results old", expected);
    assert_prints("standings old --json", expected);
    ASSERT_CONTAINS(test_read_file("old"), "spaceballs-results 3\ntournament round-robin 2\n");
    free(expected);
}

TEST(a_game_that_does_not_fit_its_file_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"/^scores/d", "expected a `scores` line"},
        {"s/^scores .*/scores 1 2/", "expected 2, as in `scores`"},
        {"s/^scores .*/scores 1 2 3 4 5 6 7 8 9/", "too many values"},
        {"/^tournament/s/ [0-9]$/ 9/", "the number of seats"},
        {"s/^rules .*/rules bounce 1/", "bad:2: bounce has no contests"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        test_write_file("edit", cases[i][0]);
        entrants_shell("sed -f edit " FIXTURES "v3-melee.results >bad");
        assert_refused("standings bad", cases[i][1]);
    }
}

TEST(version_1_resumes_and_merges)
{
    /* Version 1 knows a pilot only by its command, so a quicker program can take Python's name. */
    Buffer path = {0};
    char here[FILE_PATH_SIZE];
    buffer_printf(&path, "%s:%s", getcwd(here, sizeof here), getenv("PATH"));
    setenv("PATH", buffer_text(&path), true);
    buffer_free(&path);
    test_write_file("starter.py", "echo ready\n");
    entrants_shell("ln -s /bin/sh python3 && cat " FIXTURES "v1.results >old && cp old resumed");
    Run run = program_run(VERSION_1 "--games 3 --results resumed");
    ASSERT_CONTAINS(run.err, "12 of 18 games are taken");
    ASSERT_CONTAINS(run.out, "18 of 18 games");
    entrants_shell("sed 1s/1/3/ old | cmp -n $(wc -c <old) - resumed");
    ASSERT_CONTAINS(program_run(VERSION_1 "--results resumed").err, "18 of 18 games are taken");
    program_run(VERSION_1 "--seed 3 --games 1 --results new");
    ASSERT_CONTAINS(program_run("standings old new").out, "18 of 18 games");
    program_run("tournament classic starter=idle exec:false --seed 3 --games 1 --results other");
    assert_refused("standings old other", "its `starter` is another program");
    /* It has no fingerprints, so a pilot that is newer than the file may have been mended. */
    entrants_shell("touch -d 2020-01-01 old");
    ASSERT_CONTAINS(program_run(VERSION_1 "--results old").err, "4 of 12 games are taken");
}

TEST(identical_games_of_version_1_count_once_even_among_new_ones)
{
    /* The fixture's thief has since been revised, so its games are given to unchanged pilots. */
    entrants_shell("sed 's/classic/idle/; s/thief/classic/; s/ 31.. / 2416 /' " FIXTURES
                   "v1-slalom.results >r");
    ASSERT_CONTAINS(program_run("standings r").out, "100.0%  20.7 to 100.0");
    ASSERT_CONTAINS(program_run("tournament classic idle --arena slalom --games 9 --results r").out,
                    "18     0     0 100.0%  20.7 to 100.0");
}

TEST(the_stored_games_of_a_built_in_pilot_that_was_revised_are_played_again)
{
    entrants_shell("cat " FIXTURES "v1-slalom.results >r");
    program_run("tournament thief classic --arena slalom --games 3 --results r");
    ck_assert_str_eq(program_shell("grep -c '^game 1 ' r").out, "4\n");
}
