/* The menu from which a voyage sets out: the ship and the level, the voyage of the day, the
 * lessons, the catalogue and the best results. */
#pragma once

#include "ui/screen.h"

Screen hangar_screen(const Game *game, Error *error);
