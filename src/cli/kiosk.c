#include "cli/kiosk.h"

#include "games/assets.h"
#include "games/mission.h"
#include "games/registry.h"
#include "store/theme.h"
#include "text/choice.h"

#include <string.h>

static bool is_built_in_pilot(const Game *game, const char *name)
{
    while (strncmp(name, "guard:", strlen("guard:")) == 0)
        name += strlen("guard:");
    return choice_same(name, PILOT_PERSON_NAME) || game_find_pilot(game, name);
}

/* `game` is NULL for the commands that take no pilot or map. */
static bool is_allowed(const Game *game, OptionId option, const char *value)
{
    if (game && (option == OPTION_RED || option == OPTION_BLUE))
        return is_built_in_pilot(game, value);
    if (game && (option == OPTION_ARENA || option == OPTION_LEVEL))
        return choice_same(value, game->maps->default_name) ||
               assets_find(game->maps->folder, value) >= 0;
    if (option == OPTION_THEME)
        return assets_find(THEME_FOLDER, value) >= 0;
    return option != OPTION_RECORD;
}

bool kiosk_confines(const Arguments *arguments)
{
    return arguments->text[OPTION_KIOSK] || strcmp(arguments->command, "arcade") == 0;
}

bool kiosk_check(const Arguments *arguments, Error *error)
{
    const Game *game = registry_find(arguments->command);
    const bool campaign = strcmp(arguments->command, "campaign") == 0;
    if (!kiosk_confines(arguments))
        return !arguments->text[OPTION_IDLE] || error_usage(error, "--idle goes with --kiosk");
    if (campaign && arguments->word_count > 0 &&
        assets_find(MISSION_FOLDER, arguments->words[0]) < 0)
        return error_usage(
            error,
            "`%.60s` is not allowed with --kiosk, which opens no path; expected a mission's name",
            arguments->words[0]);
    if (arguments->text[OPTION_KIOSK] && !game && !campaign && arguments->command[0] &&
        strcmp(arguments->command, "daily") != 0)
        return error_usage(error, "`%s` is not allowed with --kiosk; expected the menu or a game",
                           arguments->command);
    for (int option = 0; option < OPTION_COUNT; option++)
        if (arguments->text[option] && !is_allowed(game, (OptionId)option, arguments->text[option]))
            return error_usage(
                error,
                "--%s %.60s is not allowed with --kiosk, which runs no command and opens no path",
                OPTIONS[option].name, arguments->text[option]);
    return true;
}
