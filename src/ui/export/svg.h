/* Writes a film as an SVG that plays and loops by itself, also inside an <img>. It has no script,
 * and refers to nothing outside it. The arena is drawn in shapes, and all words are real text. */
#pragma once

#include "ui/export/film.h"

/* Takes the theme from the film's app, and a width of 12 pixels for each of its columns. The `lean`
 * picture has no decoration. It stops early once `out` would have more than FILM_MAX_BYTES. */
void svg_write(Film *film, bool lean, Buffer *out);
