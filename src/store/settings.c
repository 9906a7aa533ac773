#include "store/settings.h"

#include "games/registry.h"
#include "text/utf8.h"

const SettingInfo SETTING_INFO[SETTING_COUNT] = {
    {"display", "display", "ascii is for fonts without braille", DISPLAY_AUTO},
    {"color", "colour", "everything differs by shape as well", true},
    {"mouse", "mouse", "off lets you select text", true},
    {"holds", "key holds", "where the terminal reports releases", true},
    {"fps", "frames a second", "try 10 in tmux on a slow link", 30},
    {"guard", "guard", "keeps you off walls and mines", true},
    {"aim", "aim assist", "turns near misses into hits", true},
    {"opponent", "opponent", "whom a duel is against", 0},
    {"layout", "keyboard", "moves the default keys to suit", KEYBOARD_QWERTY},
};

void settings_reset(Settings *settings)
{
    for (int i = 0; i < SETTING_COUNT; i++)
        settings->values[i] = SETTING_INFO[i].initial;
    keymap_reset(&settings->keymap, KEYBOARD_QWERTY);
}

int settings_choices(Setting setting, const char *choices[SETTING_MAX_CHOICES])
{
    static const char *const displays[] = {"auto", "braille", "ascii", NULL};
    static const char *const positions[] = {"off", "on", NULL};
    if (setting == SETTING_OPPONENT)
        return game_pilot_names(registry_default(), choices);
    const char *const *names = setting == SETTING_DISPLAY ? displays : positions;
    if (setting == SETTING_LAYOUT)
        names = KEYMAP_LAYOUT_NAMES;
    int count = 0;
    for (; setting != SETTING_FPS && names[count]; count++)
        choices[count] = names[count];
    choices[count] = NULL;
    return count;
}

void settings_value_name(const Settings *settings, Setting setting, char *out, size_t size)
{
    const char *choices[SETTING_MAX_CHOICES];
    if (settings_choices(setting, choices) > 0)
        utf8_format(out, size, "%s", choices[settings->values[setting]]);
    else
        utf8_format(out, size, "%d", settings->values[setting]);
}

int settings_cycle(const Settings *settings, Setting setting, int step)
{
    static const int rates[] = {5, 10, 15, 20, 30, 60};
    const char *choices[SETTING_MAX_CHOICES];
    const int count = settings_choices(setting, choices);
    if (count > 0)
        return int_wrap(settings->values[setting] + step, count);
    int nearest = 0;
    while (nearest + 1 < COUNT_OF(rates) && rates[nearest] < settings->values[setting])
        nearest++;
    return rates[int_wrap(nearest + step, COUNT_OF(rates))];
}

Pilot settings_person(const Settings *settings)
{
    return pilot_person(settings->values[SETTING_GUARD], settings->values[SETTING_AIM]);
}

Pilot settings_opponent(const Settings *settings, const Game *game)
{
    if (game != registry_default())
        return (Pilot){PILOT_UNSET};
    return pilot_builtin(game->pilots[settings->values[SETTING_OPPONENT]]);
}
