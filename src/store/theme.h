/* Themes, which give each role its colours: the colour arithmetic, the file format, and finding a
 * theme by its name. */
#pragma once

#include "games/scene.h"
#include "store/paths.h"
#include "text/reader.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Rgb; /* 0xRRGGBB */

/* xterm's palette of 256. Users redefine its first 16 colours, so only the others are fixed. */
enum { RGB_FIRST_FIXED = 16, RGB_PALETTE_SIZE = 256 };

/* Parses #rrggbb, #rgb, 0xrrggbb, rrggbb, or the palette number of a fixed colour. */
bool rgb_parse(const char *text, Rgb *rgb);

Rgb rgb_of_palette(int number);

/* Returns the palette number of the fixed colour that looks most like `rgb`. */
int rgb_nearest(Rgb rgb);

/* Blends two colours: a `share` of 0 gives `from`, and 1 gives `to`. */
Rgb rgb_mix(Rgb from, Rgb to, double share);

#define THEME_FOLDER "themes"

enum { THEME_FORMAT_VERSION = 1, THEME_MAX_SHADES = 8, THEME_NEBULAE = 2 };

/* Stands for the terminal's default colour, wherever an Rgb is expected. */
enum { THEME_NONE = 1 << 24 };

typedef struct {
    Rgb painted; /* the colour on the theme's background */
    Rgb own;     /* the colour on the terminal's own background; may be THEME_NONE */
    int basic;   /* the ANSI colour from 0 to 7 for 16-colour terminals, or THEME_NONE */
    Rgb shades[THEME_MAX_SHADES]; /* the colours of solid things, from shadow to highlight */
    int shade_count;
} RoleColors;

typedef struct {
    Rgb background;             /* may be THEME_NONE */
    Rgb nebulae[THEME_NEBULAE]; /* colours that tint patches of the background */
    RoleColors roles[ROLE_COUNT];
} Theme;

/* Ends with NULL. */
extern const char *const THEME_ROLE_NAMES[ROLE_COUNT + 1];

void theme_reset(Theme *theme);

/* Reads the text over the default theme. On failure `theme` is unchanged. */
bool theme_read(Theme *theme, Source source, Error *error);

enum { THEME_MAX_LISTED = 64, THEME_NAME_SIZE = 48 };

typedef struct {
    char text[THEME_MAX_LISTED][THEME_NAME_SIZE];
    const char *names[THEME_MAX_LISTED + 1]; /* the built-in ones first; ends with NULL */
    int count;
} ThemeNames;

/* Lists the built-in themes, and the user's own in `themes/` beside the settings file. */
void theme_list(const Paths *paths, ThemeNames *list);

/* Loads the theme of that name, or else the file at that path. On failure `theme` is unchanged. */
bool theme_load(Theme *theme, const Paths *paths, const char *name, Error *error);
