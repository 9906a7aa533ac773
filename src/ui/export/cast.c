#include "ui/export/cast.h"

#include "text/json.h"
#include "text/utf8.h"
#include "ui/terminal/color_codes.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    USUAL_FPS = 20,
    FIRST_PICTURE_BYTES = 10000,
    SPARSE_BYTES_A_SECOND = 1100,
    LOOK_AHEAD_CELLS = 96, /* the cheapest cell to send next is sought among this many */
    MOVE_SIZE = 32,
    /* These are bytes in the file, where JSON needs six for each ESC. */
    SHORT_MOVE_BYTES = 9,
    LONG_MOVE_BYTES = 13,
    COLOR_BYTES = 16,
    STYLE_BYTES = 6,
};

/* What the player's terminal shows, after all that has been written. */
typedef struct {
    Canvas shown;
    int x, y; /* the cursor; x is -1 if that is not known */
    Cell pen; /* has the colours and the style in use */
    ColorCodes codes;
    Buffer verbose; /* a frame's bytes, with the whole colour code before each cell */
    Buffer frame;
    int *changed; /* has room for the index of every cell */
} Terminal;

static bool is_blank(Cell cell)
{
    return cell.code == ' ' && cell.style != STYLE_REVERSE;
}

static bool differs(Cell a, Cell b)
{
    return a.code != b.code || a.back != b.back || (!is_blank(a) && a.fore != b.fore) ||
           (a.style != b.style && !(is_blank(a) && is_blank(b)));
}

/* `base` is 30 for a foreground, and 40 for a background. */
static void put_color(Buffer *out, Color color, int base)
{
    const int value = (int)(color & COLOR_VALUE);
    if (color & COLOR_DIRECT)
        buffer_printf(out, ";%d;2;%d;%d;%d", base + 8, value >> 16, value >> 8 & 0xff,
                      value & 0xff);
    else if (color != COLOR_DEFAULT && value < 8)
        buffer_printf(out, ";%d", base + value);
    else if (color != COLOR_DEFAULT)
        buffer_printf(out, ";%d;5;%d", base + 8, value);
}

/* Appends a move by that many cells. `letters` has the one for backwards, and then for forwards. */
static void put_step(Buffer *out, int cells, const char letters[2])
{
    if (abs(cells) > 1)
        buffer_printf(out, "\033[%d%c", abs(cells), letters[cells > 0]);
    else if (cells != 0)
        buffer_printf(out, "\033[%c", letters[cells > 0]);
}

/* Returns how many backspaces lead to the column, or -1 if an escape sequence is shorter. */
static int backspaces_to(const Terminal *terminal, int x)
{
    const int most = 4;
    return terminal->x >= x && terminal->x - x <= most ? terminal->x - x : -1;
}

/* Returns how many spaces lead to the cell, over blanks that they leave as they are, or -1. */
static int spaces_to(const Terminal *terminal, int x, int y)
{
    if (y != terminal->y || terminal->x < 0 || x < terminal->x ||
        x - terminal->x >= SHORT_MOVE_BYTES || terminal->pen.style == STYLE_REVERSE)
        return -1;
    for (int between = terminal->x; between < x; between++)
        if (differs(*canvas_at(&terminal->shown, between, y), cell_blank(terminal->pen.back)))
            return -1;
    return x - terminal->x;
}

static int move_bytes(const Terminal *terminal, int x, int y)
{
    const int backspaces = backspaces_to(terminal, x);
    const int spaces = spaces_to(terminal, x, y);
    if (spaces >= 0)
        return spaces;
    if (backspaces >= 0)
        return int_min(2 * backspaces + SHORT_MOVE_BYTES * (y != terminal->y), LONG_MOVE_BYTES);
    return terminal->x >= 0 && y == terminal->y ? SHORT_MOVE_BYTES : LONG_MOVE_BYTES;
}

static void move_to(Terminal *terminal, int x, int y)
{
    Buffer *out = &terminal->verbose;
    const int backspaces = backspaces_to(terminal, x);
    const int spaces = spaces_to(terminal, x, y);
    if (spaces >= 0) {
        buffer_printf(out, "%*s", spaces, "");
    } else if (move_bytes(terminal, x, y) == LONG_MOVE_BYTES) {
        buffer_printf(out, "\033[%d;%dH", y + 1, x + 1);
    } else if (backspaces >= 0) {
        buffer_printf(out, "%.*s", backspaces, "\b\b\b\b");
        put_step(out, y - terminal->y, "AB");
    } else {
        put_step(out, x - terminal->x, "DC");
    }
}

static void put_cell(Terminal *terminal, int index, Cell cell)
{
    static const char *const styles[] = {"", ";1", ";7"};
    const int width = terminal->shown.width;
    const int end = index % width + utf8_character_width(cell.code);
    Buffer *out = &terminal->verbose;
    char character[UTF8_MAX_BYTES + 1];
    move_to(terminal, index % width, index / width);
    buffer_printf(out, "\033[0%s", styles[cell.style]);
    put_color(out, cell.fore, 30);
    put_color(out, cell.back, 40);
    utf8_encode(cell.code, character);
    buffer_printf(out, "m%s", character);
    terminal->x = end < width ? end : -1; /* terminals disagree on what follows the last column */
    terminal->y = index / width;
    cell.fore = is_blank(cell) ? terminal->pen.fore : cell.fore;
    terminal->pen = cell;
}

/* Estimates the bytes that must go before the cell, if it is sent next. */
static int bytes_before(const Terminal *terminal, int index)
{
    const Cell cell = terminal->shown.cells[index];
    const int width = terminal->shown.width;
    return move_bytes(terminal, index % width, index / width) +
           COLOR_BYTES * (!is_blank(cell) && cell.fore != terminal->pen.fore) +
           COLOR_BYTES * (cell.back != terminal->pen.back) +
           STYLE_BYTES * (cell.style != terminal->pen.style);
}

/* Whether the second cell can follow the first with no move and no change of colour. */
static bool runs_on(const Terminal *terminal, int first, int second)
{
    const Cell a = terminal->shown.cells[first];
    const Cell b = terminal->shown.cells[second];
    return second == first + 1 && a.back == b.back &&
           (a.fore == b.fore || is_blank(a) || is_blank(b));
}

/* Moves and colours take most of the bytes, so the cells go in the order that needs few of them. */
static void put_changes(Terminal *terminal, const Canvas *canvas)
{
    int *changed = terminal->changed;
    int count = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Cell cell = canvas_seen(canvas, i);
        if (differs(cell, terminal->shown.cells[i]) && cell.code != CELL_RIGHT_HALF)
            changed[count++] = i;
        terminal->shown.cells[i] = cell;
    }
    for (int sent = 0; sent < count; sent++) {
        int best = sent;
        int least = bytes_before(terminal, changed[sent]);
        for (int i = sent + 1; least > 0 && i < int_min(count, sent + LOOK_AHEAD_CELLS); i++) {
            const int bytes = bytes_before(terminal, changed[i]);
            if (bytes > 0 && runs_on(terminal, changed[i - 1], changed[i]))
                continue; /* a run is cheapest from its start */
            best = bytes < least ? i : best;
            least = int_min(least, bytes);
        }
        const int index = changed[best];
        for (; best > sent; best--)
            changed[best] = changed[best - 1];
        put_cell(terminal, index, terminal->shown.cells[index]);
    }
}

static void write_event(Buffer *out, long tick, const char *bytes)
{
    json_begin_array(out, NULL);
    json_rounded(out, NULL, (double)tick * TICK_SECONDS, 7);
    json_string(out, NULL, "o");
    json_utf8_string(out, NULL, bytes);
    json_end_array(out);
    json_end_document(out);
}

static void write_frame(Terminal *terminal, const Canvas *canvas, long tick, Buffer *out)
{
    buffer_clear(&terminal->verbose);
    buffer_clear(&terminal->frame);
    put_changes(terminal, canvas);
    color_codes_shorten(&terminal->codes, buffer_text(&terminal->verbose), &terminal->frame);
    if (terminal->frame.size > 0)
        write_event(out, tick, terminal->frame.data);
    out->failed = out->failed || terminal->verbose.failed || terminal->frame.failed;
}

static void write_header(const Film *film, Buffer *out)
{
    char title[SCENE_TEXT_SIZE];
    film_title(film, title);
    json_begin_object(out, NULL);
    json_int(out, "version", 2);
    json_int(out, "width", film->app.width);
    json_int(out, "height", film->app.height);
    json_string(out, "title", title);
    json_end_object(out);
    json_end_document(out);
}

/* Bytes go by the cells that change, and hardly by the frames. A sparse scene must fit in 100 kB a
 * minute. It has no trails, which would take a third of that, and sparks only while there is room.
 */
static Detail thinned(Detail detail, const Film *film, size_t bytes)
{
    const long room = FIRST_PICTURE_BYTES + film->ticks * SPARSE_BYTES_A_SECOND / TICKS_PER_SECOND;
    detail = detail_coarsened(detail, DETAIL_COARSE);
    if (!film->app.scene.sparse)
        return detail;
    detail.trail = 0;
    detail.by_cells = true;
    detail.spark_gap *= bytes < (size_t)room;
    return detail;
}

static void write_frames(Film *film, int fps, Terminal *terminal, Canvas *canvas, Buffer *out)
{
    App *app = &film->app;
    const int rate = fps > 0 ? int_min(fps, TICKS_PER_SECOND) : USUAL_FPS;
    const Detail finest = app->look.detail;
    for (long frame = 0;
         out->size <= FILM_MAX_BYTES && film_show(film, frame * TICKS_PER_SECOND / rate); frame++) {
        if (app->settings.values[SETTING_LOOK] == LOOK_AUTO)
            app->look.detail = thinned(finest, film, out->size);
        canvas_reset(canvas, app->width, app->height);
        game_layout_draw(canvas, &app->scene, &(LayoutHints){0});
        write_frame(terminal, canvas, film->ticks, out);
    }
}

void cast_write(Film *film, int fps, Buffer *out)
{
    const App *app = &film->app;
    Canvas canvas = {&app->look};
    Terminal terminal = {.x = -1, .codes.known = true};
    char leave[MOVE_SIZE];
    terminal.changed = calloc((size_t)app->width * (size_t)app->height, sizeof(int));
    canvas_reset(&canvas, app->width, app->height);
    canvas_reset(&terminal.shown, app->width, app->height);
    out->failed = !terminal.changed || !canvas.cells || !terminal.shown.cells;
    if (!out->failed) {
        write_header(film, out);
        write_event(out, 0, "\033[0m\033[?25l\033[2J");
        write_frames(film, fps, &terminal, &canvas, out);
        snprintf(leave, sizeof leave, "\033[0m\033[%dH\033[?25h", app->height);
        write_event(out, film->ticks, leave);
    }
    canvas_free(&canvas);
    canvas_free(&terminal.shown);
    buffer_free(&terminal.verbose);
    buffer_free(&terminal.frame);
    free(terminal.changed);
}
