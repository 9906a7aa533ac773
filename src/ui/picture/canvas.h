/* A grid of character cells. It needs no terminal, so screens are tested as text. */
#pragma once

#include "games/scene.h"
#include "text/buffer.h"

typedef enum { STYLE_NORMAL, STYLE_BOLD, STYLE_REVERSE } Style;

typedef struct {
    uint32_t code;
    uint8_t role;
    uint8_t style;
    uint8_t layer; /* what the raster has put here */
} Cell;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    Role role;
    Style style;
} Pen;

/* Starts as {0}. Whatever is drawn outside it is dropped. */
typedef struct {
    int width, height;
    bool ascii; /* every character is stored as its 7-bit stand-in */
    Cell *cells;
} Canvas;

static inline Pen pen(Role role)
{
    return (Pen){role, STYLE_NORMAL};
}

static inline Pen bold(Role role)
{
    return (Pen){role, STYLE_BOLD};
}

/* Blanks it at that size; without the memory for it, the size becomes zero. */
void canvas_reset(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

/* NULL outside the canvas. */
Cell *canvas_at(const Canvas *canvas, int x, int y);

/* A character that might not take exactly one cell becomes '?'. */
void canvas_put(Canvas *canvas, int x, int y, Pen pen, uint32_t code);

/* At most `width` characters. Returns how many it drew. */
int canvas_text(Canvas *canvas, int x, int y, int width, Pen pen, const char *text);
void canvas_centre(Canvas *canvas, Rect line, Pen pen, const char *text);

/* Breaks the text at spaces, and returns the number of rows that it needs. */
int canvas_paragraph(Canvas *canvas, Rect area, Pen pen, const char *text);

/* A frame on the rectangle's outermost cells, and blanks inside it. */
void canvas_box(Canvas *canvas, Rect rect, Role role);

/* The rows as lines of UTF-8, without trailing blanks. */
void canvas_write(const Canvas *canvas, Buffer *out);
