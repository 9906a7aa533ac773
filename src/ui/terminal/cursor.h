/* Shortens the cursor moves in what curses sends.
 *
 * curses mostly names a row and a column, in eight bytes. Once the cursor's place is known, a line
 * feed and a step sideways often do, since the terminal is raw. */
#pragma once

#include "text/buffer.h"

/* Starts as {width}. Rows and columns count from 1. */
typedef struct {
    int width;
    int row, column; /* the row is 0 while the place is not known */
} Cursor;

/* Appends a control sequence or a single byte, or a shorter one that does the same. */
void cursor_send(Cursor *cursor, const char *token, size_t length, Buffer *out);
