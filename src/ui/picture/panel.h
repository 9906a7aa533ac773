/* Draws the lines of a panel, which stands beside the arena or on a card. */
#pragma once

#include "ui/picture/canvas.h"

/* A panel with fewer rows leaves out its large digits. */
enum { MIN_ROWS_FOR_NUMBERS = 20 };

typedef enum {
    PANEL_IN_PLAY, /* the first line is bold, and minor lines are left out */
    PANEL_AT_REST, /* the first line is bold */
    PANEL_PLAIN,   /* every line is drawn as it is, however few rows there are */
    PANEL_TIGHT,   /* the same, without the gaps */
} PanelManner;

/* Draws the lines, and returns the part of the area below them. A minor line that is left out keeps
 * its rows, so that the others stay where they are. */
Rect panel_draw(Canvas *canvas, Rect area, const Panel *panel, PanelManner manner);

/* Returns the rows that PANEL_PLAIN or PANEL_TIGHT needs at that width. */
int panel_rows(const Look *look, int width, const Panel *panel, PanelManner manner);

/* Draws the summaries of both panels on one line. */
void panel_draw_briefs(Canvas *canvas, Rect line, const Scene *scene);

/* Draws only the prose of both panels, which flows from the first margin into the second. A
 * paragraph that fits in neither is left out. */
void panel_draw_prose(Canvas *canvas, Rect first, Rect second, const Scene *scene);
