/* A game beside its pilots' log, which takes the place of the panels. */
#pragma once

#include "play/notes.h"
#include "ui/picture/game_layout.h"

/* Returns the cells inside the arena's frame. */
Rect log_pane_arena(int width, int height, double cell_aspect);

/* Draws the arena and the log. `roles` gives each seat's colour, and `notes` may be NULL. */
void log_pane_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints, const Notes *notes,
                   const Role *roles);
