/* Folders as entrants: what may be in one, `check`, and a whole class. */
#include "support/entrants.h"
#include "support/program.h"
#include "support/test.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* It flies down in its first game, and up once it has left a file behind. */
#define FORGETFUL "mkdir seen && way=-1 || way=1; " ENTRANT_ON_GO("echo 0 $way")

static void assert_hint(const char *name, const char *text, const char *hint)
{
    entrants_shell("rm -rf ann; mkdir -p ann/team");
    entrants_add("ann", name, text);
    const Run run = program_run("check ann --trust");
    ASSERT_CONTAINS(run.out, "FAILS  ann\n");
    ASSERT_CONTAINS(run.out, hint);
    ck_assert_int_eq(run.status, 1);
}

TEST(a_near_miss_gets_a_hint_that_names_the_cause)
{
    assert_hint("run", "#!/bin/sh\r\necho ready\r\n", "`run` has Windows line endings (CRLF)");
    assert_hint("run", "\xef\xbb\xbf#!/bin/sh\n", "byte-order mark");
    assert_hint("run", "#!/home/ann/bin/python\n", "such as `#!/usr/bin/env python`");
    assert_hint("run", "MZ\x90", "a program for Windows");
    assert_hint("Run", "", "found `Run`; expected exactly `run`");
    assert_hint("Beschleunigung.m", "",
                "found `Beschleunigung.m`; expected exactly `beschleunigung.m`");
    assert_hint("beschleunigung.m.txt", "", "found `beschleunigung.m.txt`");
    assert_hint("team/beschleunigung.m", "", "lies deeper, in `team/`");
    assert_hint("team.zip", "", "found `team.zip`; expected its files, unpacked");
    assert_hint("notes.txt", "", "nothing to run here");
    assert_hint("pilot.c", "int main(void) { return x; }\n", "its log ends: ./pilot.c:1:");
    assert_hint("a.sh", ENTRANT_ON_GO("echo '(0.1+0.2j)'"), "that is a complex number");
    assert_hint("a.sh", ENTRANT_ON_GO("echo '[0.1, 0.2]'"), "no brackets");
    entrants_add("ann", "b.sh", "");
    ASSERT_CONTAINS(program_run("check ann --trust").out, "any of 2 files could be the program");
    entrants_add("ann", "Main.sh", ENTRANT_DIVER);
    ck_assert_int_eq(program_run("check ann --trust").status, 0);
    entrants_shell(
        "mkdir class; cp -R ann class/a; cp -R ann class/b; cp ann/Main.sh class/loose.sh");
    ASSERT_CONTAINS(program_run("check class --trust").out, "give it to --entrants");
    test_write_file("script", "#!/bin/sh\r\n");
    ASSERT_CONTAINS(program_run("match exec:./script idle").err,
                    "`./script` has Windows line endings");
}

TEST(long_names_stay_apart_and_the_runs_own_folders_are_no_entrants)
{
    entrants_add("class/Maximiliane Musterfrau-Langenscheidt Gruppe 12 Abgabe 1", "run",
                 ENTRANT_DIVER);
    entrants_add("class/Maximiliane Musterfrau-Langenscheidt Gruppe 12 Abgabe 2", "run",
                 ENTRANT_DIVER);
    entrants_shell("mkdir class/logs");
    const Run run =
        program_run("tournament --entrants class --trust --games 1 --log-dir class/logs/");
    ASSERT_CONTAINS(run.out, "2 of 2 games");
    ASSERT_CONTAINS(run.out, " 1= Maximiliane Musterfrau-Langens...pe 12 Abgabe 2 ");
}

TEST(an_entrant_is_not_blamed_for_a_temporary_folder_in_which_nothing_can_run)
{
    if (program_shell("unshare -m true").status != 0)
        SKIP("only root can mount a file system");
    entrants_add("ann", "run", ENTRANT_DIVER);
    const Run run = program_shell(
        "mkdir tmp; TMPDIR=$PWD/tmp unshare -m sh -c 'mount -t tmpfs -o noexec none tmp && "
        "\"$SPACEBALLS\" tournament ann idle --trust'");
    ASSERT_CONTAINS(run.err, "mounted `noexec`; set TMPDIR");
    ck_assert_str_eq(run.out, "");
}

TEST(a_folder_past_the_limit_forfeits_and_is_not_read)
{
    entrants_add("ann", "run", ENTRANT_DIVER);
    entrants_shell("truncate -s 100G ann/film");
    ASSERT_CONTAINS(program_run("check ann --trust").out, "too large; expected at most 256 MiB");
}

TEST(check_tries_both_sides_and_fails_if_any_entrant_does)
{
    entrants_require_confinement();
    entrants_add("class/ann", "run", ENTRANT_DIVER);
    entrants_add("class/bob", "run",
                 "read -r _; read -r _ side; [ $side = red ] || exit 3; " ENTRANT_DIVER);
    entrants_add("class", "late.zip", "");
    entrants_add("class/.git", "run", "");
    Run run = program_run("check --entrants class");
    ck_assert_str_eq(run.out, "ok     ann: lost as red (wall), lost as blue (wall)\nFAILS  bob\n"
                              "         as blue: exited with status 3 before saying `ready`\n");
    ASSERT_CONTAINS(run.err, "class/late.zip: left out");
    ASSERT_CONTAINS(run.err, "1 of 2 pilots failed");
    ck_assert_int_eq(run.status, 1);
    run = program_run("check folder:class/ann/ --json");
    ck_assert_str_eq(run.out,
                     "[{\"pilot\":\"ann\",\"command\":\"folder:class/ann/\",\"sound\":true,"
                     "\"red\":{\"seed\":1,\"ticks\":32,\"winner\":\"blue\",\"reason\":\"wall\","
                     "\"problem\":null},"
                     "\"blue\":{\"seed\":1,\"ticks\":32,\"winner\":\"red\",\"reason\":\"wall\","
                     "\"problem\":null}}]\n");
    ck_assert_int_eq(run.status, 0);
}

TEST(check_tries_the_first_and_the_last_seat_of_any_game)
{
    Run run = program_run("check idle --game melee --players 3");
    ASSERT_CONTAINS(run.out, "ok     idle: place 3 of 3 as red (");
    ASSERT_CONTAINS(run.out, "), place 3 of 3 as green (");
    entrants_add("ann", "run", ENTRANT_ON_GO("echo oops"));
    run = program_run("check idle ann --trust --game asteroids --rules timed --json");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.out, "[{\"pilot\":\"idle\",\"sound\":true,\"ship\":{\"seed\":1,");
    ASSERT_CONTAINS(run.out, "\"points\":0,\"problem\":\"tick 1: answered `oops`");
    ASSERT_CONTAINS(run.err, "1 of 2 pilots failed with --game asteroids;");
    test_write_file("crowd.roster", "ann = hard\n");
    ck_assert_int_eq(program_run("check crowd.roster --game melee").status, 0);
    ASSERT_CONTAINS(program_run("check crowd.roster").out, "but of --game melee");
}

TEST(a_pilot_for_another_game_is_pointed_to_the_option)
{
    entrants_add("ann", "run", ENTRANT_ON_GO("echo 1 -1e-3 boost"));
    ASSERT_CONTAINS(program_run("check ann --trust").out, "that is an answer for --game melee");
    entrants_add("ann", "run", ENTRANT_ON_GO("exit 1"));
    ASSERT_CONTAINS(program_run("match ann --game asteroids --trust").err,
                    "this is --game asteroids, so check that it was not written for another");
    entrants_add("team", "beschleunigung.m", "");
    ASSERT_CONTAINS(program_run("check team --game asteroids --trust").out,
                    "a Matlab team cannot fly in Asteroids");
}

TEST(a_folder_is_compiled_once_for_all_its_games)
{
    entrants_add("ann", "pilot.c", "");
    test_write_file("program", "#!/bin/sh\n" ENTRANT_DIVER);
    entrants_add("bin", "cc", "#!/bin/sh\necho compiled >>\"$TOP/calls\"; cp \"$TOP/program\" $3");
    const Run run = program_shell("chmod +x bin/cc; TOP=$PWD PATH=$PWD/bin:$PATH \"$SPACEBALLS\" "
                                  "match ann idle --games 3 --trust");
    ASSERT_CONTAINS(run.out, "wall 3");
    ck_assert_str_eq(test_read_file("calls"), "compiled\n");
}

TEST(every_game_gets_a_fresh_copy_of_the_folder_as_it_was_at_the_start)
{
    entrants_add("ann", "run", "echo 'exit 3' >\"$HOME/ann/run\"; " FORGETFUL);
    const Run run = program_run("match ann idle --games 3 --trust --json");
    int dives = 0;
    for (const char *at = run.out; (at = strstr(at, "\"ticks\":32,")); at++)
        dives++;
    ck_assert_int_eq(dives, 3);
}

TEST(commands_play_one_game_at_a_time_unless_jobs_asks_for_more)
{
    test_write_file("pilot", "mkdir playing || exit; sleep 0.05; rmdir playing; " ENTRANT_DIVER);
    ASSERT_CONTAINS(program_run("tournament 'exec:sh pilot' idle rookie --games 4 --json").out,
                    "\"forfeits\":0,\"causes\":[],\"strays\":null,\"thinking\":{");
    /* Each of these two games waits for the other to begin. */
    test_write_file(
        "pilot",
        "mkdir first || mkdir second; until [ -e second ]; do sleep 0.01; done; " ENTRANT_DIVER);
    ck_assert_int_eq(program_run("tournament 'exec:sh pilot' idle --games 1 --jobs 2").status, 0);
}

TEST(a_tournament_takes_two_hundred_folders)
{
    entrants_require_confinement();
    entrants_shell("for i in $(seq 200); do mkdir -p class/$i; done");
    for (int i = 1; i <= 200; i += 10) {
        char folder[32];
        snprintf(folder, sizeof folder, "class/%d", i);
        entrants_add(folder, "run", ENTRANT_DIVER);
    }
    const Run run =
        program_run("tournament rookie --entrants class --gauntlet --games 1 --results r");
    ASSERT_CONTAINS(run.out, "400 of 400 games");
    ASSERT_CONTAINS(run.out, "\n  1  rookie   400     0     0 100.0%");
    ASSERT_CONTAINS(run.out, "  2, 2 games, first at seed");
    char *table = strdup(run.out);
    ck_assert_str_eq(program_run("standings r").out, table);
    free(table);
}

/* Each pilot but the last four coasts for a number of ticks, and then dives. */
static void write_class(void)
{
    /* AddressSanitizer holds on to freed memory, and 256 MB of that would slow thousands of forks.
     */
    setenv("ASAN_OPTIONS", "exitcode=99:quarantine_size_mb=4", true);
    /* The balls drift into the wall within 20 ticks, which keeps the games short. */
    test_write_file("tiny", "fuel 0.5 0.5\nred-velocity 0 -0.025\nblue-velocity 0 -0.025\n");
    for (int i = 1; i <= 26; i++) {
        char folder[32];
        char script[256];
        snprintf(folder, sizeof folder, "class/pupil-%d", i);
        snprintf(script, sizeof script, "n=%d; " ENTRANT_ON_GO("echo 0 $(((n -= 1) < 0 ? -1 : 0))"),
                 i / 2);
        entrants_add(folder, "run", script);
    }
    entrants_add("class/crasher", "run",
                 "echo ready; echo 0 0; echo \"$PWD/run: oops\" >&2; kill -SEGV $$");
    entrants_add("class/hog", "run",
                 "spin() { while :; do :; done; }; " ENTRANT_ON_GO(
                     "[ $n ] && { spin & spin; }; n=1; echo 0 0"));
    entrants_add("class/writer", "run", "echo exit >>run.new; mv run.new run; " FORGETFUL);
    entrants_shell("mkdir class/snooper; echo \"cat $PWD/class/hog/run || echo exit "
                   ">$PWD/class/pupil-1/run\" >class/snooper/run");
    entrants_shell("echo '" ENTRANT_DIVER "' >>class/snooper/run; cp -R class handed-in");
}

/* Keeps every core busy until the test ends. */
static void load_machine(int spinners)
{
    for (int i = 0; i < spinners; i++) {
        if (fork() != 0)
            continue;
        setsid(); /* the scheduler may share time between sessions first */
        for (;;) {
        }
    }
}

/* In a session of its own, or it would share one spinner's worth of time with every other test. */
#define CLASS                                                                             \
    "setsid \"$SPACEBALLS\" tournament --entrants class --arena tiny --seed 1 --games 1 " \
    "--timeout 30 "

/* The right table is in class.txt. It leaves out the times, which are measured. */
static void assert_class_table(const char *command)
{
    test_write_file("table", program_shell(command).out);
    entrants_shell("sed -E 's/ +[0-9]+[.][0-9]{2} +[0-9]+[.][0-9]$//' table | diff '" SOURCE_ROOT
                   "/tests/cli/class.txt' -");
    entrants_shell("diff -r class handed-in");
}

TEST(a_class_gets_the_right_table_with_one_job)
{
    entrants_require_confinement();
    write_class();
    assert_class_table(CLASS "--jobs 1");
}

TEST(a_class_gets_the_same_table_with_four_jobs_under_load_and_when_resumed)
{
    entrants_require_confinement();
    write_class();
    load_machine(2);
    ASSERT_CONTAINS(
        program_shell(CLASS
                      "--jobs 4 --results r & until [ $(cat r 2>&- | grep -c ^game) -gt 300 ]; "
                      "do sleep 0.05; done; kill -INT $!; wait $!")
            .err,
        "interrupted after");
    /* A results file keeps the best games, which are named after the table. */
    assert_class_table(CLASS "--jobs 4 --results r | tee whole | sed '/^The best games:/,$d' | "
                             "sed '$d'");
    ASSERT_CONTAINS(test_read_file("whole"), "\n\nThe best games:\n  The final");
}

TEST(a_pilot_is_charged_for_its_own_time_and_not_for_the_load)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    test_write_file("pilot.py", "import sys, time\n"
                                "print('ready', flush=True)\n"
                                "for line in sys.stdin:\n"
                                "    if line == 'tick 3\\n':\n"
                                "        end = time.process_time() + 0.1\n"
                                "        while time.process_time() < end: pass\n"
                                "    if line == 'go\\n': print(0, -1, flush=True)\n");
    Run run = program_run("match 'exec:python3 pilot.py' idle --timeout 50");
    ASSERT_CONTAINS(run.err, "ran out of time (50 ms); it was computing");
    ck_assert_ptr_null(strstr(run.err, "flush"));
    load_machine(5);
    run = program_run(
        "match 'exec:/usr/bin/python3 pilot.py' idle --timeout 250 --budget 250 --json");
    ASSERT_CONTAINS(run.out, "\"reason\":\"wall\"");
}

TEST(a_python_error_is_quoted_with_its_place_in_the_entrants_own_code)
{
    assert_hint("pilot.py", "import random\nrandom.choice([])\n",
                "its log ends: pilot.py:2: IndexError");
    assert_hint("pilot.py", "\n\nx = = 1\n", "its log ends: pilot.py:3: SyntaxError");
    entrants_add("ann", "pilot.py", "print('ready', flush=True)\ninput()\n[][0]\n");
    program_run("match ann idle --trust --record-dir out");
    entrants_shell("grep -rq 'pilot.py' out && ! grep -r /entrant/ out");
}

TEST(two_main_files_are_refused_by_name)
{
    entrants_add("ann", "pilot.c", "");
    entrants_add("ann", "pilot.py", "");
    ASSERT_CONTAINS(program_run("check ann --trust").out, "both `pilot.c` and `pilot.py`");
}

TEST(a_mistyped_folder_is_said_not_to_exist)
{
    ASSERT_CONTAINS(program_run("match class/mien idle").err,
                    "unknown pilot `class/mien`; no such folder or file exists");
    entrants_add("ann", "pilot.py", "");
    ASSERT_CONTAINS(program_run("match ann/pilot.py idle").err, "give `exec:`");
}
