/* The screen that plays a replay, with pause, single steps, speed and seeking. */
#pragma once

#include "ui/screen.h"

/* A replay that goes wrong part of the way through is shown up to there, with a warning. */
Screen replay_viewer_screen(App *app, const char *path, Error *error);
