/* `replay FILE --export OUT`. */
#pragma once

#include "cli/options.h"
#include "ui/app.h"

/* `app` has the player's settings and theme, and no terminal. */
bool export_command(App *app, const Arguments *arguments, Error *error);
