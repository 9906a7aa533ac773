/* The first screens of `host` and `join`. */
#pragma once

#include "cli/options.h"
#include "ui/screen.h"

Screen rooms_host(App *app, const Arguments *arguments, Error *error);
Screen rooms_join(App *app, const Arguments *arguments, Error *error);
