#include "support/program.h"
#include "support/test.h"

enum { FAILURE = 1, USAGE = 2 };

static void assert_refused(const char *arguments, int status, const char *message)
{
    const Run run = program_run(arguments);
    ck_assert_msg(run.status == status, "%s: status %d: %s", arguments, run.status, run.err);
    ck_assert_str_eq(run.out, "");
    ck_assert_ptr_eq(strstr(run.err, "spaceballs: "), run.err);
    ASSERT_CONTAINS(run.err, message);
}

TEST(a_mistyped_name_gets_the_nearest_one_suggested)
{
    assert_refused("duel --sede 1", USAGE, "`--sede` (did you mean `--seed`?)");
    assert_refused("mach", USAGE, "command `mach` (did you mean `match`?)");
    assert_refused("match clasic idle", USAGE, "pilot `clasic` (did you mean `classic`?)");
    assert_refused("duel --blue guard:rokie", USAGE, "did you mean `rookie`?");
    assert_refused("match idle idle --arena rign", USAGE, "arena `rign` (did you mean `ring`?)");
}

TEST(the_start_of_a_name_beats_a_slip_and_the_commands_own_options_come_first)
{
    assert_refused("--rec", USAGE, "did you mean `--record`?");
    assert_refused("duel --rec a.replay", USAGE, "did you mean `--record`?");
    assert_refused("match idle idle --rec out", USAGE, "did you mean `--record-dir`?");
    assert_refused("duel --REC=a", USAGE, "did you mean `--record`?");
    assert_refused("host --gmaes 2", USAGE, "did you mean `--games`?");
}

TEST(a_voyages_options_are_refused_with_other_rules_and_with_wrong_values)
{
    assert_refused("asteroids --ship x", USAGE, "with the arcade rules; expected `--rules voyage`");
    assert_refused("host asteroids --rules timed --difficulty 2", USAGE, "with the timed rules");
    assert_refused("asteroids --date today", USAGE, "expected `--rules voyage`");
    assert_refused("host melee --ship x", USAGE, "--ship does not go with `host melee`");
    assert_refused("host asteroids --rules voyage --ship zzzzzz", USAGE,
                   "unknown ship `zzzzzz`; expected `");
    assert_refused("asteroids --rules voyage --difficulty 0", USAGE, "from 1 to 10");
    assert_refused("asteroids --rules voyage --difficulty 11", USAGE, "from 1 to 10");
    assert_refused("asteroids --rules voyage --date today --seed 1", USAGE, "the day settles it");
    assert_refused("asteroids --rules voyage --date 2027-02-30", USAGE, "YYYY-MM-DD");
}

TEST(an_option_like_no_other_points_to_the_help)
{
    assert_refused("--xylophone", USAGE, "`spaceballs --help`");
}

TEST(a_bad_value_is_named_with_what_was_expected)
{
    assert_refused("match idle idle --games 0", USAGE, "--games is `0`; expected a whole number");
    assert_refused("arena --seed -1", USAGE, "--seed is `-1`");
    assert_refused("arena --seed 18446744073709551616", USAGE, "to 18446744073709551615");
    assert_refused("duel --guard maybe", USAGE, "expected `on` or `off`");
    assert_refused("duel --red ''", USAGE, "--red is empty");
    assert_refused("arena --seed", USAGE, "--seed needs a value");
    assert_refused("match idle idle --json=yes", USAGE, "--json takes no value");
}

TEST(words_in_the_wrong_place_are_refused)
{
    assert_refused("arena --games 2", USAGE, "--games does not go with arena; it is for `match`");
    assert_refused("match idle", USAGE, "too few arguments");
    assert_refused("match idle idle extra", USAGE, "unexpected `extra`");
    assert_refused("match you idle", USAGE, "needs a screen");
}

TEST(a_bad_arena_file_is_a_failure_with_its_place)
{
    test_write_file("bad.arena", "spaceballs-arena 1\nfuel 0.5 0.5\nfuel 0.5 7\n");
    assert_refused("match idle idle --arena bad.arena", FAILURE, "bad.arena:3: ");
    assert_refused("match idle idle --arena ./no.arena", FAILURE, "no.arena: No such file");
}

TEST(a_pilot_that_never_starts_is_a_failure)
{
    assert_refused("match exec:false idle", FAILURE, "exited with status 1 before saying `ready`");
}

TEST(output_that_cannot_be_written_is_a_failure)
{
    assert_refused("arena >/dev/full", FAILURE, "standard output");
    assert_refused("--help >/dev/full", FAILURE, "standard output");
}

TEST(a_file_in_the_wrong_place_gets_a_pointer_to_the_right_one)
{
    test_write_file("first.py", "");
    test_write_file("game", "spaceballs-save 1\n");
    assert_refused("match first.py idle", USAGE, "give `exec:`");
    assert_refused("replay game --check", FAILURE, "a save opens with `spaceballs resume`");
    assert_refused("bounce --level 999", USAGE, "unknown level `999`");
    assert_refused("bounce --level 12", FAILURE, "not a terminal");
}
