/* Large letters, and the logo. Both are drawn as text in data/art/, with a # for each pixel. */
#pragma once

#include "ui/picture/canvas.h"

enum { LETTERING_MAX_WIDTH = 160, LETTERING_MAX_HEIGHT = 12, LETTERING_ROWS = 3 };

typedef struct {
    int width, height;
    bool pixels[LETTERING_MAX_HEIGHT][LETTERING_MAX_WIDTH];
} Lettering;

/* Digits, capitals, the hyphen and the star; anything else is a space. */
Lettering lettering_of(const char *text);

/* False outside it. */
bool lettering_has(const Lettering *lettering, int x, int y);

/* In LETTERING_ROWS rows, and narrower if it must be. Where it cannot fit, or the look has no
 * blocks, this draws nothing and returns false. */
bool lettering_draw(Canvas *canvas, Rect area, Role role, const char *text, bool centred);

/* Centred at the top of the area, as large as fits. Returns the rows that it takes. */
int lettering_draw_logo(Canvas *canvas, Rect area);
