/* The screen of a mission: its briefing, its goals as they stand, and the stars that it earns. */
#pragma once

#include "games/campaign.h"
#include "ui/screen.h"

/* The campaign's mission at `*index`, which moves on as the player does. Both must outlive it. */
Screen mission_screen(App *app, const Campaign *campaign, int *index, Error *error);

/* One that a player has written, whose stars are not kept. */
Screen mission_file_screen(App *app, Source file, Error *error);
