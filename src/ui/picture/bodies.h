/* Draws the things that can be hit, each as the look and the size of the window allow. */
#pragma once

#include "ui/picture/dots.h"

/* Draws a shape whose kind is SHAPE_SPHERE or later. */
void bodies_draw(const Viewport *view, const Shape *shape);
