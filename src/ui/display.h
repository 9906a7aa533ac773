/* Cells to a terminal's bytes. This is the one module that uses curses.
 *
 * curses writes to a pipe that is emptied at once, not to the terminal. So it can never block on a
 * stalled link, and a frame leaves in one write, together with the query that paces the next. Its
 * bytes are passed on as they are: curses alone knows what is on the screen. */
#pragma once

#include "text/error.h"
#include "ui/picture/canvas.h"
#include "ui/terminal/arrow_keys.h"

typedef struct Display Display;

typedef struct {
    bool unicode;     /* the locale is UTF-8 */
    bool basic;       /* a console or a real terminal: no braille, and no extensions */
    bool ansi;        /* it moves its cursor with ESC [, so it can be asked questions */
    ArrowKeys arrows; /* if it does not */
} TerminalFeatures;

/* Picks the locale and the terminal's description, falling back where they are missing. */
Display *display_open(TerminalFeatures *features, Error *error);
void display_close(Display *display);

/* The bytes that give the screen back to the shell. */
const char *display_exit_bytes(const Display *display);

/* Makes the next frame take over the screen, and paint all of it. */
void display_restart(Display *display);

/* Makes the next frame paint everything. */
void display_invalidate(Display *display);

/* Appends the bytes that turn the last frame into this one. */
void display_show(Display *display, const Canvas *canvas, bool color, Buffer *out);
