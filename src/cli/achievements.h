/* The commands that print what there is to play and how far the player has come. They change
 * nothing. */
#pragma once

#include "cli/options.h"

bool achievements_scores(const Arguments *arguments, Error *error);
bool achievements_pilots(const Arguments *arguments, Error *error);

/* These two print `campaign --json` and `daily --json`. */
bool achievements_campaign(const Arguments *arguments, Error *error);
bool achievements_daily(const Arguments *arguments, Error *error);
