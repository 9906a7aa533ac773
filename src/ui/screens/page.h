/* A screen of text to read, and the frame and the scrolling that it shares with lists. */
#pragma once

#include "ui/screen.h"

/* Takes ownership of the text. Lines are wrapped. A line that starts with '=' is a heading, and a
 * line with a tab is an entry: the keys, and then what they do. */
Screen page_screen(const char *title, int width, Buffer *text, Error *error);

/* Draws a centred frame with a title. Returns the area inside. */
Rect page_frame(Canvas *canvas, const char *title, int width, int height);
