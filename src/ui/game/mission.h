/* The listener that shows a mission's goals and banners, and stores the stars that it earns. */
#pragma once

#include "games/campaign.h"
#include "ui/game/goals.h"

typedef struct {
    Goals *goals;
    int *selected; /* the campaign map's selection, which follows the player; may be NULL */
    int index;     /* of the mission in the campaign; -1 for a player's own */
    char name[SCHEMA_TEXT_SIZE]; /* under which its stars are kept */
    StarSet earlier;             /* the stars that were earned before this try */
    bool opened;                 /* this try has opened a chapter */
    /* Puts a new voyage in the place of the mission's screen. */
    Transition (*set_out)(App *app, const Game *game);
    Campaign campaign;
} MissionRun;

extern const ListenerType MISSION_LISTENER;

bool mission_run_open(MissionRun *run, Goals *goals, int *selected, Error *error);

/* Draws a try's goals, and its briefing or its result without the keys that lead on. `earlier` are
 * the stars that the player already has. */
void mission_draw(Goals *goals, StarSet earlier, Scene *scene);

/* Handles the key that leads from a won mission to the next. */
Transition mission_run_event(MissionRun *run, const Event *event);
