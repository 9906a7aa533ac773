/* The campaign's map: a row of missions for each chapter, with their stars. */
#pragma once

#include "ui/screen.h"

enum { CAMPAIGN_NO_MISSION = -1 };

/* It goes straight into the mission at `index`, if there is one, even in a chapter that is shut. */
Screen campaign_map_screen(App *app, int index, Error *error);
