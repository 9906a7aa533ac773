/* The screen of the daily: the run, its ghosts and splits, and the medal that it earns. */
#pragma once

#include "ui/screen.h"

Screen daily_screen(App *app, int date, Error *error);
