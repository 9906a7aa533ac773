/* The screen that shows every action's keys, a game to a page, and changes them. */
#pragma once

#include "ui/screen.h"

Screen key_settings_screen(Error *error);
