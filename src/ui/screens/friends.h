/* The menu of ways to play with others: this account's open rooms, a new one, or this keyboard. */
#pragma once

#include "ui/screen.h"

/* The setup's map must outlive the screen. */
Screen friends_screen(const App *app, const Setup *setup, Error *error);
