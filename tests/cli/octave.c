#include "support/entrants.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define HABITS "'" SOURCE_ROOT "/tests/teams/habits'"
#define HEADER "function bes = beschleunigung(spiel, farbe)\n"

static void require_octave(void)
{
    test_require_program("octave-cli");
    entrants_require_confinement();
}

static void write_team(const char *source)
{
    mkdir("team", 0700);
    test_write_file("team/beschleunigung.m", source);
}

/* Flying down, the team meets the wall in tick 32. */
static Run play_team(const char *source)
{
    write_team(source);
    test_write_file("tiny.arena", "fuel 0.5 0.5\n");
    return program_run("match octave:team idle --arena tiny.arena --seed 1 --json");
}

static void assert_meets_the_wall(const char *source)
{
    const Run run = play_team(source);
    ck_assert_str_eq(run.err, "");
    ASSERT_CONTAINS(run.out, "\"reason\":\"wall\"");
}

static void assert_forfeit(const char *source, const char *message)
{
    const Run run = play_team(source);
    ASSERT_CONTAINS(run.err, message);
    ASSERT_CONTAINS(run.out, "\"winner\":\"blue\",\"reason\":\"forfeit\"");
}

static void assert_refused(Run run, const char *message)
{
    ASSERT_CONTAINS(run.err, message);
    ck_assert_int_eq(run.status, 1);
}

TEST(a_team_with_every_habit_plays_both_sides_and_leaves_nothing_behind)
{
    require_octave();
    test_write_file("tiny.arena", "fuel 0.015 0.036\nfuel 0.985 0.036\nmine 0.015 0.08\n");
    const Run run = program_shell(
        "team=\"Jörg's \\\"\\$1\\\" [team]\" && cp -R " HABITS " \"$team\" && mkdir tmp && "
        "TMPDIR=$PWD/tmp \"$SPACEBALLS\" match \"octave:$team\" \"octave:./tmp/../$team/\" "
        "--arena tiny.arena --seed 1 --json --log-dir logs && rmdir tmp && diff -r " HABITS
        " \"$team\"");
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.status, 0);
    ASSERT_CONTAINS(run.out, "\"ticks\":32,\"winner\":\"blue\",\"reason\":\"mine\"");
    ASSERT_CONTAINS(test_read_file("logs/seed-1-red.log"), "Grüße von rot");
    ASSERT_CONTAINS(test_read_file("logs/seed-1-blue.log"), "Grüße von blau");
}

TEST(a_team_may_clear_everything_and_reuse_the_names_of_functions)
{
    require_octave();
    static const char *const names[] = {"merge", "fflush",    "stdin",  "strsplit", "isequal",
                                        "rows",  "fileparts", "update", "say"};
    write_team("");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char path[64];
        char source[128];
        snprintf(path, sizeof path, "team/%s.m", names[i]);
        snprintf(source, sizeof source, "function way = %s()\nway = [0 -1];\n", names[i]);
        test_write_file(path, source);
    }
    const Run run = play_team(HEADER "assert(isstruct(spiel.mine) && size(spiel.mine, 2) == 0);\n"
                                     "if spiel.i_t < 3, clear all; pause; bes = 0; return; end\n"
                                     "bes = single(update() + say() + merge());\n");
    ck_assert_str_eq(run.err, "");
    ASSERT_CONTAINS(run.out, "\"ticks\":34,\"winner\":\"blue\",\"reason\":\"wall\"");
}

TEST(a_team_that_draws_random_numbers_plays_the_same_game_again)
{
    require_octave();
    const char *source = HEADER "bes = [rand() + randn(), -9];\n";
    char *first = strdup(play_team(source).out);
    ASSERT_CONTAINS(first, "\"reason\":\"wall\"");
    ck_assert_str_eq(play_team(source).out, first);
    free(first);
}

TEST(drawing_does_no_harm)
{
    require_octave();
    assert_meets_the_wall(HEADER "hold on; h = plot(0, 0); delete(h); bes = [0 -1];\n"
                                 "set(spiel.tanke(1).graphics_handle, 'FaceColor', 'r');\n");
}

TEST(a_team_has_the_referees_functions_and_its_own_name)
{
    require_octave();
    write_team("");
    test_write_file(
        "team/team_daten.m",
        "function daten = team_daten\ndaten.name = 'Wir'; daten.mitarbeiter = {'A'};\n");
    assert_meets_the_wall(
        HEADER
        "own = spiel.rot; edge = struct('pos', [0.5 0.75], 'radius', 0.25);\n"
        "assert(~schnitt_kreis_bande(own) && schnitt_kreis_bande(edge));\n"
        "assert(schnitt_kreis_kreis(edge, spiel.tanke) && ~schnitt_kreis_kreis(own, edge));\n"
        "assert({own.name own.mitarbeiter spiel.blau.name}, {'Wir' {'A'} 'blau'});\n"
        "assert(spiel.farbe.hellrot, hsv2rgb([0.95 0.4 1]), 1e-9); bes = [0 -1];\n");
}

TEST(what_a_team_draws_in_the_arena_reaches_the_replay)
{
    require_octave();
    write_team(HEADER
               "persistent h; field = spiel.spielfeld_handle; bes = [0 -1];\n"
               "switch spiel.i_t\n"
               "case 1, h = line([0 0.5], [0 0.25], 'Parent', field, 'Color', 'r');\n"
               "case 2, set(h, 'XData', [0 1]); text(field, 0.5, 0.5, 'Zi\xe9l');\n"
               "case 3, delete(h); plot('nonsense'); hold(field, 'on');\n"
               "  rectangle('Position', [0 0 0.5 0.5], 'Curvature', [1 1], 'Parent', field);\n"
               "end\n");
    ck_assert_str_eq(program_run("match octave:team idle --seed 1 --record-dir .").err, "");
    ck_assert_str_eq(program_shell("grep ^draw seed-1.replay").out,
                     "draw 1 line 0 0 0.5 0.25\n"
                     "draw 1 label 0.5 0.5 Zi%C3%A9l\ndraw 1 line 0 0 1 0.25\n"
                     "draw 1 circle 0.25 0.25 0.25\ndraw 1 label 0.5 0.5 Zi%C3%A9l\n");
}

TEST(an_error_names_the_file_and_line_in_the_team)
{
    require_octave();
    write_team("");
    test_write_file("team/helper.m", "function helper()\ninner();\nfunction inner()\ncross(1);\n");
    assert_forfeit(HEADER "disp('thinking'); helper();\n", "its log ends: helper.m:4: ");
    assert_forfeit(HEADER "\nbes = [1 2)); % \xe4\n", "its log ends: beschleunigung.m:3: ");
    assert_forfeit(HEADER "error('zu sp\xe4t');\n", "beschleunigung.m:2: zu spät");
}

TEST(an_answer_of_the_wrong_shape_forfeits)
{
    require_octave();
    assert_forfeit(HEADER "bes = [1 2 3];\n", "returned a 1x3 double; expected a 1x2");
}

TEST(compiled_helpers_are_explained)
{
    require_octave();
    write_team("");
    test_write_file("team/secret.p", "");
    test_write_file("team/fast.mexw64", "");
    assert_forfeit(HEADER "bes = secret(1);\n", "cannot run compiled .p files");
    assert_forfeit(HEADER "bes = fast(1);\n", "mkoctfile --mex");
}

TEST(a_folder_that_cannot_run_is_refused)
{
    entrants_require_confinement();
    assert_refused(program_run("match octave:team idle"), "team: No such file");
    mkdir("team", 0700);
    assert_refused(program_run("match octave:team idle"), "no beschleunigung.m here");
    test_write_file("team/beschleunigung.p", "");
    assert_refused(program_run("match octave:team idle"), "cannot run compiled .p files");
}

TEST(text_reads_the_same_however_each_file_was_saved)
{
    require_octave();
    entrants_add("team", "windows.m",
                 "function t = windows()\r\nt = 'Gr\xfc\xdf"
                 "e \x80';\r\n");
    entrants_add("team", "plain.m", "function t = plain()\nt = 'Grüße €';\n");
    entrants_add("team", "old.txt",
                 "Gr\xfc\xdf"
                 "e \x80\n");
    entrants_add("team", "empty.m", "");
    entrants_add("team", "odd.m", "% \x81\x8d\n");
    assert_forfeit("\xef\xbb\xbf" HEADER
                   "assert(windows(), 'Grüße €'); assert(plain(), windows());\n"
                   "assert(fgetl(fopen('teams/rot/old.txt')), plain()); error(plain());\n",
                   "beschleunigung.m:3: Grüße €\n");
}

TEST(a_file_is_found_whatever_the_case_of_its_name)
{
    require_octave();
    entrants_shell(
        "mkdir -p team/Media; echo 7 >team/Media/Weg.TXT; octave-cli --norc --no-history "
        "--eval \"imwrite(zeros(2, 3, 3), 'team/Media/LOGO.jpg')\"");
    assert_meets_the_wall(HEADER "assert(size(spiel.rot.logo, 2), 3);\n"
                                 "assert(imread('teams/rot/media/Logo.jpg'), spiel.rot.logo);\n"
                                 "assert(load(fullfile('teams', farbe, 'MEDIA', 'Weg.txt')), 7);\n"
                                 "bes = [0 -1];\n");
}

TEST(a_team_that_writes_its_files_changes_only_its_copy)
{
    require_octave();
    entrants_add("team", "count.txt", "0\n");
    const Run run = play_team(HEADER "n = load('teams/rot/count.txt'); assert(n, spiel.i_t - 1);\n"
                                     "dlmwrite('teams/rot/count.txt', n + 1); bes = [0 -1];\n");
    ASSERT_CONTAINS(run.out, "\"reason\":\"wall\"");
    ck_assert_str_eq(test_read_file("team/count.txt"), "0\n");
}

TEST(a_complex_answer_is_named)
{
    require_octave();
    assert_forfeit(HEADER "bes = 1 + 2i;\n", "a complex number; expected [real(z) imag(z)]");
    const Run run = play_team(HEADER "bes = [sqrt(-1) -1];\n");
    ASSERT_CONTAINS(run.err, "returned a complex direction, and only its real part counts");
    ASSERT_CONTAINS(run.out, "\"reason\":\"wall\"");
}

TEST(without_octave_the_message_says_what_to_install)
{
    entrants_require_confinement();
    assert_refused(program_shell("PATH=$PWD \"$SPACEBALLS\" match octave:" HABITS " idle"),
                   "apt install octave");
}
