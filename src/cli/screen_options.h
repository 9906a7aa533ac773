/* Sets the app up from the settings file, the environment and the options for the screen. */
#pragma once

#include "cli/options.h"
#include "ui/app.h"

bool screen_options_apply(App *app, const Arguments *arguments, Error *error);
