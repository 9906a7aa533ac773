/* The help screens: how to play, with the keys as they are bound. */
#pragma once

#include "ui/screen.h"

Screen help_for_menus(const App *app, Error *error);

/* With the keys of the seats that are played from this keyboard, or for watching if none is. */
Screen help_for_game(const App *app, const Game *game, SeatSet local, Error *error);

Screen help_for_replay(const App *app, const Game *game, Error *error);
