/* A screen of text to read, and the frame and the scrolling that it shares with lists. */
#pragma once

#include "ui/screen.h"

/* Takes ownership of the text. Lines are wrapped. A line that starts with '=' is a heading, and a
 * line with a tab is an entry: the keys, and then what they do. */
Screen page_screen(const char *title, int width, Buffer *text, Error *error);

/* Draws a centred frame with a title. Returns the area inside. */
Rect page_frame(Canvas *canvas, const char *title, int width, int height);

/* Whether the mouse's cell lies in the area. */
bool event_is_in(const Event *event, Rect area);

/* Returns how many rows down the wheel, PgUp, PgDn, Home or End asks to go, in a text of `total`
 * rows of which `visible` show. Returns 0 for any other event, and for a key that the player has
 * bound to an action. */
int page_scroll_rows(const App *app, const Event *event, int visible, int total);
