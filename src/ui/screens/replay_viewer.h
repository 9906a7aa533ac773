/* Watching a replay, with pause, single steps, speed and seeking. */
#pragma once

#include "ui/app.h"

/* A replay that goes wrong part of the way through is shown up to there, with a warning. */
bool viewer_open(App *app, const char *path, Error *error);
