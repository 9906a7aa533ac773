/* Writes a film as an asciicast of version 2: a line of JSON for each frame, with the bytes that
 * bring a terminal's changed cells up to date. */
#pragma once

#include "ui/export/film.h"

/* Takes the window and the look from the film's app. Unless its settings ask for one look, what
 * moves has less detail, to keep the file small. An `fps` of 0 is the usual rate. It stops early
 * once `out` has more than FILM_MAX_BYTES. */
void cast_write(Film *film, int fps, Buffer *out);
