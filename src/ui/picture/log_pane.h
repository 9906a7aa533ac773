/* A game beside its pilots' log, which takes the place of the panels. */
#pragma once

#include "play/notes.h"
#include "ui/picture/game_layout.h"

/* The arena's place, inside its frame. */
Rect log_pane_arena(int width, int height, double cell_aspect);

/* As game_layout_draw(). `roles` has one for each seat, and `notes` may be NULL. */
void log_pane_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints, const Notes *notes,
                   const Role *roles);
