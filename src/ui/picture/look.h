/* All that decides how a scene is drawn, besides the size of the window. */
#pragma once

#include "ui/picture/detail.h"
#include "ui/picture/palette.h"

typedef enum {
    CHARSET_ALL,
    CHARSET_NARROW, /* braille and ASCII: most else would come out two cells wide */
    CHARSET_ASCII,
} Charset;

#define USUAL_CELL_ASPECT 2.0

typedef struct {
    Charset charset;
    Detail detail;
    bool motion;        /* effects that move or flash are wanted */
    double cell_aspect; /* a cell's height over its width */
    Palette palette;
} Look;
