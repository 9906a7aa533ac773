/* A line of text that the player types, in which every printable key stands for itself. */
#pragma once

#include "ui/event.h"
#include "ui/picture/canvas.h"

/* Adds what is typed or pasted, up to `max_bytes`, or takes the last character away
 * for Backspace. Other events change nothing. */
void field_type(Buffer *text, size_t max_bytes, const Event *event);

/* Draws a frame of three rows round as much of the text's end as fits, and a cursor. */
void field_draw(Canvas *canvas, Rect box, const char *text);
