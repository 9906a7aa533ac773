/* The campaign's map: the screen on which a player picks a mission, and reads what it asks. */
#pragma once

#include "ui/screen.h"

enum { CAMPAIGN_NO_MISSION = -1 };

/* Unless `index` is CAMPAIGN_NO_MISSION, the screen starts that mission at once, even if its
 * chapter is locked. */
Screen campaign_map_screen(App *app, int index, Error *error);

/* Opens the map at the chapter that teaches the Voyage. */
Screen campaign_map_at_voyage(App *app, Error *error);
