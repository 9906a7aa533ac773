/* Laying a scene out in a window: the square arena, as large as will fit, with its panels and key
 * hints. */
#pragma once

#include "ui/picture/hints.h"

enum { LAYOUT_MIN_WIDTH = 40, LAYOUT_MIN_HEIGHT = 14 };

typedef struct {
    Rect arena;      /* inside the frame */
    int panel_width; /* 0 if the panels shrink to one line above the arena */
} GameLayout;

typedef struct {
    Hints left, right; /* under the panels */
    Hints bar;
} LayoutHints;

GameLayout game_layout_fit(int width, int height, double cell_aspect);

/* The largest square, as the eye sees it, that fits in the middle of the area. */
Rect game_layout_square(Rect area, double cell_aspect);

void game_layout_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints);

/* The scene's advice if it has any, and otherwise the keys. */
void game_layout_draw_bar(Canvas *canvas, Rect line, const Scene *scene, const Hints *bar);

/* The frame, the title, the shapes and the banner alone. */
void game_layout_draw_arena(Canvas *canvas, Rect arena, const Scene *scene);
