#include "ui/display.h"
#include "engine/rng.h"
#include "support/picture.h"
#include "support/program.h"
#include "support/test.h"
#include "support/tmux.h"
#include "ui/picture/dots.h"

#include <stdio.h>
#include <stdlib.h>

static bool no_database;
static bool ignores_terminfo; /* as an ncurses built with --disable-root-environ does for root */

/* curses always searches the system's folders, so the linker puts this in front of newterm(). */
void *__real_newterm(const char *term, FILE *out, FILE *in);
void *__wrap_newterm(const char *term, FILE *out, FILE *in)
{
    return no_database && !getenv("TERMINFO") ? NULL : __real_newterm(term, out, in);
}

/* The game looks for each description with setupterm() before it opens one. */
int __real_setupterm(const char *term, int fd, int *reason);
int __wrap_setupterm(const char *term, int fd, int *reason)
{
    if (ignores_terminfo)
        unsetenv("TERMINFO");
    return __real_setupterm(term, fd, reason);
}

static Display *open_display(ColorDepth depth)
{
    TerminalFeatures features = {0};
    Error error;
    program_set_environment();
    Display *display = display_open(depth, &features, &error);
    REQUIRE(display, "%s", error.message);
    return display;
}

/* The bytes of a frame with a word in every colour. */
static const char *paint_every_role(const char *term)
{
    static Buffer out;
    TerminalFeatures features = {0};
    Error error;
    program_set_environment();
    setenv("TERM", term, true);
    Display *display = display_open(DEPTH_NONE, &features, &error);
    REQUIRE(display, "%s", error.message);
    Canvas *canvas = picture_in_color(80, 24, features.claimed, DETAIL_LEAN);
    for (int role = 0; role < ROLE_COUNT; role++)
        canvas_text(canvas, 10, role, 9, pen((Role)role), "word◆");
    display_show(display, canvas, INFINITY, &out);
    const size_t size = out.size;
    display_show(display, canvas, INFINITY, &out);
    ck_assert_msg(out.size == size, "an unchanged picture was sent again");
    ck_assert(features.basic || strstr(display_exit_bytes(display), "\033[?1049l"));
    display_close(display);
    return buffer_text(&out);
}

TEST(a_machine_without_terminfo_still_gets_a_picture)
{
    no_database = true;
    const char *frame = paint_every_role("xterm-256color");
    ASSERT_CONTAINS(frame, "\033[2;11H");
    ASSERT_CONTAINS(frame, "\033[38;5;167mword◆");
    ck_assert_ptr_null(getenv("TERMINFO"));
}

TEST(a_console_without_terminfo_gets_eight_colours_and_one_screen)
{
    no_database = true;
    const char *frame = paint_every_role("linux");
    ASSERT_CONTAINS(frame, "\033[31mword");
    ck_assert(!strstr(frame, "38;5;") && !strstr(frame, "1049"));
}

TEST(a_curses_that_ignores_terminfo_opens_with_the_installed_colours)
{
    static const struct {
        const char *term;
        ColorDepth depth;
    } cases[] = {{"xterm-256color", DEPTH_256}, {"xterm", DEPTH_16}, {"unknown-direct", DEPTH_256}};
    ignores_terminfo = true;
    program_set_environment();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        TerminalFeatures features = {0};
        Error error;
        setenv("TERM", cases[i].term, true);
        Display *display = display_open(DEPTH_RGB, &features, &error);
        REQUIRE(display, "%s", error.message);
        ck_assert(features.described == cases[i].depth && features.depth_is_fixed);
        display_close(display);
    }
}

TEST(colours_read_on_light_and_dark_and_the_background_is_left_alone)
{
    const char *frame = paint_every_role("xterm-256color");
    int colors = 0;
    for (const char *at = frame; (at = strstr(at, "38;5;")); at++, colors++) {
        const Rgb color = rgb_of_palette((int)strtol(at + strlen("38;5;"), NULL, 10));
        REQUIRE(picture_contrast(color, 0) >= 3 && picture_contrast(color, 0xffffff) >= 3,
                "too little contrast: %.8s", at);
    }
    ck_assert_int_ge(colors, ROLE_COUNT - 2);
    ck_assert_ptr_null(strstr(frame, "48;5;"));
    ck_assert_ptr_null(strstr(frame, "[40m"));
}

TEST(more_colours_than_curses_has_pairs_still_come_out_right)
{
    Buffer out = {0};
    char last[64];
    Canvas *canvas = picture_in_color(80, 24, DEPTH_RGB, DETAIL_FULL);
    Display *display = open_display(DEPTH_RGB);
    for (Rgb frame = 1; frame <= 40; frame++) {
        for (Rgb i = 0; i < 80 * 24; i++)
            canvas->cells[i] =
                cell_of('x', COLOR_DIRECT | frame << 16 | i, COLOR_DIRECT | 0x40, STYLE_NORMAL);
        buffer_clear(&out);
        display_show(display, canvas, INFINITY, &out);
        /* That pure blue would otherwise be the palette's colour 64. */
        snprintf(last, sizeof last, "38;2;%u;7;126mx", frame);
        REQUIRE(strstr(buffer_text(&out), last), "frame %u", frame);
        REQUIRE(frame > 1 || strstr(buffer_text(&out), "48;2;0;1;64m"), "the background");
        ck_assert_ptr_null(strstr(buffer_text(&out), "48;5;"));
    }
    display_close(display);
    buffer_free(&out);
}

TEST(a_frame_too_large_for_the_pipe_is_not_cut_within_a_row)
{
    static const char row[] = "abcdefghijklmnopqrstuvw";
    enum { ROWS = 60 };
    Buffer out = {0};
    int whole = 0;
    Canvas *canvas = picture_in_color(sizeof row, ROWS, DEPTH_256, DETAIL_LEAN);
    Display *display = open_display(DEPTH_256);
    for (int y = 0; y < ROWS; y++)
        canvas_text(canvas, 0, y, sizeof row, pen(ROLE_RED), row);
    display_show(display, canvas, INFINITY, &out);
    for (const char *at = buffer_text(&out); (at = strstr(at, row)); at++)
        whole++;
    ck_assert_int_eq(whole, ROWS);
    display_close(display);
    buffer_free(&out);
}

TEST(a_frame_in_slices_keeps_each_small_and_sends_every_cell)
{
    static const Role roles[] = {ROLE_FAINT, ROLE_PLAIN, ROLE_ROCK,   ROLE_MINE,   ROLE_BLUE,
                                 ROLE_RED,   ROLE_FUEL,  ROLE_ACCENT, ROLE_WARNING};
    const size_t max_bytes = 300;
    Buffer out = {0};
    int cells = 0;
    Canvas *canvas = picture_in_color(80, 24, DEPTH_256, DETAIL_LEAN);
    Display *display = open_display(DEPTH_256);
    for (int i = 0; i < 600; i++)
        canvas_put(canvas, 3 * i % 80, 3 * i / 80, pen(roles[i % COUNT_OF(roles)]), U'◆');
    for (bool finished = false; !finished; buffer_clear(&out)) {
        finished = display_show(display, canvas, (double)max_bytes, &out);
        ck_assert_uint_le(out.size, max_bytes * 3 / 2);
        for (const char *at = buffer_text(&out); (at = strstr(at, "◆")); at++)
            cells++;
    }
    ck_assert_int_eq(cells, 600);
    display_close(display);
    buffer_free(&out);
}

TEST(a_warning_does_not_wait_for_the_slices_to_reach_it)
{
    Buffer out = {0};
    Canvas *canvas = picture_in_color(80, 24, DEPTH_256, DETAIL_LEAN);
    Display *display = open_display(DEPTH_256);
    for (int i = 0; i < 600; i++)
        canvas_put(canvas, 3 * i % 80, 3 * i / 80, pen(ROLE_ROCK), U'◆');
    ck_assert(!display_show(display, canvas, 300, &out));
    *canvas_at(canvas, 40, 23) = (Cell){.code = U'▓', .layer = LAYER_WARNING};
    ck_assert(!display_show(display, canvas, 300, &out));
    ASSERT_CONTAINS(buffer_text(&out), "▓");
    display_close(display);
    buffer_free(&out);
}

TEST(a_block_that_goes_takes_its_overhang_with_it_on_both_sides)
{
    Buffer out = {0};
    Canvas *canvas = picture_in_color(80, 24, DEPTH_256, DETAIL_FULL);
    Display *display = open_display(DEPTH_256);
    /* Text on both sides keeps curses from erasing the whole row. */
    canvas_text(canvas, 0, 1, 80, pen(ROLE_PLAIN), "left                right");
    const Cell blank = canvas->cells[90];
    canvas->cells[90] = (Cell){.code = U'▀'};
    display_show(display, canvas, INFINITY, &out);
    buffer_clear(&out);
    canvas->cells[90] = blank;
    display_show(display, canvas, INFINITY, &out);
    ASSERT_CONTAINS(buffer_text(&out), "\u00a0 \u00a0");
    canvas->cells[90] = (Cell){.code = U'▀'};
    display_show(display, canvas, INFINITY, &out);
    buffer_clear(&out);
    canvas->cells[90] = blank;
    display_show(display, canvas, INFINITY, &out);
    ASSERT_CONTAINS(buffer_text(&out), "   ");
    display_close(display);
    buffer_free(&out);
}

TEST(octants_reach_the_terminal_though_the_c_library_may_not_know_them)
{
    Buffer out = {0};
    Canvas *canvas = picture_in_color(80, 24, DEPTH_256, DETAIL_FULL);
    Display *display = open_display(DEPTH_256);
    canvas->cells[90].code = 0x1cd00;
    canvas->cells[91].code = 0x1fbe6;
    canvas->cells[92].code = 'x';
    display_show(display, canvas, INFINITY, &out);
    ASSERT_CONTAINS(buffer_text(&out), "\U0001cd00\U0001fbe6x");
    display_close(display);
    buffer_free(&out);
}

static void scribble(Canvas *canvas, Rng *rng)
{
    static const char *const words[] = {"漢字かな", "한글", "a𠮷b", "abc", " ", "◆", "    "};
    for (int i = 0; i < 30; i++) {
        const int x = rng_below(rng, canvas->width + 2) - 2;
        const int y = rng_below(rng, canvas->height);
        const Role role = (Role)rng_below(rng, ROLE_COUNT);
        canvas_text(canvas, x, y, 8, pen(role), words[rng_below(rng, COUNT_OF(words))]);
    }
}

/* Each frame is cut short and draws over halves of the last, also in the last row and column. */
TEST(wide_characters_survive_any_overlap_and_any_slicing)
{
    TerminalFeatures features = {0};
    Buffer out = {0};
    Error error;
    Rng rng = {1};
    Canvas *canvas = picture_in_color(21, 8, DEPTH_256, DETAIL_LEAN);
    program_set_environment();
    setenv("TERM", "tmux-256color", true);
    Display *display = display_open(DEPTH_256, &features, &error);
    REQUIRE(display, "%s", error.message);
    tmux_start(21, 8, "stty -echo -opost; while read -r name; do cat \"$name\"; done");
    for (int round = 0; round < 6; round++) {
        for (int frame = 0; frame < 20; frame++) {
            scribble(canvas, &rng);
            display_show(display, canvas, 20 + rng_below(&rng, 600), &out);
        }
        display_show(display, canvas, INFINITY, &out); /* the rest of the cut frame */
        display_show(display, canvas, INFINITY, &out);
        test_write_file("frames", buffer_text(&out));
        buffer_clear(&out);
        tmux_keys("frames Enter");
        tmux_wait_for(picture_text(canvas));
    }
    display_close(display);
    buffer_free(&out);
}
