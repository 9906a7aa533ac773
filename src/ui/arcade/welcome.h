/* The first visit of a key: it gets a name, or is linked to an account that another key has. */
#pragma once

#include "ui/screen.h"

Screen welcome_screen(App *app, Error *error);
