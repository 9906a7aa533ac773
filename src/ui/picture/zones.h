/* Draws the parts of the arena in which something will happen, or is happening: a band, an area, a
 * well, and the place of an arrival.
 *
 * A zone that is a danger is a warning. No level of detail thins it out, it is never held back with
 * the crowd, and where the arena is painted it tints the ground, so that it shows under things
 * too. */
#pragma once

#include "ui/picture/dots.h"

void zones_draw(const Viewport *view, const Shape *shape);
