#include "games/registry.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>

/* Python's reader is strict, but for a repeated key and NaN, which this makes it refuse. */
static const char CHECKER[] =
    "import json, sys\n"
    "def unique(pairs):\n"
    "    assert len(dict(pairs)) == len(pairs), pairs\n"
    "    return dict(pairs)\n"
    "lines = [json.loads(line, object_pairs_hook=unique, parse_constant=int) for line in "
    "sys.stdin]\n"
    "assert [line['tick'] for line in lines] == list(range(1, len(lines) + 1))\n"
    "print(len(lines), lines[-1]['game'], len(lines[-1]['commands']) > 0)\n";

TEST(every_game_prints_a_line_of_sound_json_for_each_tick)
{
    test_write_file("check.py", CHECKER);
    for (const Game *const *game = GAMES; *game; game++) {
        Session session = sample_session(*game, (Setup){.seed = 2}, "guard:you", "you");
        char expected[64];
        sample_record("a.replay", &session, 300);
        session_close(&session);
        snprintf(expected, sizeof expected, "300 %s True\n", (*game)->name);
        const Run run = program_shell("\"$SPACEBALLS\" replay a.replay --json | python3 check.py");
        ck_assert_str_eq(run.err, "");
        ck_assert_str_eq(run.out, expected);
    }
}

TEST(a_tick_has_the_state_after_it_and_what_the_pilot_said_before_it)
{
    test_write_file("pilot", "echo ready; while read -r word rest; do case $word in\n"
                             "tick) printf 'at \"%s\" #\\033\\n' $rest >&2;;\n"
                             "go) echo 'draw label 0.5 0.25 #1 100%'; echo -2 0;; esac; done\n");
    program_run("match idle 'exec:sh pilot' --seed 1 --record-dir . --jobs 1");
    const Run run = program_shell("\"$SPACEBALLS\" replay seed-1.replay --json | sed -n 2p");
    ASSERT_CONTAINS(run.out, "\"clock\":{\"tick\":2,");
    ASSERT_CONTAINS(run.out, "\"vel\":[-0.002,0],\"acc\":[-0.1,0],\"fuel\":0");
    ASSERT_CONTAINS(run.out, "{\"seat\":\"blue\",\"thrust\":[-2,0],\"turn\":0,\"buttons\":0,"
                             "\"log\":[\"at \\\"2\\\" #?\"],"
                             "\"draw\":[{\"label\":[0.5,0.25],\"text\":\"#1 100%\"}]}]}\n");
}

TEST(a_cut_replay_is_printed_as_far_as_it_goes)
{
    program_run("match idle idle --seed 1 --record-dir .");
    const Run run = program_shell("awk '/^tick/ && ++n > 7 { exit } 1' seed-1.replay >cut.replay; "
                                  "\"$SPACEBALLS\" replay cut.replay --json >lines; echo $?; "
                                  "wc -l <lines");
    ck_assert_str_eq(run.out, "1\n7\n");
    ASSERT_CONTAINS(run.err, "cut short after tick 7");
}

TEST(no_game_prints_an_integer_that_a_double_would_round)
{
    test_write_file("check.py",
                    "import json, sys\n"
                    "def safe(digits):\n"
                    "    assert abs(int(digits)) < 2**53, digits\n"
                    "print(len([json.loads(line, parse_int=safe) for line in sys.stdin]))\n");
    for (const Game *const *game = GAMES; *game; game++) {
        Session session =
            sample_session(*game, (Setup){.seed = UINT64_MAX - 9}, "guard:you", "you");
        sample_record("a.replay", &session, 5);
        session_close(&session);
        const Run run = program_shell("\"$SPACEBALLS\" replay a.replay --json | python3 check.py");
        ck_assert_str_eq(run.err, "");
        ck_assert_str_eq(run.out, "5\n");
    }
}
