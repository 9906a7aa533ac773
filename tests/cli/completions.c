/* The completions are written by hand, so these hold them to the program's own tables. */
#include "cli/commands.h"
#include "games/assets.h"
#include "games/duel/duel.h"
#include "games/registry.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>

#define FOLDER SOURCE_ROOT "/data/completions"

enum { LINE_SIZE = 128 };

/* Each prints, one a line, what its shell offers at the end of $LINE. */
static const char BASH[] =
    "bash -c '. \"$0\"; read -ra COMP_WORDS <<<\"$LINE\"; [[ $LINE != *\" \" ]] || "
    "COMP_WORDS+=(\"\");"
    "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _spaceballs; printf \"%s\\n\" \"${COMPREPLY[@]}\"' "
    "'" FOLDER "/spaceballs.bash'";
static const char FISH[] = "fish --no-config -c 'source $argv[1]; complete -C $LINE' '" FOLDER
                           "/spaceballs.fish' | cut -f 1";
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

static void assert_completes(const char *shell)
{
    test_write_file("own-file", "");
    assert_commands_and_options(shell);
    assert_maps(shell, "duel --arena", &DUEL_GAME);
    assert_maps(shell, "bounce --level", registry_find("bounce"));
    for (int i = 0; assets_at("themes", i); i++)
        assert_offered(offers(shell, "--theme", ""), "", assets_at("themes", i)->name, true);
    assert_pilots(shell, "duel --blue", true);
    assert_pilots(shell, "match idle", false);
    assert_offered(offers(shell, "campaign", ""), "", "lift-off", true);
    assert_offered(offers(shell, "asteroids --rules", ""), "", "timed", true);
    assert_offered(offers(shell, "replay", ""), "", "own-file", true);
}

TEST(bash_completes_what_the_program_takes)
{
    test_require_program("bash");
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
