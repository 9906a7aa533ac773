/* The card that a scene's banner is shown on, over the arena. */
#pragma once

#include "ui/picture/canvas.h"

void banner_draw(Canvas *canvas, Rect arena, const Scene *scene);
