/* The campaign's map: a row of missions for each chapter, with their stars. */
#pragma once

#include "ui/screen.h"

enum { CAMPAIGN_NO_MISSION = -1 };

/* Unless `index` is CAMPAIGN_NO_MISSION, the screen starts that mission at once, even if its
 * chapter is locked. */
Screen campaign_map_screen(App *app, int index, Error *error);
