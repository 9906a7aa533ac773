/* What lies behind everything in the rich look: painted space, its stars, and glows. */
#pragma once

#include "ui/picture/dots.h"

/* In the lean look it only blanks the area. */
void backdrop_draw(Canvas *canvas, Rect area);

/* A halo or a flash. Among 256 colours there are too few dark shades, so only fire shows. */
void backdrop_glow(const Viewport *view, const Shape *shape);
