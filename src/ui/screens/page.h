/* A screen of text to read and scroll. */
#pragma once

#include "ui/app.h"

/* Takes over the text. Lines are wrapped; one that starts with '=' is a heading. */
void page_open(App *app, const char *title, Buffer *text);

/* The frame and title that pages and lists share. Returns the area inside. */
Rect page_frame(Canvas *canvas, const char *title, int width);
