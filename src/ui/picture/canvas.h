/* A grid of character cells. It needs no terminal, so screens are tested as text. */
#pragma once

#include "text/buffer.h"
#include "ui/picture/look.h"

typedef enum { STYLE_NORMAL, STYLE_BOLD, STYLE_REVERSE } Style;

/* In twelve bytes, since the canvases are a large part of a session's memory. */
typedef struct {
    Color fore, back;
    uint16_t code; /* nothing that is drawn lies beyond the Basic Multilingual Plane */
    unsigned style : 4;
    /* What the raster has put here: see ui/picture/dots.h. */
    unsigned layer : 4;
    uint8_t rank;
} Cell;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    Role role;
    Style style;
} Pen;

/* Starts as {0}, with a look. Whatever is drawn outside it is dropped. */
typedef struct {
    const Look *look;
    int width, height;
    Cell *cells;
    bool bell; /* it rings as this comes on */
} Canvas;

static inline Pen pen(Role role)
{
    return (Pen){role, STYLE_NORMAL};
}

static inline Pen bold(Role role)
{
    return (Pen){role, STYLE_BOLD};
}

static inline bool canvas_is_ascii(const Canvas *canvas)
{
    return canvas->look->charset == CHARSET_ASCII;
}

/* Blanks it at that size; without the memory for it, the size becomes zero. */
void canvas_reset(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

/* NULL outside the canvas. */
Cell *canvas_at(const Canvas *canvas, int x, int y);

/* Blanks the rectangle, and gives it a background. */
void canvas_fill(Canvas *canvas, Rect rect, Color back);

/* Keeps the cell's background. A character that the look lacks gets a stand-in, and one that might
 * not take exactly one cell becomes '?'. */
void canvas_put(Canvas *canvas, int x, int y, Pen pen, uint32_t code);

/* At most `width` characters. Returns how many it drew. */
int canvas_text(Canvas *canvas, int x, int y, int width, Pen pen, const char *text);
void canvas_centre(Canvas *canvas, Rect line, Pen pen, const char *text);

/* The number of characters that go on a line, and through `rest` the start of the next. */
int canvas_line_length(const char *text, int width, const char **rest);

/* Breaks the text at spaces, and returns the number of rows that it needs. */
int canvas_paragraph(Canvas *canvas, Rect area, Pen pen, const char *text);

/* A frame on the rectangle's outermost cells. */
void canvas_frame(Canvas *canvas, Rect rect, Role role);

/* Centred on a frame's edge, with a space on each side. */
void canvas_title(Canvas *canvas, Rect line, Pen pen, const char *text);

static inline Rect rect_grown(Rect rect, int by)
{
    return (Rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/* The rows as lines of UTF-8, without trailing blanks. */
void canvas_write(const Canvas *canvas, Buffer *out);
