#include "cli/public_names.h"
#include "engine/rng.h"
#include "support/test.h"
#include "text/utf8.h"

static PublicNames names;

TEST(a_command_or_a_folder_is_named_without_its_path)
{
    static const char *const cases[][2] = {
        {"ace", "ace"},
        {"guard:classic", "guard:classic"},
        {"exec:python3 /home/x/a.py", "a.py"},
        {"exec:/usr/bin/python3.11 -u /home/x/a.py --weights /home/x/w.bin", "a.py"},
        {"guard:exec:KEY=/secret timeout 60 ./bot 2>/tmp/log", "guard:bot"},
        {"exec:cd /home/x && ./run", "run"},
        {"exec:sh -c 'node \"/home/x/bot.js\"'", "bot.js"},
        {"exec:python3 '/home/Ann Lee/a.py'", "a.py"},
        {"exec:python3 /home/Ann\\ Lee/a.py", "a.py"},
        {"exec:cd \"/home/Ann Lee\"; ./bot", "bot"},
        {"exec:java -cp /home/ann Main", "Main"},
        {"exec:sh -c './bot /home/ann'", "bot"},
        {"exec:sh -c 'python3 a.py' 2>/home/ann", "a.py"},
        {"exec:python3", "program"},
        {"folder:/srv/class/ann/", "ann"},
        {"octave:../teams/blue/.", "blue"},
        {"/srv/class/bob", "bob"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        public_names_make(&names, &(Pilot){.text = cases[i][0]}, 1);
        ck_assert_str_eq(names.of[0], cases[i][1]);
    }
}

TEST(a_given_name_stays_and_derived_ones_give_way)
{
    const Pilot pilots[] = {
        {.text = "exec:python3 /class/ann/pilot.py"},
        {.text = "exec:python3 /class/bob/pilot.py"},
        {.text = "exec:/class/cy/bot 1"},
        {.text = "exec:/class/cy/bot 2"},
        {.text = "folder:/class/ace"},
        {.text = "ace"},
        {.text = "ace", .name = "bot"},
    };
    static const char *const expected[] = {"pilot.py", "pilot.py (2)", "bot (2)", "bot (3)",
                                           "ace (2)",  "ace",          "bot"};
    public_names_make(&names, pilots, COUNT_OF(pilots));
    for (int i = 0; i < COUNT_OF(pilots); i++)
        ck_assert_str_eq(names.of[i], expected[i]);
}

TEST(any_commands_get_names_that_differ_and_have_no_slash)
{
    static const char *const pieces[] = {"/",
                                         " ",
                                         "a",
                                         "é",
                                         "'",
                                         "cd ",
                                         "..",
                                         "\t",
                                         "sh ",
                                         "(2)",
                                         "=",
                                         "-x",
                                         "abcdefghijklmnopqrstuvw"};
    static char texts[TOURNAMENT_MAX_PILOTS][320];
    static Pilot pilots[TOURNAMENT_MAX_PILOTS];
    Rng rng = {1};
    for (int i = 0; i < TOURNAMENT_MAX_PILOTS; i++) {
        utf8_format(texts[i], sizeof texts[i], "%s", i % 3 ? "guard:exec:" : "folder:");
        for (int count = rng_below(&rng, 12); count > 0; count--)
            utf8_append(texts[i], sizeof texts[i], "%s", pieces[rng_below(&rng, COUNT_OF(pieces))]);
        pilots[i].text = texts[i];
    }
    public_names_make(&names, pilots, TOURNAMENT_MAX_PILOTS);
    for (int i = 0; i < TOURNAMENT_MAX_PILOTS; i++) {
        REQUIRE(names.of[i][0] && !strchr(names.of[i], '/'), "`%s` is `%s`", texts[i], names.of[i]);
        for (int other = 0; other < i; other++)
            REQUIRE(strcmp(names.of[i], names.of[other]) != 0, "two are `%s`", names.of[i]);
    }
}
