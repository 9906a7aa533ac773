#include "games/campaign.h"

#include "games/assets.h"
#include "games/voyage.h"

#include <assert.h>
#include <string.h>

/* A chapter opens at this many stars for each earlier mission. Above 1, merely finishing every
 * mission is not enough; near 1, a player who earns few second stars can still skip some. */
#define STARS_PER_EARLIER_MISSION 1.15

/* Returns the chapter that begins with the mission, which is not yet in the campaign. */
static Chapter open_chapter(const Campaign *campaign, const Mission *mission)
{
    const Game *game = mission->setup.game;
    Chapter chapter = {.first = campaign->count,
                       .teaches_voyage = voyage_is_chosen(game, mission->setup.rule_set)};
    bool game_is_known = false;
    int earlier_missions = 0;
    for (const CampaignEntry *it = campaign->missions; it < campaign->missions + campaign->count;
         it++) {
        game_is_known = game_is_known || it->game == game;
        earlier_missions += !campaign->chapters[it->chapter].aside;
    }
    chapter.aside = chapter.teaches_voyage || (!game_is_known && campaign->count > 0);
    if (!chapter.aside)
        chapter.stars_needed = (int)(earlier_missions * STARS_PER_EARLIER_MISSION);
    memcpy(chapter.title, mission->chapter, sizeof chapter.title);
    return chapter;
}

static void add_mission(Campaign *campaign, const Source *source, const Mission *mission)
{
    const int last = campaign->chapter_count - 1;
    if (last < 0 || strcmp(campaign->chapters[last].title, mission->chapter) != 0) {
        assert(campaign->chapter_count < CAMPAIGN_MAX_CHAPTERS);
        campaign->chapters[last + 1] = open_chapter(campaign, mission);
        campaign->chapter_count++;
    }
    const int index = campaign->count++;
    assert(index < CAMPAIGN_MAX_MISSIONS);
    CampaignEntry *entry = &campaign->missions[index];
    *entry = (CampaignEntry){source, .game = mission->setup.game,
                             .chapter = campaign->chapter_count - 1};
    memcpy(entry->title, mission->title, sizeof entry->title);
    if (mission->setup.first_to > 0)
        entry->opponent = mission->setup.pilots[1].builtin;
    campaign->chapters[entry->chapter].count++;
}

bool campaign_load(Campaign *campaign, Error *error)
{
    campaign->count = campaign->chapter_count = 0;
    for (const Source *source; (source = assets_at(MISSION_FOLDER, campaign->count));) {
        Mission mission;
        if (!mission_read(&mission, *source, error))
            return false;
        add_mission(campaign, source, &mission);
    }
    return true;
}
