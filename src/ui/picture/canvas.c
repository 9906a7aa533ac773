#include "ui/picture/canvas.h"

#include "os/terminal.h"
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
    canvas->bell = canvas->sparse = false;
    canvas->notice_area = (Rect){0};
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    *canvas = (Canvas){canvas->look};
}

static bool is_wide(const Cell *cell)
{
    return utf8_character_width(cell->code) == 2;
}

Cell canvas_seen(const Canvas *canvas, int index)
{
    const Cell *cell = &canvas->cells[index];
    bool whole = true;
    if (cell->code == CELL_RIGHT_HALF)
        whole = index % canvas->width > 0 && is_wide(cell - 1);
    else if (is_wide(cell))
        whole = (index + 1) % canvas->width > 0 && cell[1].code == CELL_RIGHT_HALF;
    return whole ? *cell : cell_blank(cell->back);
}

void canvas_fill(Canvas *canvas, Rect rect, Color back)
{
    for (int y = int_max(rect.y, 0); y < int_min(rect.y + rect.height, canvas->height); y++)
        for (int x = int_max(rect.x, 0); x < int_min(rect.x + rect.width, canvas->width); x++)
            *canvas_at(canvas, x, y) = cell_blank(back);
}

static uint32_t ascii_substitute(uint32_t code)
{
    static const uint32_t symbols[] = U"─│╭╮╰╯━◆◈●○▲→↗↑↖←↙↓↘·‹›°█░▸★☆•═⠔⠢⠗◄►◖◗‘’“”–—…€♛×";
    static const char plain[] = "-|++++=*$@OA>/^\\</v\\.<>d#.>*.*~ZZ%!!()''\"\"--.EWx";
    _Static_assert(COUNT_OF(symbols) == COUNT_OF(plain), "one ASCII character for each symbol");
    for (int i = 0; symbols[i]; i++)
        if (symbols[i] == code)
            return (uint32_t)plain[i];
    return '?';
}

/* These take one cell in every UTF-8 locale. */
static bool is_common(uint32_t code)
{
    const bool latin = code < 0x300 && code != 0xad;
    const bool greek_or_cyrillic = code >= 0x3a3 && code < 0x483;
    const bool symbol = (code >= 0x2190 && code < 0x2200) || (code >= 0x2500 && code < 0x25fd) ||
                        code == U'★' || code == U'☆' || code == U'‹' || code == U'›' ||
                        code == U'♛';
    const bool punctuation = (code >= 0x2010 && code < 0x2027) || code == U'€';
    const bool braille = code >= 0x2800 && code < 0x2900;
    return utf8_printable(code) && (latin || greek_or_cyrillic || symbol || punctuation || braille);
}

/* Returns whether the character is of an alphabet that runs from left to right, a letter to a cell.
 */
static bool is_plain_letter(uint32_t code)
{
    const bool greek_to_armenian = code >= 0x370 && code < 0x590;
    const bool georgian = code >= 0x10a0 && code < 0x1100;
    const bool ethiopic_to_cree = code >= 0x1200 && code < 0x1680;
    const bool vietnamese_or_old_greek = code >= 0x1e00 && code < 0x2000;
    return greek_to_armenian || georgian || ethiopic_to_cree || vietnamese_or_old_greek;
}

/* Returns the character if the look has it and curses agrees on its width, or else a stand-in. */
static uint32_t drawable(const Look *look, uint32_t code, int width)
{
    const Charset charset = look->charset;
    if (is_common(code))
        return charset == CHARSET_ALL || code <= '~' ? code : ascii_substitute(code);
    const bool in_look =
        width == 2 ? charset != CHARSET_ASCII : charset == CHARSET_ALL && is_plain_letter(code);
    return in_look && (look->without_curses || terminal_character_width(code) == width) ? code
                                                                                        : '?';
}

void canvas_put(Canvas *canvas, int x, int y, Pen pen, uint32_t code)
{
    const int width = utf8_character_width(code);
    if ((code == U'★' || code == U'☆') && pen.style != STYLE_REVERSE)
        pen.role = code == U'★' ? ROLE_FUEL : ROLE_FAINT;
    for (int half = 0; half < width; half++) {
        Cell *cell = canvas_at(canvas, x + half, y);
        if (!cell)
            continue;
        const uint32_t drawn = drawable(canvas->look, code, width);
        const Color ink = palette_ink(&canvas->look->palette, cell->back, pen.role, 1);
        /* A blank looks the same in any colour and weight, so all blanks are stored alike and never
         * sent again. */
        if (drawn == ' ' && pen.style != STYLE_REVERSE)
            *cell = cell_blank(cell->back);
        else
            *cell = cell_of(half && drawn == code ? CELL_RIGHT_HALF : drawn, ink, cell->back,
                            pen.style);
    }
}

int canvas_text(Canvas *canvas, int x, int y, int width, Pen pen, const char *text)
{
    int used = 0;
    for (const char *end = text + utf8_fit(text, width); text < end;) {
        const uint32_t code = utf8_next(&text);
        canvas_put(canvas, x + used, y, pen, code);
        used += utf8_character_width(code);
    }
    return used;
}

void canvas_centre(Canvas *canvas, Rect line, Pen pen, const char *text)
{
    const int margin = int_max(0, (line.width - utf8_width(text)) / 2);
    canvas_text(canvas, line.x + margin, line.y, line.width, pen, text);
}

int canvas_line_length(const char *text, int width, const char **rest)
{
    const char *end = text + utf8_fit(text, width);
    const char *space = end;
    while (*end && space > text && *space != ' ')
        space--;
    if (space > text)
        end = space;
    else if (end == text && *end) /* a wide character in one column must not stop the text */
        utf8_next(&end);
    *rest = end + (*end == ' ');
    int length = 0;
    while (text < end)
        length += utf8_character_width(utf8_next(&text));
    return int_min(length, width);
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

void canvas_strip(Canvas *canvas, Rect area, Pen pen, const char *text)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        const char *line = text;
        const int length = canvas_line_length(line, area.width, &text);
        for (int x = area.x; x < area.x + area.width; x++)
            canvas_put(canvas, x, y, pen, ' ');
        canvas_text(canvas, area.x + (area.width - length) / 2, y, length, pen, line);
    }
}

void canvas_edges(Canvas *canvas, Rect rect, Role role, Edges edges)
{
    /* The top and bottom, the sides, and the four corners; and the same in ASCII. */
    static const uint32_t frames[][2][7] = {
        [EDGES_PLAIN] = {U"─│╭╮╰╯", U"-|++++"},
        [EDGES_OPEN] = {U"╌╎╭╮╰╯", U".:..::"},
        [EDGES_WALLS] = {U"━┃┏┓┗┛", U"######"},
        [EDGES_MIRRORS] = {U"═║╔╗╚╝", U"=H####"},
    };
    const uint32_t *codes = frames[edges][canvas->look->charset != CHARSET_ALL];
    const int right = rect.x + rect.width - 1;
    const int bottom = rect.y + rect.height - 1;
    for (int x = rect.x; x <= right; x++) {
        canvas_put(canvas, x, rect.y, pen(role), codes[0]);
        canvas_put(canvas, x, bottom, pen(role), codes[0]);
    }
    for (int y = rect.y; y <= bottom; y++) {
        canvas_put(canvas, rect.x, y, pen(role), codes[1]);
        canvas_put(canvas, right, y, pen(role), codes[1]);
    }
    for (int i = 0; i < 4; i++)
        canvas_put(canvas, i % 2 ? right : rect.x, i / 2 ? bottom : rect.y, pen(role),
                   codes[2 + i]);
}

void canvas_frame(Canvas *canvas, Rect rect, Role role)
{
    canvas_edges(canvas, rect, role, EDGES_PLAIN);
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
        int blanks = 0;
        for (int x = 0; x < canvas->width; x++) {
            const uint32_t code = canvas_seen(canvas, y * canvas->width + x).code;
            char bytes[UTF8_MAX_BYTES + 1];
            blanks += code == ' ';
            if (code == ' ' || code == CELL_RIGHT_HALF)
                continue;
            utf8_encode(code, bytes);
            buffer_printf(out, "%*s%s", blanks, "", bytes);
            blanks = 0;
        }
        buffer_put(out, "\n");
    }
}
