#include "ui/picture/canvas.h"
#include "support/picture.h"
#include "support/test.h"

TEST(what_falls_outside_is_dropped)
{
    Canvas *canvas = picture_blank(4, 2, false);
    canvas_text(canvas, -2, 0, 99, pen(ROLE_PLAIN), "abcdefgh");
    canvas_text(canvas, 0, -1, 99, pen(ROLE_PLAIN), "above");
    canvas_text(canvas, 0, 2, 99, pen(ROLE_PLAIN), "below");
    ck_assert_str_eq(picture_text(canvas), "cdef\n\n");
}

TEST(only_characters_of_one_cell_are_stored)
{
    Canvas *canvas = picture_blank(8, 1, false);
    canvas_text(canvas, 0, 0, 8, pen(ROLE_PLAIN), "é\033漢\xff◆");
    ck_assert_str_eq(picture_text(canvas), "é???◆\n");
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
