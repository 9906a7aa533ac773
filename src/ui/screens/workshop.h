/* The workshop: new levels and arenas, a friend's code, and the list of the player's library. */
#pragma once

#include "ui/screen.h"

Screen workshop_screen(Error *error);
