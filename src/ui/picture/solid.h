/* Shapes as the rich look has them: solid, lit from the top left, and made of block elements. */
#pragma once

#include "ui/picture/polygon.h"

void solid_draw(const Viewport *view, const Shape *shape, Vec place, const Polygon *outline);
