/* The built-in missions in their order, grouped into chapters by the `chapter` lines of their
 * files. */
#pragma once

#include "games/mission.h"

enum { CAMPAIGN_MAX_MISSIONS = 96, CAMPAIGN_MAX_CHAPTERS = 16 };

typedef struct {
    const Source *source; /* its name is the mission's */
    char title[MISSION_TEXT_SIZE(MISSION_TITLE_LENGTH)];
    const Game *game;
    const BuiltinPilot *rival; /* if it is a series; else NULL */
    int chapter;
} CampaignEntry;

typedef struct {
    char title[MISSION_TEXT_SIZE(MISSION_TITLE_LENGTH)];
    int first, count; /* of its missions */
    int stars_needed; /* in all, to open it */
} Chapter;

typedef struct {
    CampaignEntry missions[CAMPAIGN_MAX_MISSIONS];
    Chapter chapters[CAMPAIGN_MAX_CHAPTERS];
    int count, chapter_count;
} Campaign;

bool campaign_load(Campaign *campaign, Error *error);
