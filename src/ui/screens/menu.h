/* The title menu. */
#pragma once

#include "ui/screen.h"

Screen menu_screen(const App *app, Error *error);
