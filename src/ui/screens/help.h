/* The help screens: how to play, with the keys as they are bound. */
#pragma once

#include "games/mission.h"
#include "ui/screen.h"

Screen help_for_menus(const App *app, Error *error);

/* With the keys of the seats that are played from this keyboard, or for watching if none is. */
Screen help_for_game(const App *app, const Game *game, SeatSet local, Error *error);

/* `advice` is in whole lines, and comes before the help for the mission's game. */
Screen help_for_mission(const App *app, const Mission *mission, const char *advice, Error *error);

Screen help_for_replay(const App *app, const Game *game, Error *error);
