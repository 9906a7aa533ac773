#include "ui/picture/canvas.h"

#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void canvas_reset(Canvas *canvas, int width, int height)
{
    assert(width >= 0 && height >= 0);
    if (!canvas->cells || width != canvas->width || height != canvas->height) {
        free(canvas->cells);
        canvas->cells = malloc((size_t)(width * height + 1) * sizeof *canvas->cells);
        canvas->width = canvas->cells ? width : 0;
        canvas->height = canvas->cells ? height : 0;
    }
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->cells[i] = (Cell){.code = ' '};
    canvas->bell = false;
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    *canvas = (Canvas){canvas->look};
}

Cell *canvas_at(const Canvas *canvas, int x, int y)
{
    const bool inside = x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
    return inside ? &canvas->cells[y * canvas->width + x] : NULL;
}

void canvas_fill(Canvas *canvas, Rect rect, Color back)
{
    for (int y = int_max(rect.y, 0); y < int_min(rect.y + rect.height, canvas->height); y++)
        for (int x = int_max(rect.x, 0); x < int_min(rect.x + rect.width, canvas->width); x++)
            *canvas_at(canvas, x, y) = cell_blank(back);
}

static uint32_t ascii_substitute(uint32_t code)
{
    static const uint32_t symbols[] = U"─│╭╮╰╯━◆◈●○▲→↗↑↖←↙↓↘·‹›°█░▸★☆•═⠔⠢⠗◄►‘’“”–—…€";
    static const char plain[] = "-|++++=*$@OA>/^\\</v\\.<>d#.>*.*~ZZ%<>''\"\"--.E";
    _Static_assert(COUNT_OF(symbols) == COUNT_OF(plain), "one ASCII character for each symbol");
    for (int i = 0; symbols[i]; i++)
        if (symbols[i] == code)
            return (uint32_t)plain[i];
    return '?';
}

static bool takes_one_cell(uint32_t code)
{
    const bool latin = code < 0x300 && code != 0xad;
    const bool greek_or_cyrillic = code >= 0x3a3 && code < 0x483;
    const bool symbol = (code >= 0x2190 && code < 0x2200) || (code >= 0x2500 && code < 0x25fd) ||
                        code == U'★' || code == U'☆' || code == U'‹' || code == U'›';
    const bool punctuation = (code >= 0x2010 && code < 0x2027) || code == U'€';
    const bool braille = code >= 0x2800 && code < 0x2900;
    return utf8_printable(code) && (latin || greek_or_cyrillic || symbol || punctuation || braille);
}

void canvas_put(Canvas *canvas, int x, int y, Pen pen, uint32_t code)
{
    Cell *cell = canvas_at(canvas, x, y);
    if (!cell)
        return;
    if (!takes_one_cell(code))
        code = '?';
    if (canvas->look->charset != CHARSET_ALL && code > '~')
        code = ascii_substitute(code);
    *cell = cell_of(code, palette_ink(&canvas->look->palette, cell->back, pen.role, 1), cell->back,
                    pen.style);
    /* A blank looks the same in any colour and weight, so all blanks are stored alike and never
     * sent again. */
    if (code == ' ' && pen.style != STYLE_REVERSE)
        *cell = cell_blank(cell->back);
}

int canvas_text(Canvas *canvas, int x, int y, int width, Pen pen, const char *text)
{
    int count = 0;
    for (; *text && count < width; count++)
        canvas_put(canvas, x + count, y, pen, utf8_next(&text));
    return count;
}

void canvas_centre(Canvas *canvas, Rect line, Pen pen, const char *text)
{
    const int margin = int_max(0, (line.width - utf8_length(text)) / 2);
    canvas_text(canvas, line.x + margin, line.y, line.width, pen, text);
}

int canvas_line_length(const char *text, int width, const char **rest)
{
    int length = 0;
    int fitting = 0;
    for (const char *c = text; length <= width; length++) {
        if (!*c || *c == ' ' || (length == width && fitting == 0)) {
            fitting = length;
            *rest = c + (*c == ' ');
        }
        if (!*c)
            break;
        utf8_next(&c);
    }
    return fitting;
}

int canvas_paragraph(Canvas *canvas, Rect area, Pen pen, const char *text)
{
    int rows = 0;
    for (; *text && area.width > 0; rows++) {
        const char *rest = text;
        const int length = canvas_line_length(text, area.width, &rest);
        if (rows < area.height)
            canvas_text(canvas, area.x, area.y + rows, length, pen, text);
        text = rest;
    }
    return rows;
}

void canvas_frame(Canvas *canvas, Rect rect, Role role)
{
    const int right = rect.x + rect.width - 1;
    const int bottom = rect.y + rect.height - 1;
    for (int x = rect.x; x <= right; x++) {
        canvas_put(canvas, x, rect.y, pen(role), U'─');
        canvas_put(canvas, x, bottom, pen(role), U'─');
    }
    for (int y = rect.y; y <= bottom; y++) {
        canvas_put(canvas, rect.x, y, pen(role), U'│');
        canvas_put(canvas, right, y, pen(role), U'│');
    }
    canvas_put(canvas, rect.x, rect.y, pen(role), U'╭');
    canvas_put(canvas, right, rect.y, pen(role), U'╮');
    canvas_put(canvas, rect.x, bottom, pen(role), U'╰');
    canvas_put(canvas, right, bottom, pen(role), U'╯');
}

void canvas_title(Canvas *canvas, Rect line, Pen pen, const char *text)
{
    char padded[SCENE_TEXT_SIZE + 2];
    utf8_format(padded, sizeof padded, " %s ", text);
    canvas_centre(canvas, line, pen, padded);
}

void canvas_write(const Canvas *canvas, Buffer *out)
{
    for (int y = 0; y < canvas->height; y++) {
        const Cell *row = &canvas->cells[y * canvas->width];
        int width = canvas->width;
        while (width > 0 && row[width - 1].code == ' ')
            width--;
        for (int x = 0; x < width; x++) {
            char bytes[UTF8_MAX_BYTES + 1];
            utf8_encode(row[x].code, bytes);
            buffer_put(out, bytes);
        }
        buffer_put(out, "\n");
    }
}
