/* A grid of character cells. It needs no terminal, so screens are tested as text. */
#pragma once

#include "text/buffer.h"
#include "ui/picture/look.h"

typedef enum { STYLE_NORMAL, STYLE_BOLD, STYLE_REVERSE } Style;

typedef struct {
    union {
        uint8_t coverage;     /* in LAYER_SOLID: how many of the BLOCK_SAMPLES the solid covers */
        uint8_t dot_priority; /* in other layers: the dot with the highest colours the cell */
    };
    unsigned code : 21;
    unsigned style : 2;
    Color fore;
    Color back : 26;
    unsigned layer : 4; /* the Layer (ui/picture/dots.h) of what the arena shows here */
} Cell;

_Static_assert(sizeof(Cell) == 12, "the canvases are a large part of the game's memory");

/* These masks show the compiler that a value fits a cell's `code` or `back`. */
enum { CELL_CODE = (1 << 21) - 1, CELL_BACK = (1 << 26) - 1 };

/* A wide character is in the left of its two cells, and the right one has this for its code. */
enum { CELL_RIGHT_HALF = 0x110000 };

static inline Cell cell_of(uint32_t code, Color fore, Color back, Style style)
{
    return (Cell){
        .code = code & CELL_CODE, .style = style & 3U, .fore = fore, .back = back & CELL_BACK};
}

static inline Cell cell_blank(Color back)
{
    return cell_of(' ', COLOR_DEFAULT, back, STYLE_NORMAL);
}

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    Role role;
    Style style;
} Pen;

/* Starts as {0} but for its look. Whatever is drawn outside the canvas is dropped. */
typedef struct {
    const Look *look;
    int width, height;
    Cell *cells;
    bool sparse;      /* it shows a game whose scene is sparse */
    bool bell;        /* the terminal's bell rings when this turns true */
    Rect notice_area; /* where a notice hides nothing that matters; empty if it may go anywhere */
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

/* Resizes and blanks the canvas. If memory runs out, the size becomes zero. */
void canvas_reset(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

/* Returns NULL outside the canvas. */
static inline Cell *canvas_at(const Canvas *canvas, int x, int y)
{
    const bool inside = x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
    return inside ? &canvas->cells[y * canvas->width + x] : NULL;
}

/* Returns the cell at an index as it is to be shown. If one half of a wide character has been drawn
 * over or lies outside the canvas, the other half is a blank. */
Cell canvas_seen(const Canvas *canvas, int index);

/* Blanks the rectangle, and gives it a background. */
void canvas_fill(Canvas *canvas, Rect rect, Color back);

/* Draws a character in utf8_character_width() cells, and keeps the background. A symbol that the
 * look lacks is replaced by an ASCII one. What terminals disagree on becomes '?', so that no text
 * can move its neighbours: emoji, and scripts that run from right to left or join their letters.
 * A ★ is earned and always gold, and a ☆ is not and always faint, unless the pen is reversed. */
void canvas_put(Canvas *canvas, int x, int y, Pen pen, uint32_t code);

/* Draws as much as fits in `width` columns, and returns the columns that it took. */
int canvas_text(Canvas *canvas, int x, int y, int width, Pen pen, const char *text);
void canvas_centre(Canvas *canvas, Rect line, Pen pen, const char *text);

/* Returns the columns of the first line, which breaks at a space if it has one. Sets `rest` to the
 * next line. */
int canvas_line_length(const char *text, int width, const char **rest);

/* Draws the text with line breaks at spaces, and returns the number of rows that it needs. */
int canvas_paragraph(Canvas *canvas, Rect area, Pen pen, const char *text);

/* Fills the area with the pen's blanks, and centres in it as many lines of the text as fit. */
void canvas_strip(Canvas *canvas, Rect area, Pen pen, const char *text);

/* Draws a frame on the rectangle's outermost cells. */
void canvas_frame(Canvas *canvas, Rect rect, Role role);

/* Draws a frame that says what the edges of an arena are. */
void canvas_edges(Canvas *canvas, Rect rect, Role role, Edges edges);

/* Centres the text on a frame's edge, with a space on each side. */
void canvas_title(Canvas *canvas, Rect line, Pen pen, const char *text);

static inline Rect rect_grown(Rect rect, int by)
{
    return (Rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/* Appends the rows as lines of UTF-8, without trailing blanks. */
void canvas_write(const Canvas *canvas, Buffer *out);
