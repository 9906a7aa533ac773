/* Lays a scene out in a window: the square arena, as large as will fit, with its banner, its side
 * panels and the key hints. */
#pragma once

#include "ui/picture/hints.h"

enum { LAYOUT_MIN_WIDTH = 40, LAYOUT_MIN_HEIGHT = 14 };

typedef struct {
    Rect arena; /* the cells inside the frame */
    /* The arena, grown to the size that it would have with cells of the usual shape. Text is laid
     * out around this, so that no shape of cell leaves text less room. */
    Rect middle;
    int panel_width; /* 0 if the panels shrink to one line above the arena */
} GameLayout;

typedef struct {
    Hints left, right; /* at the foot of each panel */
    Hints choice;      /* below cards, before those of the bar */
    Hints bar;         /* below the arena */
} LayoutHints;

GameLayout game_layout_fit(int width, int height, double cell_aspect);

/* Returns the largest rectangle in the middle of the area that looks square on the screen. */
Rect game_layout_square(Rect area, double cell_aspect);

void game_layout_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints);

/* Draws the scene's advice if it has any, and otherwise the key hints. A notice will go there too.
 */
void game_layout_draw_bar(Canvas *canvas, Rect line, const Scene *scene, const Hints *bar);

/* Draws only the arena: its frame, title, shapes and banner. */
void game_layout_draw_arena(Canvas *canvas, Rect arena, const Scene *scene);

/* Draws the arena without its banner. */
void game_layout_draw_bare_arena(Canvas *canvas, Rect arena, const Scene *scene);
