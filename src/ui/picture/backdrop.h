/* The background of the rich look: painted space, stars and glows. */
#pragma once

#include "ui/picture/dots.h"

/* Paints space and its stars. In the lean look this only blanks the area. */
void backdrop_draw(Canvas *canvas, Rect area);

/* Gives depth to open space, which has no mines to fill it: a band of stars and haze far behind. */
void backdrop_add_galaxy(const Viewport *view);

/* Draws a halo or a flash. 256 colours have too few dark shades, so at that depth only
 * fire shows. */
void backdrop_glow(const Viewport *view, const Shape *shape);
