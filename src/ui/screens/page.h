/* A screen of text to read and scroll. */
#pragma once

#include "ui/screen.h"

/* Takes over the text. Lines are wrapped; one that starts with '=' is a heading, and one with a
 * tab in it is an entry: keys, and what they do. */
Screen page_screen(const char *title, int width, Buffer *text, Error *error);

/* The frame and title that pages and lists share. Returns the area inside. */
Rect page_frame(Canvas *canvas, const char *title, int width, int height);
