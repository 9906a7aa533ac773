/* A theme gives each role its colours. This reads its file; store/theme_folder.h finds one. */
#pragma once

#include "games/scene.h"
#include "store/rgb.h"
#include "text/reader.h"

#define THEME_FOLDER "themes"

enum { THEME_FORMAT_VERSION = 1, THEME_MAX_SHADES = 8, THEME_NEBULAE = 2 };

/* In the place of a colour: the terminal's own. */
enum { THEME_NONE = 1 << 24 };

typedef struct {
    Rgb painted; /* on the theme's background */
    Rgb own;     /* on the terminal's own; may be THEME_NONE */
    int basic;   /* where there are only 8 or 16 colours: one of the 8, or THEME_NONE */
    Rgb shades[THEME_MAX_SHADES]; /* of solid things, from shadow to highlight */
    int shade_count;
} RoleColors;

typedef struct {
    Rgb background;             /* may be THEME_NONE */
    Rgb nebulae[THEME_NEBULAE]; /* tint parts of it */
    RoleColors roles[ROLE_COUNT];
} Theme;

void theme_reset(Theme *theme);

/* Starts from the default theme. On failure the theme stays as it was. */
bool theme_read(Theme *theme, Source source, Error *error);
