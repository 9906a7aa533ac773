/* Draws platforms and bumpers. Each surface has a pattern of its own, so none needs its colour. */
#pragma once

#include "games/scene.h"
#include "ui/picture/dots.h"

void platforms_draw(const Viewport *view, const Shape *shape);
