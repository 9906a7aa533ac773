#include "support/entrants.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>

/* Lets a script say `spaceballs`, as the documents do. */
#define ON_PATH "PATH=$(dirname \"$SPACEBALLS\"):$PATH; "
#define STARTERS "cp -R '" SOURCE_ROOT "/data/pilots/.' . && "
#define DIVER                                                                                      \
    "'exec:echo ready; echo diving >&2; while read -r word rest; do [ $word = go ] && echo 0 -1; " \
    "done'"
#define CLIMBER "'exec:echo ready; yes 0 1'"

/* Runs the lines of a file that sed prints as a script, with more words on the last of them. */
static void assert_red_wins(const char *setup, const char *sed_words, const char *more)
{
    char command[2048];
    snprintf(command, sizeof command, ON_PATH "%s eval \"$(sed -n %s) --seed 1 %s\"", setup,
             sed_words, more);
    const Run run = program_shell(command);
    ck_assert_str_eq(run.err, "");
    ASSERT_CONTAINS(run.out, "100.0%   catch");
    ASSERT_CONTAINS(run.out, "Watch blue lose");
}

TEST(the_octave_starter_beats_idle)
{
    test_require_program("octave-cli");
    entrants_require_confinement();
    test_write_file("tiny.arena", "fuel 0.1 0.03\n");
    assert_red_wins(STARTERS, "'s/THIS-FOLDER/octave/; s/^%     //p' octave/beschleunigung.m",
                    "--arena tiny.arena");
}

TEST(the_first_pilot_of_the_manual_beats_idle)
{
    assert_red_wins("cp '" SOURCE_ROOT "/man/spaceballs-pilot.7' page && "
                    "sed -n '/^import sys/,/^[.]Ed/p' page | sed '$d' >first.py && ",
                    "\"s/.(aq/'/g; s/ --games 10//; /^spaceballs match.*first.py/p\" page", "");
}

TEST(match_says_how_games_ended)
{
    test_write_file("tiny.arena", "fuel 0.015 0.03\nmine 0.985 0.1\n");
    static const char *const cases[][2] = {
        {"idle " DIVER, "red won       1  100.0%   wall 1\n"},
        {"idle " CLIMBER, "red won       1  100.0%   mine 1\n"},
        {"'exec:echo ready' idle", "blue won      1  100.0%   forfeit 1\n"},
        {DIVER " " DIVER, "drawn         1  100.0%   both crashed 1\n"},
        {"idle idle", "drawn         1  100.0%   on fuel, red was ahead 1\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char arguments[256];
        snprintf(arguments, sizeof arguments, "match %s --arena tiny.arena", cases[i][0]);
        const Run run = program_run(arguments);
        ASSERT_CONTAINS(run.out, cases[i][1]);
    }
    test_write_file("tiny.arena", "fuel 0.985 0.03\n");
    const Run run = program_run("match idle idle --arena tiny.arena");
    ASSERT_CONTAINS(run.out, "on fuel, red was behind 1\n");
}

TEST(the_printed_command_names_the_first_lost_game_in_shell_words)
{
    test_write_file("it's tiny", "fuel 0.5 0.5\n");
    const Run run = program_shell(
        "spaceballs() { printf '<%s>' \"$@\"; }; eval \"$(\"$SPACEBALLS\" match idle " DIVER
        " --arena \"it's tiny\" --seed 8 --games 2 | tail -n 1)\"");
    ck_assert_str_eq(run.out, "<duel><--red><idle><--blue><exec:echo ready; echo diving >&2; "
                              "while read -r word rest; do [ $word = go ] && echo 0 -1; "
                              "done><--arena><it's tiny><--seed><8><--rounds><1>");
}

TEST(logs_and_replays_are_kept_for_every_game)
{
    const Run run = program_shell(
        "\"$SPACEBALLS\" match idle " DIVER " --seed 4 --games 2 --jobs 2 --log-dir a/logs "
        "--record-dir a/games && \"$SPACEBALLS\" replay a/games/seed-4.replay --check "
        "&& \"$SPACEBALLS\" replay a/games/seed-5.replay --check");
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(test_read_file("a/logs/seed-4-blue.log"), "diving\n");
    ck_assert_str_eq(test_read_file("a/logs/seed-5-blue.log"), "diving\n");
}
