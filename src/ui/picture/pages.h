/* Draws what is read while play stands still, and so may take the whole window: the cards of a
 * choice, and the notes of a pause. */
#pragma once

#include "ui/picture/hints.h"

/* Draws the scene's cards side by side. A small window gets their names as tabs, and below them the
 * one that is pointed at. Moving the pointer changes few cells. */
void pages_draw_cards(Canvas *canvas, const Scene *scene, const Hints *hints);

/* Draws the scene's notes under its banner, at the top or the bottom of the window, whichever is
 * further from the scene's focus. */
void pages_draw_notes(Canvas *canvas, const Scene *scene);
