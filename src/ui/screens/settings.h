/* The settings screen, with every key binding. */
#pragma once

#include "ui/screen.h"

Screen settings_screen(const App *app, Error *error);
