/* What a player can choose and keep. One table serves the file, the flags and the menu. */
#pragma once

#include "os/file.h"
#include "store/keymap.h"

enum {
    SETTING_MAX_CHOICES = GAME_MAX_PILOTS + 1,
    SETTINGS_MAX_FPS = 120,
    SETTINGS_MIN_RATE = 200, /* bytes a second; at this rate a screen takes ten seconds */
    SETTINGS_MAX_RATE = 100000000,
};

typedef enum {
    SETTING_THEME,
    SETTING_LOOK,
    SETTING_COLORS,
    SETTING_MOTION,
    SETTING_BELL,
    SETTING_DISPLAY,
    SETTING_CELLS, /* 0 for auto, or else one more than a SolidCells */
    SETTING_COLOR,
    SETTING_MOUSE,
    SETTING_HOLDS,   /* ask the terminal to report key releases */
    SETTING_SYNC,    /* use synchronized output if the terminal has it */
    SETTING_PREDICT, /* draw the game as it will be when the next key arrives */
    SETTING_FPS,
    SETTING_RATE, /* bytes a second; 0 for no cap */
    SETTING_GUARD,
    SETTING_AIM,
    SETTING_OPPONENT,
    SETTING_LAYOUT,
    SETTING_FREE_TARGET, /* no mission or daily forbids or rations the target key */
    SETTING_COUNT,
} Setting;

typedef enum { LOOK_AUTO, LOOK_RICH, LOOK_LEAN } LookChoice;
typedef enum { COLORS_AUTO, COLORS_16, COLORS_256, COLORS_RGB } ColorsChoice;
typedef enum { DISPLAY_AUTO, DISPLAY_BRAILLE, DISPLAY_ASCII } DisplayChoice;

typedef enum { KIND_SWITCH, KIND_CHOICE, KIND_NUMBER, KIND_TEXT } SettingKind;

typedef struct {
    const char *name;  /* the keyword in the file */
    const char *label; /* the name in the menu */
    const char *about;
    SettingKind kind;
    int initial;
    const char *const *choices; /* ends with NULL; the opponent's come from the game */
} SettingInfo;

extern const SettingInfo SETTING_INFO[SETTING_COUNT];

typedef struct {
    int values[SETTING_COUNT];  /* the index of a choice, with off and on as 0 and 1; or a number */
    bool stated[SETTING_COUNT]; /* whether the file has a line for the setting */
    char theme[FILE_PATH_SIZE]; /* the theme's name or path */
    int max_fps;                /* the highest frame rate that the menu offers */
    Keymap keymap;
} Settings;

void settings_reset(Settings *settings);

/* Fills `choices`, ending with NULL, and returns how many there are: 0 for a number or a text. */
int settings_choices(Setting setting, const char *choices[SETTING_MAX_CHOICES]);

void settings_value_name(const Settings *settings, Setting setting, char *out, size_t size);

/* Returns the value that lies `step` choices after the present one, wrapping round. */
int settings_cycle(const Settings *settings, Setting setting, int step);

/* A person, with the assists that the settings ask for. */
Pilot settings_person(const Settings *settings);

/* The opponent setting applies to the default game. Any other game gets PILOT_UNSET, and so its own
 * default pilot. */
Pilot settings_opponent(const Settings *settings, const Game *game);
