#include "ui/display.h"

#include "games/assets.h"
#include "ui/terminal/charset.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

/* MOST_CELL_BYTES bounds what one changed cell costs: a move, its attributes, and its character. */
enum { DEFAULT_COLOR = -1, CHUNK_BYTES = 8192, MOST_CELL_BYTES = 64, SMALLEST_PIPE_BYTES = 4096 };

struct Display {
    SCREEN *screen;
    FILE *capture;   /* the pipe that curses writes to */
    int captured;    /* its other end */
    int batch_cells; /* how many changed cells it is sure to hold */
    Buffer exit_bytes;
    Canvas shown;
    bool color;
    short pairs[ROLE_COUNT];
    bool brighten[ROLE_COUNT];
};

/* The 256-colour shades have a contrast of at least 3 against both white and black. */
static const struct {
    short rich, basic;
} PALETTE[ROLE_COUNT] = {
    [ROLE_FAINT] = {244, DEFAULT_COLOR}, [ROLE_PLAIN] = {DEFAULT_COLOR, DEFAULT_COLOR},
    [ROLE_MINE] = {244, DEFAULT_COLOR},  [ROLE_BLUE] = {33, COLOR_BLUE},
    [ROLE_RED] = {196, COLOR_RED},       [ROLE_FUEL] = {136, COLOR_GREEN},
    [ROLE_ACCENT] = {29, COLOR_MAGENTA}, [ROLE_WARNING] = {166, COLOR_RED},
};

static bool is_basic(const char *term)
{
    static const char *const families[] = {"vt1", "vt2",   "vt3",  "vt4",
                                           "vt5", "linux", "ansi", "cons"};
    for (int i = 0; i < COUNT_OF(families); i++)
        if (strncmp(term, families[i], strlen(families[i])) == 0)
            return true;
    return false;
}

/* Looks for the description first, because newterm() leaks memory when there is none. */
static SCREEN *try_screen(const char *term, FILE *capture)
{
    int reason; /* without a place for this, a failure would end the program */
    if (setupterm(term, fileno(capture), &reason) == ERR)
        return NULL;
    del_curterm(cur_term);
    return newterm(term, capture, stdin);
}

/* One of data/terminfo/, which curses reads straight from the environment. */
static SCREEN *built_in_screen(const char *name, FILE *capture)
{
    const char *compiled = assets_at("terminfo", assets_find("terminfo", name))->text;
    Buffer line = {0};
    buffer_add(&line, compiled, strcspn(compiled, "\n"));
    setenv("TERMINFO", buffer_text(&line), true);
    SCREEN *screen = newterm(name, capture, stdin);
    unsetenv("TERMINFO");
    buffer_free(&line);
    return screen;
}

static SCREEN *open_screen(const char *term, FILE *capture)
{
    SCREEN *screen = try_screen(term, capture);
    if (!screen)
        screen = try_screen(is_basic(term) ? "vt100" : "xterm-256color", capture);
    if (!screen)
        screen = built_in_screen(is_basic(term) ? "basic" : "emulator", capture);
    return screen;
}

/* Moves what curses has written into `out`, or drops it if that is NULL. */
static void collect(Display *display, Buffer *out)
{
    char chunk[CHUNK_BYTES];
    fflush(display->capture);
    for (ssize_t count = CHUNK_BYTES; count == CHUNK_BYTES;) {
        count = read(display->captured, chunk, sizeof chunk);
        if (out && count > 0)
            buffer_add(out, chunk, (size_t)count);
    }
}

/* Colour starts only when it is first wanted, because even unused it makes curses send resets. */
static void start_palette(Display *display)
{
    if (!has_colors() || start_color() == ERR || use_default_colors() == ERR)
        return;
    for (int role = 0; role < ROLE_COUNT; role++) {
        const short shade = (short)(COLORS >= 256 ? PALETTE[role].rich : PALETTE[role].basic);
        if (shade != DEFAULT_COLOR && init_pair((short)(role + 1), shade, DEFAULT_COLOR) != ERR)
            display->pairs[role] = (short)(role + 1);
        display->brighten[role] = shade == COLOR_BLUE; /* too dark to read on black otherwise */
    }
}

static Display *refuse(Display *display, const char *term, Error *error)
{
    error_set(error,
              "TERM=%.40s cannot show a game; set TERM to your terminal's type, or use "
              "`spaceballs match`, which needs no screen",
              term);
    display_close(display);
    return NULL;
}

static bool open_capture(Display *display)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return false;
    display->capture = fdopen(ends[1], "w");
    if (!display->capture) {
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    display->captured = ends[0];
    display->batch_cells =
        int_max(fcntl(ends[0], F_GETPIPE_SZ), SMALLEST_PIPE_BYTES) / MOST_CELL_BYTES;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return true;
}

Display *display_open(TerminalFeatures *features, Error *error)
{
    const char *term = getenv("TERM");
    Display *display = calloc(1, sizeof *display);
    if (!display || !open_capture(display)) {
        error_system(error, "cannot set up the screen");
        free(display);
        return NULL;
    }
    if (!term || !*term || strcmp(term, "dumb") == 0)
        return refuse(display, term ? term : "", error);
    *features = (TerminalFeatures){charset_choose(), is_basic(term)};
    /* The size comes with each frame. use_env(false) would keep these out too, but then curses
     * refuses a description that has no size of its own, such as the Linux console's. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    display->screen = open_screen(term, display->capture);
    if (!display->screen || !tigetstr("cup"))
        return refuse(display, term, error);
    nonl();
    typeahead(-1);
    idcok(stdscr, false);
    /* A cursor that cannot be hidden, as on a vt100, rests in a corner and out of the way. */
    leaveok(stdscr, curs_set(0) != ERR);
    /* This first trip out of curses also ends its habit of flushing after every cursor move. */
    refresh();
    collect(display, NULL);
    endwin();
    collect(display, &display->exit_bytes);
    return display;
}

void display_close(Display *display)
{
    if (display->screen)
        delscreen(display->screen);
    fclose(display->capture);
    close(display->captured);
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
    collect(display, NULL);
    display_invalidate(display);
}

static void put_cell(const Display *display, int x, int y, const Cell *cell)
{
    static const attr_t styles[] = {A_NORMAL, A_BOLD, A_REVERSE};
    const bool bright = display->color && display->brighten[cell->role];
    cchar_t wide;
    setcchar(&wide, (wchar_t[]){(wchar_t)cell->code, 0},
             styles[cell->style] | (bright ? A_BOLD : 0),
             (short)(display->color ? display->pairs[cell->role] : 0), NULL);
    mvadd_wchnstr(y, x, &wide, 1);
}

static void start_afresh(Display *display, const Canvas *canvas, bool color)
{
    if (color && !display->pairs[ROLE_RED])
        start_palette(display);
    display->color = color;
    resize_term(canvas->height, canvas->width);
    erase();
    clearok(curscr, true);
    canvas_reset(&display->shown, canvas->width, canvas->height);
}

static void render(Display *display, Buffer *out)
{
    move(0, 0);
    refresh();
    collect(display, out);
}

void display_show(Display *display, const Canvas *canvas, bool color, Buffer *out)
{
    Canvas *shown = &display->shown;
    const bool fresh =
        canvas->width != shown->width || canvas->height != shown->height || color != display->color;
    int changed = 0;
    if (fresh)
        start_afresh(display, canvas, color);
    for (int i = 0; i < shown->width * shown->height; i++) {
        const Cell *cell = &canvas->cells[i];
        Cell *old = &shown->cells[i];
        if (cell->code != old->code || cell->role != old->role || cell->style != old->style) {
            put_cell(display, i % shown->width, i / shown->width, cell);
            *old = *cell;
            /* Nobody empties the pipe while curses writes, so a large frame goes in parts. */
            if (++changed % display->batch_cells == 0)
                render(display, out);
        }
    }
    if (fresh || changed > 0)
        render(display, out);
}
