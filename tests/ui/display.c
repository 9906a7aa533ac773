#include "ui/display.h"
#include "support/picture.h"
#include "support/program.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool no_database;

/* curses always searches the system's folders, so the linker puts this in front of newterm(). */
void *__real_newterm(const char *term, FILE *out, FILE *in);
void *__wrap_newterm(const char *term, FILE *out, FILE *in)
{
    return no_database && !getenv("TERMINFO") ? NULL : __real_newterm(term, out, in);
}

/* The bytes of a frame with a word in every colour. */
static const char *paint_every_role(const char *term)
{
    static Buffer out;
    TerminalFeatures features;
    Error error;
    Canvas *canvas = picture_blank(80, 24, false);
    program_set_environment();
    setenv("TERM", term, true);
    Display *display = display_open(&features, &error);
    REQUIRE(display, "%s", error.message);
    for (int role = 0; role < ROLE_COUNT; role++)
        canvas_text(canvas, 10, 2 * role, 9, pen((Role)role), "word◆");
    display_show(display, canvas, true, &out);
    const size_t size = out.size;
    display_show(display, canvas, true, &out);
    ck_assert_msg(out.size == size, "an unchanged picture was sent again");
    ck_assert(features.basic || strstr(display_exit_bytes(display), "\033[?1049l"));
    display_close(display);
    return buffer_text(&out);
}

TEST(a_machine_without_terminfo_still_gets_a_picture)
{
    no_database = true;
    const char *frame = paint_every_role("xterm-256color");
    ASSERT_CONTAINS(frame, "\033[3;11H");
    ASSERT_CONTAINS(frame, "\033[38;5;196mword◆");
    ck_assert_ptr_null(getenv("TERMINFO"));
}

TEST(a_console_without_terminfo_gets_eight_colours_and_one_screen)
{
    no_database = true;
    const char *frame = paint_every_role("linux");
    ASSERT_CONTAINS(frame, "\033[31mword");
    ck_assert(!strstr(frame, "38;5;") && !strstr(frame, "1049"));
}

/* WCAG's relative luminance, of one of xterm's colours from 16 up. */
static double luminance(int color)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int i = 0, cube = color - 16; i < COUNT_OF(weights); i++, cube /= 6) {
        const int in_cube = cube % 6 ? 55 + 40 * (cube % 6) : 0;
        const int level = color >= 232 ? 8 + 10 * (color - 232) : in_cube;
        sum += level ? weights[i] * pow((level / 255.0 + 0.055) / 1.055, 2.4) : 0;
    }
    return sum;
}

TEST(colours_read_on_light_and_dark_and_the_background_is_left_alone)
{
    const char *frame = paint_every_role("xterm-256color");
    int colors = 0;
    for (const char *at = frame; (at = strstr(at, "38;5;")); at++, colors++) {
        const double light = luminance((int)strtol(at + strlen("38;5;"), NULL, 10)) + 0.05;
        REQUIRE(light / 0.05 >= 3 && 1.05 / light >= 3, "too little contrast: %.8s", at);
    }
    ck_assert_int_ge(colors, ROLE_COUNT - 1);
    ck_assert_ptr_null(strstr(frame, "48;5;"));
    ck_assert_ptr_null(strstr(frame, "[40m"));
}
