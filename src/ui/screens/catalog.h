/* The catalogue: what the player has met on their voyages, with a page for each section. */
#pragma once

#include "ui/screen.h"

Screen catalog_screen(const App *app, const Game *game, Error *error);
