#include "ui/display.h"

#include "os/terminal.h"
#include "text/utf8.h"
#include "ui/partial_picture.h"
#include "ui/terminal/color_codes.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <stdlib.h>

enum {
    CURSES_DEFAULT_COLOR = -1,
    MAX_CELL_BYTES = 128, /* for one changed cell: a move, two colours and a character */
    MAX_PAIRS = 8192,     /* bounds curses' memory; reaching it costs one full repaint */
    /* curses drops what the C library does not know, such as the octants of Unicode 16. So it is
     * given the characters of plane 1 in plane 15, which is for private use. */
    PRIVATE_PLANE_OFFSET = 0xe0000,
};

/* The share of a slice that may go to what cannot wait, so that the rest never starves. */
#define URGENT_SHARE 0.6

struct Display {
    SCREEN *screen;
    Capture capture; /* curses' output */
    Buffer update;   /* that output, for one part of a frame */
    ColorCodes codes;
    bool shortens; /* the terminal is an emulator, so `codes` may shorten its colour codes */
    Buffer exit_bytes;
    Canvas shown;
    int next_cell;  /* the index at which an unfinished frame continues */
    bool has_color; /* start_color() was called; that is put off, as it costs bytes even unused */
    bool out_of_pairs;
};

Display *display_open(ColorDepth wanted, TerminalFeatures *features, Error *error)
{
    Display *display = calloc(1, sizeof *display);
    if (!display || !capture_open(&display->capture)) {
        error_system(error, "cannot set up the screen");
        free(display);
        return NULL;
    }
    features->unicode = terminal_set_locale();
    display->screen = terminfo_open(&display->capture, wanted, features, error);
    if (!display->screen) {
        display_close(display);
        return NULL;
    }
    display->shortens = features->ansi && !features->basic;
    nonl();
    typeahead(-1);
    idcok(stdscr, false);
    /* The canvas does the work of a window, so cells go straight to newscr, from which curses
     * updates the terminal. A stdscr of full size would be a third of curses' memory. */
    wresize(stdscr, 1, 1);
    /* A cursor that cannot be hidden, as on a vt100, rests in a corner and out of the way. */
    leaveok(newscr, curs_set(0) != ERR);
    /* endwin() yields the exit bytes. Calling it once also stops ncurses from flushing after every
     * cursor move. */
    doupdate();
    capture_collect(&display->capture, NULL);
    endwin();
    capture_collect(&display->capture, &display->exit_bytes);
    return display;
}

void display_close(Display *display)
{
    if (display->screen)
        delscreen(display->screen);
    capture_close(&display->capture);
    buffer_free(&display->update);
    buffer_free(&display->exit_bytes);
    canvas_free(&display->shown);
    free(display);
}

const char *display_exit_bytes(const Display *display)
{
    return buffer_text(&display->exit_bytes);
}

void display_invalidate(Display *display)
{
    canvas_free(&display->shown);
}

void display_restart(Display *display)
{
    endwin();
    capture_collect(&display->capture, NULL);
    display_invalidate(display);
}

void display_print_sample(Display *display, Buffer *out)
{
    werase(newscr);
    mvwaddwstr(newscr, 0, 0, L"●");
    doupdate();
    capture_collect(&display->capture, out);
    display_invalidate(display);
}

static int color_number(Color color)
{
    const int value = (int)(color & COLOR_VALUE);
    if (color == COLOR_DEFAULT)
        return CURSES_DEFAULT_COLOR;
    /* Values below 256 mean numbered colours, so a pure blue gets a trace of green. */
    return color & COLOR_DIRECT && value < RGB_PALETTE_SIZE ? value + RGB_PALETTE_SIZE : value;
}

static short pair_of(Display *display, const Cell *cell)
{
    if (cell->fore == COLOR_DEFAULT && cell->back == COLOR_DEFAULT)
        return 0;
    const int pair = alloc_pair(color_number(cell->fore), color_number(cell->back));
    /* After its last pair, curses would reuse pairs that are still on the screen. */
    if (pair >= int_min(MAX_PAIRS, COLOR_PAIRS - 1))
        display->out_of_pairs = true;
    return (short)int_max(pair, 0);
}

/* Returns an equivalent cell that takes fewer bytes or that terminals show better. */
static Cell simplified(Cell cell)
{
    const bool basic = cell.fore & COLOR_NUMBERED && (cell.fore & COLOR_VALUE) < RGB_FIRST_FIXED;
    /* Fonts leave seams between blocks. A blank in reverse video has none, and shares its colour
     * code with the blocks beside it. */
    if (cell.code == U'█' && cell.fore && cell.back)
        return cell_of(' ', cell.fore, COLOR_DEFAULT, STYLE_REVERSE);
    if (cell.style == STYLE_BOLD && basic) /* bold means bright, which Solarized shows grey */
        cell.style = STYLE_NORMAL;
    return cell;
}

static bool looks_same(const Cell *a, const Cell *b)
{
    return a->code == b->code && a->fore == b->fore && a->back == b->back && a->style == b->style;
}

static bool is_blank(const Cell *cell)
{
    return cell->code == ' ' && cell->style != STYLE_REVERSE;
}

static void put_cell(Display *display, int x, int y, const Cell *cell)
{
    static const attr_t styles[] = {A_NORMAL, A_BOLD, A_REVERSE};
    const wchar_t code = (wchar_t)(cell->code + (cell->code >> 16 == 1) * PRIVATE_PLANE_OFFSET);
    cchar_t wide;
    setcchar(&wide, (wchar_t[]){code, 0}, styles[cell->style], pair_of(display, cell), NULL);
    mvwadd_wchnstr(newscr, y, x, &wide, 1);
}

static bool is_block(const Cell *cell)
{
    return cell->code >= U'▀' && cell->code <= U'▟' && (cell->code < U'░' || cell->code > U'▓');
}

/* Some fonts' blocks reach a pixel into the neighbouring cells, and xterm leaves that pixel behind
 * when the block is erased. curses sends only cells that differ, so a blank neighbour is repainted
 * by swapping a space for a no-break space, or back. */
static void wipe_overhang(Display *display, const Canvas *canvas, int x, int y)
{
    enum { NO_BREAK_SPACE = 0xa0 };
    if (x < 0 || x >= canvas->width)
        return;
    const int index = y * canvas->width + x;
    const Cell *beside = &display->shown.cells[index];
    if (!is_blank(beside) || !looks_same(beside, &canvas->cells[index]))
        return;
    wchar_t current[CCHARW_MAX + 1] = {0};
    mvwinnwstr(newscr, y, x, current, 1);
    const Cell other = cell_of(current[0] == ' ' ? NO_BREAK_SPACE : ' ', COLOR_DEFAULT,
                               beside->back, STYLE_NORMAL);
    put_cell(display, x, y, &other);
}

static void start_full_repaint(Display *display, const Canvas *canvas)
{
    if (canvas->look->palette.depth != DEPTH_NONE && !display->has_color) {
        display->has_color = true;
        start_color();
        use_default_colors();
    }
    if (display->out_of_pairs)
        reset_color_pairs();
    display->out_of_pairs = false;
    display->next_cell = 0;
    display->codes.known = false;
    /* curses makes the new rows before it frees the old, which would be left as holes in the heap.
     * Not down to 1x1, since a stdscr that fills the screen grows with it. */
    resize_term(2, 2);
    resize_term(canvas->height, canvas->width);
    werase(newscr);
    clearok(curscr, true);
    canvas_reset(&display->shown, canvas->width, canvas->height);
}

static void collect_update(Display *display, Buffer *out)
{
    Buffer *update = &display->update;
    wmove(newscr, 0, 0);
    doupdate();
    buffer_clear(update);
    capture_collect(&display->capture, update);
    for (size_t i = 0; i + 1 < update->size; i++) {
        if (update->data[i] == '\xf3') { /* in UTF-8, this moves plane 15 back to plane 1 */
            update->data[i] = '\xf0';
            update->data[i + 1] ^= 0x20;
        }
    }
    if (display->shortens)
        color_codes_shorten(&display->codes, buffer_text(update), out);
    else
        buffer_add(out, update->data, update->size);
}

static int color_bytes(Color color)
{
    if (color == COLOR_DEFAULT)
        return 4;
    return color & COLOR_DIRECT ? 18 : 10;
}

/* Estimates the bytes that the cell takes. `colors` has the colours and the style in use, and is
 * updated. */
static int estimate_bytes(const Cell *cell, Cell *colors, bool adjacent)
{
    const int move = 7;
    const int restyle = 12; /* leaving a style resets the colours, which are then sent again */
    const Color fore = is_blank(cell) ? colors->fore : cell->fore;
    const int codes = (fore != colors->fore) * color_bytes(fore) +
                      (cell->back != colors->back) * color_bytes(cell->back) +
                      (cell->style != colors->style) * restyle;
    *colors = cell_of(' ', fore, cell->back, (Style)cell->style);
    return (cell->code > '~' ? 3 : 1) + move * !adjacent + codes;
}

/* Notes a cell that curses has been given. curses blanks what is left of a wide character that the
 * cell partly covers. */
static void remember(Canvas *shown, int index, Cell cell)
{
    const int end = index + utf8_character_width(cell.code);
    Cell *cells = shown->cells;
    if (cells[index].code == CELL_RIGHT_HALF)
        cells[index - 1] = cell_blank(COLOR_DEFAULT);
    if (end < shown->width * shown->height && cells[end].code == CELL_RIGHT_HALF)
        cells[end] = cell_blank(COLOR_DEFAULT);
    cells[end - 1] = (Cell){.code = CELL_RIGHT_HALF};
    cells[index] = cell;
}

/* What one call of display_show() has given to curses. */
typedef struct {
    int bytes;  /* an estimate */
    int unsent; /* cells that curses has not sent yet */
    Buffer *out;
} Slice;

/* Gives curses the cells that have changed, from the index `i` on, until the slice has `max_bytes`.
 * Returns the index at which it stopped. */
static int put_changes(Display *display, const Canvas *canvas, int i, Urgency least,
                       double max_bytes, Slice *slice)
{
    Canvas *shown = &display->shown;
    const int batch_cells = display->capture.capacity / MAX_CELL_BYTES;
    const int end = shown->width * shown->height;
    Cell colors = {0};
    for (int last = -2; i < end && slice->bytes < max_bytes; i++) {
        if (least > URGENCY_NONE &&
            partial_picture_urgency(&canvas->cells[i], &shown->cells[i]) < least)
            continue;
        /* Most cells are blanks that stay, and need no look at their neighbours. */
        if (canvas->cells[i].code == ' ' && looks_same(&canvas->cells[i], &shown->cells[i]))
            continue;
        const Cell wanted = canvas_seen(canvas, i);
        if (wanted.code == CELL_RIGHT_HALF || looks_same(&wanted, &shown->cells[i]))
            continue;
        const Cell cell = simplified(wanted);
        const int x = i % shown->width;
        const int y = i / shown->width;
        /* Nobody empties the pipe while curses writes, so a large frame goes in parts. A part ends
         * with a row if possible, which keeps words and runs of one colour whole. */
        const int still_in_row = i - x > last ? shown->width - x : 1;
        if (slice->unsent > 0 && slice->unsent + still_in_row > batch_cells) {
            collect_update(display, slice->out);
            slice->unsent = 0;
        }
        if (is_block(&shown->cells[i]) && !is_block(&wanted)) {
            if (i > last + 1)
                wipe_overhang(display, canvas, x - 1, y);
            wipe_overhang(display, canvas, x + 1, y);
        }
        put_cell(display, x, y, &cell);
        remember(shown, i, wanted);
        slice->bytes += estimate_bytes(&cell, &colors, i == last + 1);
        last = i;
        slice->unsent++;
    }
    return i;
}

/* Gives curses one slice of the changes, and returns whether it has any that are still unsent. A
 * frame that takes several slices has its most urgent cells sent afresh in each. */
static bool put_slice(Display *display, const Canvas *canvas, double max_bytes, Buffer *out)
{
    Slice slice = {.out = out};
    for (int least = URGENCY_SIGN; display->next_cell > 0 && least > URGENCY_NONE; least--)
        put_changes(display, canvas, 0, (Urgency)least, URGENT_SHARE * max_bytes, &slice);
    const int stop =
        put_changes(display, canvas, display->next_cell, URGENCY_NONE, max_bytes, &slice);
    display->next_cell = stop < canvas->width * canvas->height ? stop : 0;
    return slice.unsent > 0;
}

bool display_show(Display *display, const Canvas *canvas, double max_bytes, Buffer *out)
{
    Canvas *shown = &display->shown;
    const bool rings = canvas->bell && !shown->bell;
    const bool fresh = canvas->width != shown->width || canvas->height != shown->height ||
                       display->out_of_pairs ||
                       (canvas->look->palette.depth != DEPTH_NONE && !display->has_color);
    if (fresh)
        start_full_repaint(display, canvas);
    const bool changed = put_slice(display, canvas, max_bytes, out);
    shown->bell = canvas->bell;
    if (rings)
        beep();
    if (fresh || rings || changed)
        collect_update(display, out);
    return display->next_cell == 0;
}
