/* Runs each shell with its script, and compares what it offers with the program's tables. */
#include "cli/arcade.h"
#include "cli/commands.h"
#include "engine/rng.h"
#include "games/assets.h"
#include "games/duel/duel.h"
#include "games/mission.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

#include <stdio.h>
#include <sys/stat.h>

#define FOLDER SOURCE_ROOT "/data/completions"

enum { LINE_SIZE = 128 };

/* Each prints, one a line, what its shell offers at the end of $LINE. */
static const char BASH[] =
    "printf '%s\\t' \"$LINE\" | FOLDER='" FOLDER "' setsid -w bash "
    "--rcfile '" SOURCE_ROOT
    "/tests/cli/complete.bash' -i >/dev/null 2>&1; cat .offered; rm .offered";
static const char FISH[] = "fish --no-config -c 'source $argv[1]; complete -C $LINE' '" FOLDER
                           "/spaceballs.fish' | cut -f 1";
static const char NO_SHELL[] = "spaceballs __complete ${LINE#spaceballs} '' | cut -f 1";
static const char ZSH[] = "zsh -f '" SOURCE_ROOT "/tests/cli/complete.zsh' '" FOLDER "'";

/* Between newlines. Valid until the next call. */
static const char *offers(const char *shell, const char *words, const char *last)
{
    static Buffer text;
    buffer_clear(&text);
    buffer_printf(&text,
                  "export PATH=\"${SPACEBALLS%%/*}:$PATH\" LINE='spaceballs %s %s'; echo; %s",
                  words, last, shell);
    const Run run = program_shell(buffer_text(&text));
    REQUIRE(run.status == 0 && !run.err[0], "%s %s: %s", words, last, run.err);
    return run.out;
}

static void assert_offered(const char *offered, const char *prefix, const char *name, bool wanted)
{
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "\n%s%s\n", prefix, name);
    REQUIRE((strstr(offered, line) != NULL) == wanted, "%s%s is %s:%.900s", prefix, name,
            wanted ? "missing from" : "wrongly in", offered);
}

static void assert_commands_and_options(const char *shell)
{
    const char *commands = offers(shell, "", "");
    for (const Subcommand *command = COMMANDS + 1; command->name; command++)
        assert_offered(commands, "", command->name, true);
    for (const Subcommand *command = COMMANDS; command->name; command++) {
        const char *options = offers(shell, command->name, "--");
        const OptionSet wanted = command->options | WITH(HELP) | WITH(VERSION);
        for (int i = 0; i < OPTION_COUNT; i++)
            assert_offered(options, "--", OPTIONS[i].name, wanted >> i & 1);
    }
}

static void assert_maps(const char *shell, const char *words, const Game *game)
{
    const char *maps = offers(shell, words, "");
    assert_offered(maps, "", game->maps->default_name, true);
    assert_offered(maps, "", "own-file", true);
    for (int i = 0; assets_at(game->maps->folder, i); i++)
        assert_offered(maps, "", assets_at(game->maps->folder, i)->name, true);
}

static void assert_pilots(const char *shell, const char *words, bool person)
{
    const char *pilots = offers(shell, words, "");
    assert_offered(pilots, "", "you", person);
    for (const BuiltinPilot *const *builtin = DUEL_GAME.pilots; *builtin; builtin++)
        assert_offered(pilots, "", (*builtin)->name, true);
}

/* Shells differ in whether an offer repeats the start of the word, so this checks only its end. */
static void assert_finishes(const char *shell, const char *words, const char *last, const char *end)
{
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%s\n", end);
    ASSERT_CONTAINS(offers(shell, words, last), line);
}

static void assert_values_after_a_sign(const char *shell)
{
    assert_finishes(shell, "duel", "--arena=sla", "slalom");
    assert_finishes(shell, "duel", "--blue=guard:lu", "lurker");
    assert_finishes(shell, "match", "new=th", "thief");
    assert_finishes(shell, "match", "ex", "exec:");
    assert_finishes(shell, "match exec:./a=b", "exec:own", "own-file");
    ck_assert_ptr_null(strstr(offers(shell, "match", "octave:own"), "own-file"));
    ASSERT_CONTAINS(offers(shell, "match", "octave:own"), "own-folder");
}

static void assert_operands(const char *shell)
{
    const char *offered = offers(shell, "campaign", "");
    for (int i = 0; assets_at(MISSION_FOLDER, i); i++)
        assert_offered(offered, "", assets_at(MISSION_FOLDER, i)->name, true);
    offered = offers(shell, "arcade own-folder", "");
    for (const ArcadeAction *action = ARCADE_ACTIONS; action->name; action++)
        assert_offered(offered, "", action->name, true);
    assert_offered(offers(shell, "--name duel host", ""), "", "melee", true);
    assert_offered(offers(shell, "match a b c d e f g h", ""), "", "ace", false);
}

static void assert_completes(const char *shell)
{
    test_write_file("own-file", "");
    ck_assert_int_eq(mkdir("own-folder", 0700), 0);
    assert_commands_and_options(shell);
    assert_maps(shell, "duel --arena", &DUEL_GAME);
    assert_maps(shell, "bounce --level", registry_find("bounce"));
    for (int i = 0; assets_at("themes", i); i++)
        assert_offered(offers(shell, "--theme", ""), "", assets_at("themes", i)->name, true);
    assert_pilots(shell, "duel --blue", true);
    assert_pilots(shell, "match idle", false);
    assert_operands(shell);
    assert_values_after_a_sign(shell);
    assert_offered(offers(shell, "asteroids --rules", ""), "", "timed", true);
    assert_offered(offers(shell, "replay", ""), "", "own-file", true);
}

TEST(bash_completes_what_the_program_takes)
{
    test_require_program("bash");
    test_require_program("setsid");
    assert_completes(BASH);
}

TEST(fish_completes_what_the_program_takes)
{
    test_require_program("fish");
    assert_completes(FISH);
}

TEST(zsh_completes_what_the_program_takes)
{
    test_require_program("zsh");
    assert_completes(ZSH);
}

static void assert_reply(const char *words, const char *expected)
{
    char arguments[LINE_SIZE];
    snprintf(arguments, sizeof arguments, "__complete %s", words);
    const Run run = program_run(arguments);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.out, expected);
}

TEST(the_reply_follows_the_placeholder_in_the_help)
{
    assert_reply("duel --guard ''", "none\t\non\t\noff\t\n");
    assert_reply("--colors=2", "none\t--colors=\n16\t\n256\t\nrgb\t\n");
    assert_reply("host melee --rules ''", "none\t\neasy\t\nnormal\t\nhard\t\n");
    assert_reply("duel --seed ''", "none\t\n");
    assert_reply("match --log-dir ''", "folders\t\n");
    assert_reply("duel --red=me=guard:exec:./a", "files\t--red=me=guard:exec:\n");
    assert_reply("standings a b c ''", "files\t\n");
    assert_reply("arcade here backup ''", "folders\t\n");
    assert_reply("arcade here rename a ''", "none\t\n");
    assert_reply("replay -- --", "files\t\n");
}

TEST(the_pilots_are_those_of_the_game_that_is_being_typed)
{
    static const struct {
        const char *words, *offered, *absent;
    } cases[] = {
        {"melee --pilot", "hard", "ace"},      {"asteroids --pilot", "gunner", "octave:"},
        {"match --game melee", "hard", "you"}, {"--game=asteroids tournament", "gunner", "ace"},
        {"match melee", "ace", "hard"},        {"resume --pilot", "gunner", "duel"},
        {"match --game", "melee", "bounce"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *reply = offers(NO_SHELL, cases[i].words, "");
        assert_offered(reply, "", cases[i].offered, true);
        assert_offered(reply, "", cases[i].absent, false);
    }
    ASSERT_CONTAINS(program_run("__complete melee --pilot idle --").out, "\n--pilot\t");
    assert_reply("tournament --report ''", "folders\t\n");
    assert_reply("new ''", "folders\t\n");
    assert_reply("new a --language ''", "none\t\npython\t\nc\t\n");
}

TEST(a_voyages_ships_and_levels_are_offered)
{
    const GameVoyage *voyage = registry_game_with(CAPABILITY_VOYAGE)->voyage;
    ASSERT_CONTAINS(program_run("__complete asteroids --ship ''").out,
                    voyage->item(CATALOG_SHIPS, 1).about);
    ASSERT_CONTAINS(program_run("__complete host --difficulty ''").out, "\n10\t");
}

TEST(an_option_that_was_given_is_not_offered_again)
{
    assert_reply("scores --json --help --", "none\t\n--version\tshow the version\n");
}

TEST(a_theme_of_ones_own_is_offered)
{
    ASSERT_CONTAINS(program_shell("export XDG_CONFIG_HOME=$PWD; mkdir -p spaceballs/themes; "
                                  "touch spaceballs/themes/mine.theme; "
                                  "\"$SPACEBALLS\" __complete --theme ''")
                        .out,
                    "\nmine\t\n");
}

TEST(any_line_gets_a_reply_that_keeps_only_what_was_typed)
{
    static const char *const pieces[] = {
        "arcade", "match", "host", "backup", "--",    "-", "--red", "--json", "--theme", "--rules",
        "=",      "=",     ":",    "guard:", "exec:", "x", "' '",   "' '",    "' '"};
    Rng rng = {1};
    for (int round = 0; round < 200; round++) {
        char line[2 * LINE_SIZE] = "__complete '";
        for (int i = 0; i < round % 10; i++)
            utf8_append(line, sizeof line, "%s", pieces[rng_below(&rng, COUNT_OF(pieces))]);
        utf8_append(line, sizeof line, "'");
        const Run run = program_run(line);
        REQUIRE(run.status == 0 && strchr(run.out, '\t'), "%s: %s", line, run.err);
        const char *kept = strchr(run.out, '\t') + 1;
        const char *partial = strrchr(line, ' ') + strlen(" '");
        REQUIRE(strncmp(kept, partial, strcspn(kept, "\n")) == 0, "%s: %s", line, run.out);
    }
}
