#include "games/campaign.h"

#include "games/assets.h"

#include <assert.h>
#include <string.h>

/* A chapter opens at this many stars for each earlier mission. Above 1, merely finishing every
 * mission is not enough; well below 2, a player can skip any one mission. */
#define STARS_PER_EARLIER_MISSION 1.25

/* Returns the stars that unlock the chapter that starts at the mission `first`. A chapter that
 * introduces a new game needs none. */
static int stars_to_open(const Campaign *campaign, int first, const Game *game)
{
    for (int i = 0; i < first; i++)
        if (campaign->missions[i].game == game)
            return (int)(first * STARS_PER_EARLIER_MISSION);
    return 0;
}

static void add_mission(Campaign *campaign, const Source *source, const Mission *mission)
{
    const int index = campaign->count++;
    const int last = campaign->chapter_count - 1;
    if (last < 0 || strcmp(campaign->chapters[last].title, mission->chapter) != 0) {
        assert(campaign->chapter_count < CAMPAIGN_MAX_CHAPTERS);
        Chapter *opened = &campaign->chapters[campaign->chapter_count++];
        *opened = (Chapter){.first = index,
                            .stars_needed = stars_to_open(campaign, index, mission->setup.game)};
        memcpy(opened->title, mission->chapter, sizeof opened->title);
    }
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
