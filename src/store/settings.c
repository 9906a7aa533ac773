#include "store/settings.h"

#include "games/assets.h"
#include "games/registry.h"
#include "store/theme.h"
#include "text/utf8.h"

enum { MENU_MAX_FPS = 60 };

static const char *const LOOKS[] = {"auto", "rich", "lean", NULL};
static const char *const COLORS[] = {"auto", "16", "256", "rgb", NULL};
static const char *const DISPLAYS[] = {"auto", "braille", "ascii", NULL};
static const char *const CELLS[] = {"auto", "blocks", "sextants", "octants", NULL};

const SettingInfo SETTING_INFO[SETTING_COUNT] = {
    {"theme", "theme", "the colours; spaceballs(5) tells how to write your own", KIND_TEXT},
    {"look", "look", "auto is rich, until the link is too slow for it", KIND_CHOICE, LOOK_AUTO,
     LOOKS},
    {"colors", "colour depth", "auto asks the terminal what it can show", KIND_CHOICE, COLORS_AUTO,
     COLORS},
    {"motion", "motion effects", "trails, sparks, flashes and the slow replay", KIND_SWITCH, true},
    {"bell", "bell", "rings for fuel, crashes and feats", KIND_SWITCH, false},
    {"display", "characters", "ascii is for fonts without braille", KIND_CHOICE, DISPLAY_AUTO,
     DISPLAYS},
    {"cells", "solid cells", "finer ones need a terminal or a font that has them", KIND_CHOICE, 0,
     CELLS},
    {"color", "colour", "everything differs by shape as well", KIND_SWITCH, true},
    {"mouse", "mouse", "off lets you select text", KIND_SWITCH, true},
    {"holds", "key holds", "where the terminal reports releases", KIND_SWITCH, true},
    {"sync", "whole frames", "no tearing, where the terminal can hold a frame back", KIND_SWITCH,
     true},
    {"predict", "draw ahead", "hides the delay of a distant server", KIND_SWITCH, true},
    {"fps", "frames a second", "the most that are drawn", KIND_NUMBER, 30},
    {"rate", "bytes a second", "a cap for tmux, screen or mosh on a slow link", KIND_NUMBER, 0},
    {"guard", "guard", "keeps you off walls and mines", KIND_SWITCH, true},
    {"aim", "aim assist", "turns near misses into hits", KIND_SWITCH, true},
    {"opponent", "opponent", "whom a duel is against", KIND_CHOICE, 0},
    {"layout", "keyboard", "moves the default keys to suit", KIND_CHOICE, KEYBOARD_QWERTY,
     KEYMAP_LAYOUT_NAMES},
    {"free-target", "target key always", "even where a mission or the daily rations or forbids it",
     KIND_SWITCH, false},
};

void settings_reset(Settings *settings)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        settings->values[i] = SETTING_INFO[i].initial;
        settings->stated[i] = false;
    }
    utf8_format(settings->theme, sizeof settings->theme, "%s", assets_at(THEME_FOLDER, 0)->name);
    settings->max_fps = MENU_MAX_FPS;
    keymap_reset(&settings->keymap, KEYBOARD_QWERTY);
}

int settings_choices(Setting setting, const char *choices[SETTING_MAX_CHOICES])
{
    static const char *const positions[] = {"off", "on", NULL};
    const SettingInfo *info = &SETTING_INFO[setting];
    const char *const *names = info->kind == KIND_SWITCH ? positions : info->choices;
    int count = 0;
    if (setting == SETTING_OPPONENT)
        return game_pilot_names(registry_game_with(CAPABILITY_LADDER), choices);
    for (; names && names[count]; count++)
        choices[count] = names[count];
    choices[count] = NULL;
    return count;
}

void settings_value_name(const Settings *settings, Setting setting, char *out, size_t size)
{
    const char *choices[SETTING_MAX_CHOICES];
    const int value = settings->values[setting];
    if (settings_choices(setting, choices) > 0)
        utf8_format(out, size, "%s", choices[value]);
    else if (setting == SETTING_THEME)
        utf8_format(out, size, "%s", settings->theme);
    else if (value == 0)
        utf8_format(out, size, "off");
    else
        utf8_format(out, size, "%d", value);
}

/* Moves `step` places through the ascending `numbers`, wrapping round after `max`. */
static int cycle_number(int value, int step, const int *numbers, int max)
{
    int count = 1;
    int nearest = 0;
    while (numbers[count - 1] < max)
        count++;
    while (nearest + 1 < count && numbers[nearest] < value)
        nearest++;
    return int_min(numbers[int_wrap(nearest + step, count)], max);
}

int settings_cycle(const Settings *settings, Setting setting, int step)
{
    static const int frames[] = {5, 10, 15, 20, 30, 60, SETTINGS_MAX_FPS};
    static const int bytes[] = {0, 1000, 2000, 4000, 8000, 16000, 32000};
    const char *choices[SETTING_MAX_CHOICES];
    const int value = settings->values[setting];
    if (setting == SETTING_FPS)
        return cycle_number(value, step, frames, settings->max_fps);
    if (setting == SETTING_RATE)
        return cycle_number(value, step, bytes, bytes[COUNT_OF(bytes) - 1]);
    return int_wrap(value + step, int_max(1, settings_choices(setting, choices)));
}

Pilot settings_person(const Settings *settings)
{
    return pilot_person(settings->values[SETTING_GUARD], settings->values[SETTING_AIM]);
}

Pilot settings_opponent(const Settings *settings, const Game *game)
{
    if (game != registry_game_with(CAPABILITY_LADDER))
        return (Pilot){PILOT_UNSET};
    return pilot_builtin(game->pilots[settings->values[SETTING_OPPONENT]]);
}
