/* Large letters, and the logo. They are drawn as text in data/art/. */
#pragma once

#include "ui/picture/canvas.h"

enum { LETTERING_MAX_WIDTH = 160, LETTERING_MAX_HEIGHT = 12, LETTERING_ROWS = 3 };

/* The rows that lettering_draw_digit() needs, and the most that it uses. */
enum { DIGIT_MIN_ROWS = 5, DIGIT_MAX_ROWS = 10 };

typedef struct {
    int width, height;
    bool pixels[LETTERING_MAX_HEIGHT][LETTERING_MAX_WIDTH];
} Lettering;

/* Renders digits, capitals, the hyphen and the star. Any other character becomes a space. */
Lettering lettering_of(const char *text);

/* Returns whether the pixel is set. Pixels outside the lettering are not. */
bool lettering_has(const Lettering *lettering, int x, int y);

/* Draws the text in LETTERING_ROWS rows, at half width if necessary. If the text cannot fit, or the
 * look has no blocks, this draws nothing and returns false. */
bool lettering_draw(Canvas *canvas, Rect area, Role role, const char *text, bool centred);

/* Draws a number that is not negative in LETTERING_ROWS rows, and returns the columns that it
 * takes. Returns 0, and draws nothing, where lettering_draw() would return false. */
int lettering_draw_number(Canvas *canvas, Rect area, Role role, int number);

/* Draws a digit in the middle of the area, as large as fits, and in any look. */
void lettering_draw_digit(Canvas *canvas, Rect area, Role role, int digit);

/* Draws the logo at the top centre of the area, as large as fits. Returns the rows that
 * it takes. */
int lettering_draw_logo(Canvas *canvas, Rect area);
