/* Draws a scene's banner. A banner with a headline is a result, and lies over the arena. Any other
 * is read while the player needs the arena, and so goes outside it wherever there is room. */
#pragma once

#include "ui/picture/canvas.h"

/* Draws the banner as a box at the top or the bottom of the arena, whichever hides less. */
void banner_draw_over(Canvas *canvas, Rect arena, const Scene *scene);

/* Returns whether a panel of that width would break no line of the banner but an instruction's
 * prose. Another line may be a command to copy. */
bool banner_suits_panel(const Scene *scene, int width);

/* Returns the rows that the banner takes in a panel of that width. */
int banner_rows_in_panel(const Scene *scene, int width);
void banner_draw_in_panel(Canvas *canvas, Rect area, const Scene *scene);

/* Draws the banner as running text in the area's last row, after the scene's title if both fit. An
 * instruction may take more rows, and lose its own title. If the banner cannot fit, this draws
 * nothing and returns false. */
bool banner_draw_in_rows(Canvas *canvas, Rect area, const Scene *scene);
