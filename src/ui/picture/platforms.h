/* Draws platforms and bumpers. Where colour may be missing, each surface has its own pattern. */
#pragma once

#include "games/scene.h"
#include "ui/picture/dots.h"

void platforms_draw(const Viewport *view, const Shape *shape);
