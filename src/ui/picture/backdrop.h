/* What lies behind everything: painted space, stars, the scenery of a place, and glows.
 *
 * A place's scenery is a line of data/art/backdrops.txt: `= NAME ROLE HAZE MARK ASCII ACROSS DOWN`.
 * The rich look draws the haze, which is one of the patterns in backdrop.c, in the role's colour.
 * Every look draws the mark, on a grid with that many cells between marks, or scattered if those
 * are 0. */
#pragma once

#include "ui/picture/dots.h"

/* Paints space and its stars. In the lean look this only blanks the area. */
void backdrop_draw(Canvas *canvas, Rect area);

/* Draws the scenery of the scene's place. Open space that has none gets a band of stars and haze,
 * to give it depth. */
void backdrop_add_scenery(const Viewport *view, const Scene *scene);

/* Returns the role of the scene's place, or ROLE_FAINT if it has no scenery. */
Role backdrop_role(const Scene *scene);

/* Draws a halo or a flash. 256 colours have too few dark shades, so at that depth only
 * fire shows. */
void backdrop_glow(const Viewport *view, const Shape *shape);
