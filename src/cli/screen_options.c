#include "cli/screen_options.h"

#include "cli/headless.h"
#include "os/account.h"
#include "os/child.h"
#include "store/config.h"
#include "store/theme.h"
#include "text/choice.h"

#include <stdlib.h>
#include <string.h>

enum { KIOSK_IDLE_SECONDS = 180 };

static bool apply_choice(Settings *settings, Setting setting, const char *word, Error *error)
{
    const SettingInfo *info = &SETTING_INFO[setting];
    if (!word)
        return true;
    settings->values[setting] = choice_find(info->choices, word);
    return settings->values[setting] >= 0 || choice_refuse(error, info->name, word, info->choices);
}

static bool apply_flags(Settings *settings, const Arguments *arguments, Error *error)
{
    const char *no_color = getenv("NO_COLOR");
    const bool asks_for_color = settings->stated[SETTING_COLOR] || arguments->text[OPTION_COLORS];
    int *values = settings->values;
    if (arguments->text[OPTION_ASCII])
        values[SETTING_DISPLAY] = DISPLAY_ASCII;
    if (arguments->text[OPTION_COLORS])
        values[SETTING_COLOR] = true;
    if (arguments->text[OPTION_NO_COLOR] || (no_color && *no_color && !asks_for_color))
        values[SETTING_COLOR] = false;
    if (arguments->text[OPTION_NO_MOUSE])
        values[SETTING_MOUSE] = false;
    if (arguments->text[OPTION_LEGACY_KEYS])
        values[SETTING_HOLDS] = false;
    values[SETTING_FPS] = options_int(arguments, OPTION_FPS, values[SETTING_FPS]);
    values[SETTING_RATE] = options_int(arguments, OPTION_RATE, values[SETTING_RATE]);
    values[SETTING_GUARD] = options_int(arguments, OPTION_GUARD, values[SETTING_GUARD]);
    return apply_choice(settings, SETTING_LOOK, arguments->text[OPTION_LOOK], error) &&
           apply_choice(settings, SETTING_COLORS, arguments->text[OPTION_COLORS], error);
}

/* A theme from --theme must load. A theme from the settings file only gets a warning if it does
 * not, so that the game still starts. */
static bool load_theme(App *app, const char *asked, Warnings *warnings, Error *error)
{
    Error fault;
    if (asked)
        return file_path(app->settings.theme, error, "%s", asked) &&
               theme_load(&app->theme, &app->paths, asked, error);
    if (!theme_load(&app->theme, &app->paths, app->settings.theme, &fault))
        warnings_add(warnings, app->paths.config, 0, "%s", fault.message);
    return true;
}

static bool apply_room_options(App *app, const Arguments *arguments, Error *error)
{
    const char *name = arguments->text[OPTION_NAME];
    Error ignored; /* without the path, friends are told to run plain `spaceballs` */
    if (app->venue == VENUE_HOME && strchr(arguments->program, '/') &&
        !child_can_run("spaceballs") &&
        !file_absolute_path(arguments->program, app->program, &ignored))
        app->program[0] = '\0';
    app->name = player_name_default(account_name());
    return !name || player_name_parse(&app->name, name, error);
}

bool screen_options_apply(App *app, const Arguments *arguments, Error *error)
{
    const char *config = arguments->text[OPTION_CONFIG];
    Paths *paths = &app->paths;
    Warnings warnings = {0};
    /* A kiosk's visitors share one account, so a kiosk stores nothing and reads no settings but
     * --config. */
    if (options_confined(arguments))
        app_become_kiosk(app, options_int(arguments, OPTION_IDLE, KIOSK_IDLE_SECONDS));
    else
        paths_find(paths);
    if ((config && !file_path(paths->config, error, "%s", config)) ||
        !config_load(&app->settings, paths->config, config != NULL, &warnings, error) ||
        !apply_flags(&app->settings, arguments, error) ||
        !apply_room_options(app, arguments, error) ||
        !load_theme(app, arguments->text[OPTION_THEME], &warnings, error))
        return false;
    headless_warn(&warnings);
    if (warnings.count > 0) /* the picture is about to cover standard error */
        app_notify(app, "%s", warnings.first[0].message);
    if (app->venue != VENUE_HOME)
        app->settings.max_fps = app->settings.values[SETTING_FPS];
    app->newcomer = !file_exists(paths->state);
    return true;
}
