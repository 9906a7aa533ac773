/* Draws the campaign as a chart of space. Each chapter is a planet and each of its missions a moon,
 * and a route leads through both. */
#pragma once

#include "games/campaign.h"
#include "store/progress.h"
#include "ui/picture/canvas.h"

typedef struct {
    Campaign campaign;
    const PlayerProgress *progress;
    int selected; /* an index into the campaign's missions */
    /* Where each chapter and each mission was last drawn, for mouse clicks; empty if it was not. */
    Rect planets[CAMPAIGN_MAX_CHAPTERS], moons[CAMPAIGN_MAX_MISSIONS];
} StarChart;

/* Draws the route through all chapters and, below it, the route through the selected mission's. */
void star_chart_draw(StarChart *chart, Canvas *canvas, Rect area);

StarSet star_chart_stars(const StarChart *chart, int mission);

/* Returns how many more stars the player needs to open the chapter; 0 if it is open. */
int star_chart_stars_missing(const StarChart *chart, int chapter);
