/* A screen of text to read and scroll. */
#pragma once

#include "ui/app.h"
#include "ui/screen.h"

/* Takes over the text. Lines are wrapped; one that starts with '=' is a heading, and one with a
 * tab in it is an entry: keys, and what they do. */
Screen page_screen(const char *title, int width, Buffer *text, Error *error);

/* The frame and title that pages and lists share. Returns the area inside. */
Rect page_frame(Canvas *canvas, const char *title, int width, int height);

/* What the wheel, PgUp, PgDn, Home and End mean in anything that scrolls. */

/* How many rows down the event asks to go, in something `total` rows long of which `visible` show;
 * 0 if it asks for nothing. A key that the player has bound to something else is left to that. */
int scroll_rows(const App *app, const Event *event, int visible, int total);
