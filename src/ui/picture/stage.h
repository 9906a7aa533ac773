/* A scene in a window: the square arena, as large as will fit, with its panels and key hints. */
#pragma once

#include "ui/picture/hints.h"

enum { STAGE_MIN_WIDTH = 40, STAGE_MIN_HEIGHT = 14 };

typedef struct {
    Rect arena;      /* inside the frame */
    int panel_width; /* 0 if the panels shrink to one line above the arena */
} Stage;

typedef struct {
    Hints left, right; /* under the panels */
    Hints bar;
} StageHints;

Stage stage_layout(int width, int height);
void stage_draw(Canvas *canvas, const Scene *scene, const StageHints *hints);

/* The frame, the title, the shapes and the banner alone. */
void stage_draw_arena(Canvas *canvas, Rect arena, const Scene *scene);
