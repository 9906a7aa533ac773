#include "cli/commands.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>

enum { NAME_SIZE = 64 };

/* `names` ends with NULL. */
static void assert_lists_exactly(const char *item, const char *const *names)
{
    const char *manual = test_read_file(SOURCE_ROOT "/man/spaceballs.6");
    bool listed[NAME_SIZE] = {false};
    for (const char *at = manual; (at = strstr(at, item));) {
        char name[NAME_SIZE];
        int i = 0;
        at += strlen(item);
        snprintf(name, sizeof name, "%.*s", (int)strcspn(at, " \n"), at);
        while (names[i] && strcmp(names[i], name) != 0)
            i++;
        REQUIRE(names[i], "the manual lists %s, which does not exist", name);
        listed[i] = true;
    }
    for (int i = 0; names[i]; i++)
        REQUIRE(listed[i], "the manual lacks %s%s", item + 1, names[i]);
}

TEST(the_manual_lists_exactly_the_options)
{
    const char *names[OPTION_COUNT + 1] = {0};
    for (int i = 0; i < OPTION_COUNT; i++)
        names[i] = OPTIONS[i].name;
    assert_lists_exactly("\n.It Fl -", names);
}

TEST(the_manual_lists_exactly_the_commands)
{
    const char *names[NAME_SIZE] = {0};
    for (int i = 1; COMMANDS[i].name; i++)
        names[i - 1] = COMMANDS[i].name;
    assert_lists_exactly("\n.It Cm ", names);
}

TEST(the_help_names_everything_within_80_columns)
{
    const Run run = program_run("--help");
    ck_assert_int_eq(run.status, 0);
    for (int i = 0; i < OPTION_COUNT; i++)
        ASSERT_CONTAINS(run.out, OPTIONS[i].about);
    for (int i = 1; COMMANDS[i].name; i++)
        ASSERT_CONTAINS(run.out, COMMANDS[i].about);
    for (const char *line = run.out; *line; line += strcspn(line, "\n") + 1)
        REQUIRE(strcspn(line, "\n") <= 80, "too long: %.100s", line);
}

TEST(a_commands_help_has_only_its_own_options)
{
    const Run run = program_run("match --help");
    ASSERT_CONTAINS(run.out, "--jobs");
    ck_assert_ptr_null(strstr(run.out, "--fps"));
}

TEST(a_games_help_has_only_its_own_rules)
{
    ASSERT_CONTAINS(program_run("melee --help").out, "  easy (the default), normal or hard\n");
    ASSERT_CONTAINS(program_run("asteroids --help").out,
                    "  arcade (the default), classic, timed or voyage\n");
}

TEST(a_commands_help_gives_its_own_defaults)
{
    const Run share = program_run("share --help");
    ck_assert_ptr_null(strstr(share.out, "a new one"));
    ck_assert_ptr_null(strstr(share.out, "login name"));
    ASSERT_CONTAINS(program_run("check --help").out, "games (default: 1)");
    ASSERT_CONTAINS(program_run("duel --help").out, "seed (default: a new one)");
}

TEST(the_version_is_the_projects)
{
    ck_assert_str_eq(program_run("--version").out, "spaceballs " SPACEBALLS_VERSION "\n");
}
