/* A side panel, on the terminal's own background: its lines, its key hints and its footer. */
#pragma once

#include "ui/picture/hints.h"

void panel_draw(Canvas *canvas, Rect area, const Panel *panel, const Hints *hints);
