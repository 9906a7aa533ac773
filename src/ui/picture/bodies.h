/* Draws the things that can be hit, each as the look and the size of the window allow. */
#pragma once

#include "ui/picture/dots.h"

/* For a shape from SHAPE_SPHERE on. */
void bodies_draw(const Viewport *view, const Shape *shape);
