/* The menu of ways to play another person: at this keyboard, or by hosting or joining a room. */
#pragma once

#include "ui/screen.h"

/* The setup's map must outlive the screen. */
Screen friends_screen(const App *app, const Setup *setup, Error *error);
