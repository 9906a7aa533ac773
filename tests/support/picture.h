/* Canvases as text, to compare with what a test expects. */
#pragma once

#include "ui/picture/canvas.h"

/* That of the canvas, in the default theme. */
extern Look picture_look;

/* Each result is valid until the next of its type. */
Canvas *picture_blank(int width, int height, bool ascii);
Canvas *picture_in_color(int width, int height, ColorDepth depth, DetailLevel level);
const char *picture_text(const Canvas *canvas);

/* WCAG's contrast ratio, from 1 to 21. */
double picture_contrast(Rgb a, Rgb b);
