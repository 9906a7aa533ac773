#include "support/program.h"
#include "support/test.h"
#include "text/util.h"

#define LOB "par 1\nfuel 0.1 0.3\n"
#define IMPOSSIBLE                                                           \
    "title Level #1\ngame duel\ngoal fuel at least 5\nstar time at most 9\n" \
    "star keys none\nbrief Tap {rihgt}.\nmap\nfuel 0.5 0.5\n"

TEST(every_built_in_file_and_every_fixture_is_sound)
{
    const Run run = program_shell(
        "cd '" SOURCE_ROOT "' && find data tests/fixtures -type f \\( -name '*.level' -o -name "
        "'*.arena' -o -name '*.mission' -o -name '*.theme' -o -path 'tests/*' \\) ! -name "
        "README.md ! -name '*.db' ! -name '*-output.txt' | xargs -n 200 \"$SPACEBALLS\" check "
        ">\"$HOME/report\"; status=$?; grep -v ^ok \"$HOME/report\"; exit $status");
    ck_assert_msg(run.status == 0, "%.1500s%.500s", run.out, run.err);
    const char *report = test_read_file("report");
    ASSERT_CONTAINS(report, "tutorial.txt: save, Asteroids");
    ASSERT_CONTAINS(report, "v1-arcade/limits: limits");
}

TEST(a_level_is_proven_by_its_solution)
{
    test_write_file("proven.level", LOB "solution 90 60\n");
    test_write_file("bare.level", LOB);
    test_write_file("fails.level", LOB "solution 0 2\n");
    test_write_file("slow.level", LOB "solution 90 2\nsolution 90 60\n");
    Run run = program_run("check proven.level bare.level");
    ck_assert_str_eq(run.out,
                     "ok     proven.level: level, par 1, its solution clears it in 1 throw\n"
                     "ok     bare.level: level, par 1, unproven: it has no `solution` lines\n");
    ck_assert_int_eq(run.status, 0);
    run = program_run("check fails.level bare.level slow.level");
    ASSERT_CONTAINS(run.out, "FAILS  fails.level: level\n         fails.level:3: ");
    ASSERT_CONTAINS(run.out, "FAILS  slow.level: level\n         slow.level:");
    ck_assert_str_eq(run.err, "spaceballs: 2 of 3 files or codes failed\n");
    ck_assert_int_eq(run.status, 1);
}

TEST(a_challenge_that_cannot_be_beaten_is_to_be_matched)
{
    const Run run = program_shell("for n in 1 2; do \"$SPACEBALLS\" check "
                                  "$(\"$SPACEBALLS\" share bounce --level lob --beat $n); done");
    ASSERT_CONTAINS(run.out, "match 1 throw in Bounce");
    ASSERT_CONTAINS(run.out, "beat 2 throws in Bounce");
}

TEST(pilots_and_files_are_reported_in_the_order_given)
{
    test_write_file("m", IMPOSSIBLE);
    test_write_file("rookie", LOB);
    const Run run = program_shell("\"$SPACEBALLS\" check m idle lob rookie rookie.mission --json | "
                                  "grep -oE '\"(thing|pilot|kind)\":\"[a-z.]*\"' | tr -d '\\n'");
    ck_assert_str_eq(run.out, "\"thing\":\"m\"\"kind\":\"mission\"\"pilot\":\"idle\""
                              "\"thing\":\"lob\"\"kind\":\"level\"\"pilot\":\"rookie\""
                              "\"thing\":\"rookie.mission\"\"kind\":\"mission\"");
}

TEST(json_has_each_problem_with_its_line)
{
    test_write_file("a\"b.arena", "feul 1 1\n\nmine 2 2\n");
    const Run run = program_run("check 'a\"b.arena' gone.level --json");
    ASSERT_CONTAINS(run.out, "[{\"thing\":\"a\\\"b.arena\",\"origin\":\"file\",\"kind\":\"arena\","
                             "\"sound\":false,\"unproven\":false,\"summary\":null,\"problems\":"
                             "[{\"line\":1,\"message\":\"unknown keyword `feul`");
    ASSERT_CONTAINS(run.out, "},{\"line\":3,\"message\":\"`2` is out of range");
    ASSERT_CONTAINS(run.out, "{\"line\":null,\"message\":\"No such file or directory\"}]}]\n");
    ck_assert_int_eq(run.status, 1);
}

TEST(a_code_is_checked_as_a_word_or_in_a_file)
{
    const Run run = program_shell("code=$(\"$SPACEBALLS\" share lob); echo \"Try $code.\" >mail; "
                                  "\"$SPACEBALLS\" check $code mail ${code%?????????}");
    ASSERT_CONTAINS(run.out, "...: code of lob.level, par 1, its solution clears it");
    ASSERT_CONTAINS(run.out, "\nok     mail: code of lob.level, par 1");
    ASSERT_CONTAINS(run.out, "\nFAILS  SB");
    ck_assert_int_eq(run.status, 1);
}

TEST(a_file_with_no_header_is_known_by_its_lines)
{
    static const char *const cases[][2] = {
        {"fuel 0.5 0.5\n", "ok     file: arena, 1 fuel, 0 mines"},
        {"pra 2\nplatform 0.5 0.5 1 1\nfuel 0.2 0.2\ngravity 2\n", "FAILS  file: level"},
        {"fuel #80ff60\n", "ok     file: theme"},
        {"fps 20\nbind pause x\n", "ok     file: config, 1 setting, 1 binding"},
        {"fps 20\ntheme lihgt\n", "file:2: unknown theme `lihgt` (did you mean `light`?)"},
        {"visitors 9\n", "ok     file: limits, for up to 9 visitors"},
        {"ace\nmine = exec:touch flown\n", "ok     file: roster, 2 pilots"},
        {"spaceballs-scores 5\nscore x\nend\n", "file:2: "},
        {"import sys\nprint(1)\n", "FAILS  file\n         this is no file of spaceballs"},
        {"", "the file is empty"},
        {"\xff\xfe"
         "fuel",
         "the text is UTF-16"},
        {"fuel 0.5 0.5\n\033[32mmine 0.2 0.2\033[0m\n", "file:2: found a terminal's colour code"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        test_write_file("file", cases[i][0]);
        ASSERT_CONTAINS(program_run("check file").out, cases[i][1]);
    }
    ck_assert_str_eq(program_shell("ls -A").out, "file\n");
}

TEST(a_word_that_is_nothing_is_still_an_unknown_pilot)
{
    const Run run = program_run("check lob rokie");
    ASSERT_CONTAINS(run.err, "unknown pilot `rokie` (did you mean `rookie`?)");
    ck_assert_int_eq(run.status, 2);
    ck_assert_int_eq(program_run("check").status, 2);
}

TEST(a_mission_that_fails_the_check_still_opens_with_a_warning)
{
    test_write_file("my.mission", IMPOSSIBLE);
    const Run run = program_run("campaign my.mission --json");
    ASSERT_CONTAINS(run.out, "\"title\":\"Level #1\"");
    ASSERT_CONTAINS(run.err, "warning: my.mission:3: the goal cannot be met");
    ck_assert_int_eq(run.status, 0);
    ck_assert_int_eq(program_run("check my.mission").status, 1);
}
