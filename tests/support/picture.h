/* Canvases as text, to compare with what a test expects. */
#pragma once

#include "ui/picture/canvas.h"

/* Each result is valid until the next call of the same function. */
Canvas *picture_blank(int width, int height, bool ascii);
const char *picture_text(const Canvas *canvas);
