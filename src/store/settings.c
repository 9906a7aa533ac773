#include "store/settings.h"

#include "games/registry.h"
#include "text/utf8.h"

enum { MENU_MOST_FPS = 60 };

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
    for (int i = 0; i < SETTING_COUNT; i++) {
        settings->values[i] = SETTING_INFO[i].initial;
        settings->stated[i] = false;
    }
    settings->most_fps = MENU_MOST_FPS;
    keymap_reset(&settings->keymap, KEYBOARD_QWERTY);
}

bool settings_is_switch(Setting setting)
{
    return setting != SETTING_DISPLAY && setting != SETTING_FPS && setting != SETTING_OPPONENT &&
           setting != SETTING_LAYOUT;
}

int settings_choices(Setting setting, const char *choices[SETTING_MAX_CHOICES])
{
    static const char *const displays[] = {"auto", "braille", "ascii", NULL};
    static const char *const positions[] = {"off", "on", NULL};
    if (setting == SETTING_OPPONENT)
        return game_pilot_names(registry_default(), choices);
    const char *const *names = settings_is_switch(setting) ? positions : displays;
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

static int cycle_fps(const Settings *settings, int step)
{
    int rates[] = {5, 10, 15, 20, 30, 60, SETTINGS_MAX_FPS};
    int count = 1;
    int nearest = 0;
    while (rates[count - 1] < settings->most_fps)
        count++;
    rates[count - 1] = settings->most_fps;
    while (nearest + 1 < count && rates[nearest] < settings->values[SETTING_FPS])
        nearest++;
    return rates[int_wrap(nearest + step, count)];
}

int settings_cycle(const Settings *settings, Setting setting, int step)
{
    const char *choices[SETTING_MAX_CHOICES];
    const int count = settings_choices(setting, choices);
    return count > 0 ? int_wrap(settings->values[setting] + step, count)
                     : cycle_fps(settings, step);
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
