#include "cli/roster.h"
#include "engine/rng.h"
#include "games/duel/duel.h"
#include "support/test.h"

#include <stdio.h>

static Roster roster;
static Error error;

static bool read_text(const char *text)
{
    roster.count = 0;
    return roster_read(&roster, &DUEL_GAME, (Source){"roster", text, strlen(text)}, &error);
}

static void assert_reads(const char *line, const char *name, const char *text)
{
    REQUIRE(read_text(line), "%s: %s", line, error.message);
    REQUIRE(roster.count == 1 && strcmp(roster.pilots[0].name, name) == 0 &&
                strcmp(roster.pilots[0].text, text) == 0,
            "`%s` gives `%s` and `%s`", line, roster.pilots[0].name, roster.pilots[0].text);
}

static void assert_refused(const char *text, const char *why)
{
    ck_assert(!read_text(text));
    ASSERT_CONTAINS(error.message, why);
}

TEST(a_line_reads_the_same_however_it_is_punctuated)
{
    static const char *const names[] = {"mine", "Team Rakete", "ace", "C#-team", "v2 (new)"};
    static const char *const pilots[] = {"classic", "guard:idle", "exec:./a --x=1,2; b c#d",
                                         "exec:echo 'a # b' x"};
    static const char *const joints[] = {"=", " = ", " ", "\t", ": ", ",", ";", " - ", "\xc2\xa0"};
    static const char *const quotes[][2] = {{"", ""}, {"\"", "\""}, {"“", "”"}};
    static const char *const starts[] = {"", "  ", "\xef\xbb\xbf", "# ours\r\n\r\n",
                                         "spaceballs-roster 1\n"};
    static const char *const ends[] = {"", "\n", " \r\n", "  # the best\n", ",,\n"};
    Rng rng = {1};
    for (int trial = 0; trial < 2000; trial++) {
        const char *name = names[rng_below(&rng, COUNT_OF(names))];
        const char *pilot = pilots[rng_below(&rng, COUNT_OF(pilots))];
        const char *const *quote = quotes[rng_below(&rng, COUNT_OF(quotes))];
        const char *start = starts[rng_below(&rng, COUNT_OF(starts))];
        const char *joint = joints[rng_below(&rng, COUNT_OF(joints))];
        char line[200];
        snprintf(line, sizeof line, "%s%s%s%s%s%s%s%s%s", start, quote[0], name, quote[1], joint,
                 quote[0], pilot, quote[1], ends[rng_below(&rng, COUNT_OF(ends))]);
        assert_reads(line, name, pilot);
    }
}

TEST(a_pilot_needs_no_name_and_a_command_may_be_long)
{
    assert_reads("rookie\n", "", "rookie");
    assert_reads("exec:X=1 ./a", "", "exec:X=1 ./a");
    ck_assert(read_text("a=exec:b 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 end"));
    ASSERT_CONTAINS(roster.pilots[0].argument, "9 end");
}

TEST(the_first_version_still_opens)
{
    REQUIRE(read_text(test_read_file(SOURCE_ROOT "/tests/fixtures/v1.roster")), "%s",
            error.message);
    ck_assert(roster.count == 3 && roster.pilots[2].guarded);
    ck_assert_str_eq(roster.pilots[2].name, "Team Rakete");
}

TEST(a_mistake_is_named_with_its_line)
{
    char many[4 * TOURNAMENT_MAX_PILOTS + 5] = "";
    for (int i = 0; i <= TOURNAMENT_MAX_PILOTS; i++)
        memcpy(many + 4 * i, "ace\n", 5);
    assert_refused(many, "roster:257: too many pilots");
    assert_refused("idle\nold = clasic\n", "roster:2: unknown pilot `clasic` (did you mean");
    assert_refused("a = idle\n\na = ace\n", "roster:3: two pilots are named `a`");
    assert_refused("me = you\n", "roster:1: pilot `you` needs a screen");
    assert_refused("idle rookie classic\n", "roster:1: `idle rookie` is several pilots");
    assert_refused("Lone ace #2 = exec:./a\n", "roster:1: a `#` after a space starts a comment");
    assert_reads("\"Lone ace #2\" = idle", "Lone ace #2", "idle");
    assert_refused("Ann = ./pilot\n", "no such folder or file exists");
    assert_refused("# nobody\n", "no pilots");
}
