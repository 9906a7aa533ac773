/* What a show puts on the screen between its games: a card before each, its result, and the
 * standings. Each slide is as large as the window allows, since it is read across a room. */
#pragma once

#include "ui/game/replay_overview.h"
#include "ui/picture/hints.h"

enum { SHOW_FIGURES = 3, SHOW_FIGURE_SIZE = 32 };

typedef struct {
    const char
        *kind; /* a word for its files in a report; NULL unless it is one of a contest's best */
    char title[SCENE_TEXT_SIZE];
    char why[ERROR_SIZE]; /* the reason for which it was picked; may be empty */
    Buffer replay;
    ReplayOverview overview;
} ShowGame;

typedef struct {
    int rank;
    char name[SEAT_NAME_SIZE];
    char figures[SHOW_FIGURES][SHOW_FIGURE_SIZE];
    double low, mark, high; /* the ends of its bar and the mark on that, each from 0 to 1 */
} ShowRow;

typedef struct {
    char caption[SCENE_TEXT_SIZE];
    /* A figure with no heading is left out, and so are the last ones in a narrow window. */
    char headings[SHOW_FIGURES][SHOW_FIGURE_SIZE];
    ShowRow *rows;
    int count;
} ShowTable;

/* What stands on the upper and the lower edge of a slide's frame. */
typedef struct {
    char label[SCENE_TEXT_SIZE];
    Hints hints;
} SlideEdges;

void slides_draw_card(Canvas *canvas, const SlideEdges *edges, const ShowGame *game);
void slides_draw_result(Canvas *canvas, const SlideEdges *edges, const ShowGame *game);

/* Returns the number of pages that the table takes in a window of that height. */
int slides_table_pages(const ShowTable *table, int height);

/* Those who played in `latest` keep their colours. */
void slides_draw_table(Canvas *canvas, const SlideEdges *edges, const ShowTable *table, int page,
                       const ReplayOverview *latest);
