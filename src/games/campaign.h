/* The built-in missions in their order, grouped into chapters by the `chapter` lines of their
 * files. */
#pragma once

#include "games/mission.h"

enum { CAMPAIGN_MAX_MISSIONS = 96, CAMPAIGN_MAX_CHAPTERS = 16 };

typedef struct {
    const Source *source; /* the mission's file, whose name is the mission's */
    char title[MISSION_TEXT_SIZE(MISSION_TITLE_LENGTH)];
    const Game *game;
    const BuiltinPilot *opponent; /* NULL unless the mission is a series */
    int chapter;
} CampaignEntry;

typedef struct {
    char title[MISSION_TEXT_SIZE(MISSION_TITLE_LENGTH)];
    int first, count; /* the chapter's range in Campaign.missions */
    int stars_needed; /* the total of stars, from any missions, that unlocks the chapter */
    /* It teaches a game that no earlier chapter has, off the way up the ladder. So it is open from
     * the start, and asks no more stars of the chapters that follow it. */
    bool aside;
    bool teaches_voyage; /* its last mission leads on to a voyage */
} Chapter;

typedef struct {
    CampaignEntry missions[CAMPAIGN_MAX_MISSIONS];
    Chapter chapters[CAMPAIGN_MAX_CHAPTERS];
    int count, chapter_count;
} Campaign;

bool campaign_load(Campaign *campaign, Error *error);
