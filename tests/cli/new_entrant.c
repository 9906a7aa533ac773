#include "games/registry.h"
#include "support/entrants.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>

enum { MAX_STARTER_LINES = 79 };

/* Writes each game's starter, and plays a tournament of it and `idle`. */
static void assert_starters_beat_idle(const char *language, const char *file)
{
    entrants_require_confinement();
    for (const Game *const *game = GAMES; *game; game++) {
        const char *name = (*game)->name;
        char text[256];
        int lines = 0;
        if (!(*game)->contest)
            continue;
        snprintf(text, sizeof text, "new %s/mine --game %s --language %s", name, name, language);
        ck_assert_int_eq(program_run(text).status, 0);
        snprintf(text, sizeof text, "%s/mine/%s", name, file);
        for (const char *at = test_read_file(text); *at; at++)
            lines += *at == '\n';
        ck_assert_int_le(lines, MAX_STARTER_LINES);
        snprintf(text, sizeof text, "tournament idle %s/mine --game %s --seed 1 --games 1 --json",
                 name, name);
        const Run run = program_run(text);
        REQUIRE(run.status == 0 && !strstr(run.err, "spaceballs:"), "%s: %s", name, run.err);
        /* Pilots that are level are listed by name, which would put `idle` first. */
        ASSERT_CONTAINS(run.out, "\"standings\":[{\"pilot\":\"mine\"");
    }
}

TEST(every_python_starter_is_short_and_beats_idle)
{
    assert_starters_beat_idle("python", "pilot.py");
}

TEST(every_c_starter_is_short_and_beats_idle)
{
    assert_starters_beat_idle("c", "pilot.c");
}

TEST(a_new_entrant_is_in_python_and_for_the_duel)
{
    ck_assert_int_eq(program_run("new mine").status, 0);
    entrants_shell("cmp mine/pilot.py '" SOURCE_ROOT "/data/pilots/starter.py'");
}

TEST(the_commands_that_new_prints_name_the_folder_in_one_shell_word)
{
    const Run run = program_shell(
        "spaceballs() { printf '<%s>' \"$@\"; }; "
        "eval \"$(\"$SPACEBALLS\" new \"it's a=b\" --game melee | grep '^  spaceballs')\"");
    ck_assert_str_eq(run.out, "<melee><--demo><--pilot><folder:it's a=b>"
                              "<match><--game><melee><folder:it's a=b><easy><--games><10>");
    ASSERT_CONTAINS(program_run("new class/mine").out, "match class/mine rookie --games 10");
    ASSERT_CONTAINS(program_run("new idle").out, "match folder:idle rookie");
}

TEST(new_never_replaces_or_joins_a_pilot)
{
    entrants_add("mine", "pilot.py", "my work\n");
    Run run = program_run("new mine");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "already holds `pilot.py`");
    ck_assert_int_eq(program_run("new mine --language c").status, 1);
    ck_assert_str_eq(test_read_file("mine/pilot.py"), "my work\n");
    entrants_add("repository", ".gitignore", "");
    ck_assert_int_eq(program_run("new repository").status, 0);
}

TEST(new_makes_nothing_for_an_unknown_language_or_a_game_without_pilots)
{
    const Run run = program_run("new mine --language rust");
    ck_assert_int_eq(run.status, 2);
    ASSERT_CONTAINS(run.err, "expected `python` or `c`");
    ck_assert_int_eq(program_run("new mine --game bounce").status, 2);
    entrants_shell("test ! -e mine");
}
