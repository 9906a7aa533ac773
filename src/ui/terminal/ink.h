/* Thins out the changes of colour in what curses sends.
 *
 * curses goes back to the default colour for every blank and after every frame, with eleven bytes.
 * Here a change is held back until a character would show it, and then sent in its shortest form.
 */
#pragma once

#include "ui/terminal/cursor.h"

typedef struct {
    int basic; /* the parameter that selects one of the 16 colours; 0 for none */
    int rich;  /* one of the 256 colours, plus one; 0 for none */
    bool bold, reverse;
} Rendition;

/* Starts as {0}, with the terminal in its plain rendition. */
typedef struct {
    Rendition wanted, shown;
    bool foreign; /* the terminal has attributes that are not known here, so nothing is touched */
} Ink;

/* Appends bytes that give the same picture as `in`, which must not end inside a sequence. All
 * but the changes of rendition go by way of cursor_send(). */
void ink_filter(Ink *ink, Cursor *cursor, const Buffer *in, Buffer *out);

/* Sends what has been held back, so that bytes may follow that have not been filtered. */
void ink_settle(Ink *ink, Buffer *out);
