/* The main menu. */
#pragma once

#include "ui/screen.h"

Screen menu_screen(App *app, Error *error);
