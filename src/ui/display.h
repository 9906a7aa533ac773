/* Turns a canvas into the bytes that update a terminal. This and ui/terminfo.h are the modules that
 * use curses.
 *
 * curses writes to a pipe that is emptied at once, not to the terminal. So curses can never block
 * on a stalled link, and a frame leaves in one write, together with the query that paces the next.
 * Only the colour codes are shortened on the way (ui/terminal/color_codes.h). */
#pragma once

#include "ui/picture/canvas.h"
#include "ui/terminfo.h"

typedef struct Display Display;

/* Picks the locale and the terminal's description, falling back where they are missing. */
Display *display_open(ColorDepth wanted, TerminalFeatures *features, Error *error);
void display_close(Display *display);

/* Returns the bytes that give the screen back to the shell. */
const char *display_exit_bytes(const Display *display);

/* Makes the next frame take over the screen, and paint all of it. */
void display_restart(Display *display);

/* Makes the next frame paint everything. */
void display_invalidate(Display *display);

/* Appends the bytes that print one character of ambiguous width at the top left, and leave the
 * cursor after it. The next frame erases the character. */
void display_print_sample(Display *display, Buffer *out);

/* Appends the bytes that turn the last frame into this one. If they would be more than about
 * `max_bytes` the call stops early and returns false, and the next call continues from that cell.
 * On a slow link the rest of the screen thus shows a newer frame, not one that has waited in a
 * queue. Warnings, ships and enemies' shots do not wait for their turn. */
bool display_show(Display *display, const Canvas *canvas, double max_bytes, Buffer *out);
