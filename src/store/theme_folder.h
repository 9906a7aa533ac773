/* Finds themes: the built-in ones, and the user's own in `themes/` beside the settings file. */
#pragma once

#include "store/paths.h"
#include "store/theme.h"

enum { THEME_MAX_LISTED = 64, THEME_NAME_SIZE = 48 };

typedef struct {
    char text[THEME_MAX_LISTED][THEME_NAME_SIZE];
    const char *names[THEME_MAX_LISTED + 1]; /* the built-in ones first; ends with NULL */
    int count;
} ThemeNames;

void theme_folder_list(const Paths *paths, ThemeNames *list);

/* By its name or, failing that, as a file. On failure the theme stays as it was. */
bool theme_folder_load(Theme *theme, const Paths *paths, const char *name, Error *error);
