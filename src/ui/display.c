#include "ui/display.h"

#include "games/assets.h"
#include "os/capture.h"
#include "os/charset.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>

/* MOST_CELL_BYTES bounds what one changed cell costs: a move, its attributes, and its character. */
enum { DEFAULT_COLOR = -1, MOST_CELL_BYTES = 64 };

struct Display {
    SCREEN *screen;
    Capture capture; /* which curses writes to */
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

/* Families of terminals, by the start of their names; each list ends with NULL. */
static const char *const BASIC[] = {"vt1",   "vt2",  "vt3",  "vt4", "vt5",
                                    "linux", "ansi", "cons", NULL};
static const char *const BEFORE_ANSI[] = {"wy",  "tvi",  "adm", "adds", "hp", "hz",
                                          "h19", "ibm3", "qvt", "tek",  NULL};

static bool is_of(const char *const *families, const char *term)
{
    while (*families && strncmp(term, *families, strlen(*families)) != 0)
        families++;
    return *families != NULL;
}

/* For a terminal that has no description here. A vt520 is ANSI, and a vt52 is not. */
static bool seems_ansi(const char *term)
{
    const bool vt52 = strncmp(term, "vt5", 3) == 0 && strspn(term + 2, "0123456789") == 2;
    return !vt52 && !is_of(BEFORE_ANSI, term);
}

/* Looks for the description first, because newterm() leaks memory when there is none. */
static SCREEN *try_screen(const char *term, const Capture *capture)
{
    int reason; /* without a place for this, a failure would end the program */
    if (setupterm(term, capture->written, &reason) == ERR)
        return NULL;
    del_curterm(cur_term);
    return newterm(term, capture->stream, stdin);
}

/* One of data/terminfo/, which curses reads straight from the environment. */
static SCREEN *built_in_screen(const char *name, const Capture *capture)
{
    const char *compiled = assets_at("terminfo", assets_find("terminfo", name))->text;
    Buffer line = {0};
    buffer_add(&line, compiled, strcspn(compiled, "\n"));
    setenv("TERMINFO", buffer_text(&line), true);
    SCREEN *screen = newterm(name, capture->stream, stdin);
    unsetenv("TERMINFO");
    buffer_free(&line);
    return screen;
}

static SCREEN *open_screen(const char *term, const Capture *capture)
{
    SCREEN *screen = try_screen(term, capture);
    const bool basic = is_of(BASIC, term);
    if (screen || !seems_ansi(term))
        return screen;
    screen = try_screen(basic ? "vt100" : "xterm-256color", capture);
    return screen ? screen : built_in_screen(basic ? "basic" : "emulator", capture);
}

/* Of the screen that is open. A terminal from before ANSI would print our queries, or obey some
 * other command in them, and its arrow keys are its own. */
static void describe(const char *term, TerminalFeatures *features)
{
    static const char *const arrows[ARROW_KEYS] = {"kcuu1", "kcud1", "kcuf1", "kcub1"};
    const char *move = tigetstr("cup");
    features->ansi = strstr(move, "\033[") || strchr(move, '\233');
    features->basic = !features->ansi || is_of(BASIC, term);
    for (int i = 0; !features->ansi && i < ARROW_KEYS; i++) {
        const char *bytes = tigetstr(arrows[i]);
        if (bytes && strlen(bytes) < sizeof features->arrows.bytes[i])
            memcpy(features->arrows.bytes[i], bytes, strlen(bytes) + 1);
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

static const char CANNOT_SHOW[] = "cannot show a game";

static Display *refuse(Display *display, const char *term, const char *why, Error *error)
{
    error_set(error,
              "TERM=%.40s %s; set TERM to your terminal's type, or use "
              "`spaceballs match`, which needs no screen",
              term, why);
    display_close(display);
    return NULL;
}

Display *display_open(TerminalFeatures *features, Error *error)
{
    const char *term = getenv("TERM");
    Display *display = calloc(1, sizeof *display);
    if (!display || !capture_open(&display->capture)) {
        error_system(error, "cannot set up the screen");
        free(display);
        return NULL;
    }
    if (!term || !*term || strcmp(term, "dumb") == 0)
        return refuse(display, term ? term : "", CANNOT_SHOW, error);
    *features = (TerminalFeatures){.unicode = charset_choose()};
    /* The size comes with each frame. use_env(false) would keep these out too, but then curses
     * refuses a description that has no size of its own, such as the Linux console's. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    display->screen = open_screen(term, &display->capture);
    if (!display->screen)
        return refuse(display, term, "has no description on this machine", error);
    if (!tigetstr("cup"))
        return refuse(display, term, CANNOT_SHOW, error);
    describe(term, features);
    nonl();
    typeahead(-1);
    idcok(stdscr, false);
    /* A cursor that cannot be hidden, as on a vt100, rests in a corner and out of the way. */
    leaveok(stdscr, curs_set(0) != ERR);
    /* This first trip out of curses also ends its habit of flushing after every cursor move. */
    refresh();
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
    capture_collect(&display->capture, out);
}

void display_show(Display *display, const Canvas *canvas, bool color, Buffer *out)
{
    Canvas *shown = &display->shown;
    const bool fresh =
        canvas->width != shown->width || canvas->height != shown->height || color != display->color;
    const int batch_cells = display->capture.capacity / MOST_CELL_BYTES;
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
            if (++changed % batch_cells == 0)
                render(display, out);
        }
    }
    if (fresh || changed > 0)
        render(display, out);
}
