#include "ui/picture/canvas.h"
#include "support/picture.h"
#include "support/test.h"

#include <locale.h>

TEST(what_falls_outside_is_dropped)
{
    Canvas *canvas = picture_blank(4, 2, false);
    canvas_text(canvas, -2, 0, 99, pen(ROLE_PLAIN), "abcdefgh");
    canvas_text(canvas, 0, -1, 99, pen(ROLE_PLAIN), "above");
    canvas_text(canvas, 0, 2, 99, pen(ROLE_PLAIN), "below");
    ck_assert_str_eq(picture_text(canvas), "cdef\n\n");
}

static const char *drawn_in(Charset charset, const char *text)
{
    Canvas *canvas = picture_blank(20, 1, false);
    picture_look.charset = charset;
    canvas_text(canvas, 0, 0, 20, pen(ROLE_PLAIN), text);
    return picture_text(canvas);
}

TEST(what_could_move_its_neighbours_becomes_question_marks)
{
    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    ck_assert_str_eq(drawn_in(CHARSET_ALL, "é\033\xff◆ אب 🚀 ก e\u0301"), "é??◆ ?? ? ? e\n");
}

TEST(wide_scripts_are_drawn_where_the_look_and_the_locale_have_them)
{
    const char *names = "漢한𠮷 Δễ";
    ck_assert_str_eq(drawn_in(CHARSET_ASCII, names), "?????? ??\n");
    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    ck_assert_str_eq(drawn_in(CHARSET_ALL, names), "漢한𠮷 Δễ\n");
    ck_assert_str_eq(drawn_in(CHARSET_NARROW, names), "漢한𠮷 ??\n");
    ck_assert_str_eq(drawn_in(CHARSET_ASCII, names), "?????? ??\n");
}

TEST(half_of_a_wide_character_is_a_blank)
{
    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    Canvas *canvas = picture_blank(6, 5, false);
    canvas_text(canvas, -1, 0, 99, pen(ROLE_PLAIN), "一二三四");
    ck_assert_int_eq(canvas_text(canvas, 0, 1, 5, pen(ROLE_PLAIN), "一二三"), 4);
    canvas_text(canvas, 0, 2, 6, pen(ROLE_PLAIN), "一二三");
    canvas_text(canvas, 1, 2, 6, pen(ROLE_PLAIN), "ab");
    canvas_text(canvas, 0, 3, 6, pen(ROLE_PLAIN), "一二三");
    canvas_text(canvas, 3, 3, 6, pen(ROLE_PLAIN), "五");
    canvas_centre(canvas, (Rect){0, 4, 6, 1}, pen(ROLE_PLAIN), "中");
    ck_assert_str_eq(picture_text(canvas), " 二三\n一二\n ab 三\n一 五\n  中\n");
}

TEST(wide_text_wraps_by_columns)
{
    ck_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    Canvas *canvas = picture_blank(5, 3, false);
    canvas_paragraph(canvas, (Rect){0, 0, 5, 3}, pen(ROLE_PLAIN), "a 一二三 b");
    ck_assert_str_eq(picture_text(canvas), "a\n一二\n三 b\n");
    ck_assert_int_eq(canvas_paragraph(canvas, (Rect){.width = 1}, pen(ROLE_PLAIN), "一二"), 2);
}

TEST(an_ascii_canvas_stores_stand_ins)
{
    Canvas *canvas = picture_blank(6, 3, true);
    canvas_frame(canvas, (Rect){0, 0, 6, 3}, ROLE_PLAIN);
    canvas_centre(canvas, (Rect){0, 1, 6, 1}, pen(ROLE_PLAIN), "●→★☆");
    ck_assert_str_eq(picture_text(canvas), "+----+\n|@>*.|\n+----+\n");
}

TEST(a_paragraph_breaks_at_spaces_and_counts_the_rows_that_do_not_fit)
{
    Canvas *canvas = picture_blank(9, 4, false);
    const Rect area = {0, 0, 6, 3};
    ck_assert_int_eq(canvas_paragraph(canvas, area, pen(ROLE_PLAIN), "to the asteroids at once"),
                     4);
    ck_assert_str_eq(picture_text(canvas), "to the\nastero\nids at\n\n");
}
