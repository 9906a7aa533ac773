#include "contest/fingerprint.h"
#include "support/entrants.h"
#include "support/test.h"

static void assert_notices(const char *command, const char *change, bool noticed)
{
    const uint64_t before = fingerprint_of_command(command).hash;
    entrants_shell(change);
    REQUIRE((fingerprint_of_command(command).hash != before) == noticed, "`%s` after `%s`", command,
            change);
}

TEST(a_change_to_a_file_of_the_command_is_noticed)
{
    entrants_add("my pilot/lib", "way.py", "1");
    entrants_add("my pilot", "main.py", "import helper\nfrom lib import way\n");
    entrants_add("my pilot", "helper.py", "import deeper");
    entrants_add("my pilot", "deeper.py", "1");
    entrants_add(".", "model", "1");
    assert_notices("python3 'my pilot/main.py'", "echo >>'my pilot/main.py'", true);
    assert_notices("cd my\\ pilot && python3 main.py", "echo >>'my pilot/deeper.py'", true);
    assert_notices("cd \"my pilot\"; python3 -m main", "echo >>'my pilot/lib/way.py'", true);
    assert_notices("cd 'my pilot'; python3 -m lib.way", "echo >>'my pilot/lib/way.py'", true);
    assert_notices("make -s run", "echo 1 >pilot.c", true);
    assert_notices("sh -c 'pilot --weights=model'", "echo >>model", true);
    assert_notices("./model", "chmod +x model", true);
    assert_notices("pilot ~/model", "echo >>model", true);
    entrants_shell("echo 'exec ./engine' >wrapper; echo 1 >engine; chmod +x engine");
    assert_notices("sh wrapper", "echo >>engine", true);
}

TEST(a_neighbour_or_a_file_that_the_pilot_writes_is_no_part_of_it)
{
    entrants_add(".", "new.py", "if word == 'mine': open('memory', 'a')");
    entrants_shell("for file in mine.py memory errors; do echo 1 >$file; done");
    assert_notices("python3 new.py 2>>errors", "echo | tee -a mine.py memory errors", false);
}

TEST(a_program_is_the_same_wherever_it_lies_and_another_with_other_arguments)
{
    entrants_add("a", "pilot", "1");
    entrants_add("b", "copy", "1");
    const uint64_t hash = fingerprint_of_command("a/pilot --depth 3").hash;
    ck_assert_uint_eq(fingerprint_of_command("cd b && ./copy --depth 3").hash, hash);
    ck_assert_uint_ne(fingerprint_of_command("a/pilot --depth 4").hash, hash);
    ck_assert_uint_ne(fingerprint_of_command("cd a && make").hash,
                      fingerprint_of_command("cd b && make").hash);
}
