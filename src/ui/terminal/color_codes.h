/* Shortens the colour codes in curses' output, which would be two thirds of its bytes.
 *
 * curses sets both colours whenever either changes, resets them in between, and resets them again
 * after each frame. Here a code is held back until something is drawn with it, and then only what
 * differs from the terminal's state is sent. Every other byte is passed on unchanged. */
#pragma once

#include "text/buffer.h"

enum { COLOR_CODE_SIZE = 24 };

typedef struct {
    /* The parameters that set each colour, such as "38;5;203"; empty for the default. */
    char fore[COLOR_CODE_SIZE], back[COLOR_CODE_SIZE];
    bool bold, reverse;
    bool other; /* an attribute is on that only a reset is known to end */
} Rendition;

/* Starts as {0}. */
typedef struct {
    Rendition wanted, sent;
    bool known; /* the terminal's state is `sent`; clear this whenever that is in doubt */
} ColorCodes;

/* Appends bytes that draw the same as `text`, which must end with a whole escape sequence or
 * character. The terminal is left with the colours of the last cell. */
void color_codes_shorten(ColorCodes *codes, const char *text, Buffer *out);
