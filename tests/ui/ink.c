#include "ui/terminal/ink.h"
#include "support/test.h"

#define CSI "\033["
#define RED CSI "38;5;196m"
#define RESET CSI "39m\033(B" CSI "m"

static Ink ink;

static void assert_sent(const char *written, const char *expected)
{
    Buffer in = {0};
    Buffer out = {0};
    buffer_put(&in, written);
    ink_filter(&ink, &(Cursor){80}, &in, &out);
    ck_assert_str_eq(buffer_text(&out), expected);
    buffer_free(&in);
    buffer_free(&out);
}

TEST(a_colour_lasts_over_blanks_and_frames_until_a_character_needs_another)
{
    assert_sent(RED "a" RESET " " RED "b" RESET, RED "a b");
    assert_sent(RED "c" RESET CSI "K", "c" CSI "K");
    assert_sent("d", CSI "md");
}

TEST(bold_and_reverse_end_where_they_would_show)
{
    assert_sent(CSI "0;1m" CSI "34ma" RESET " " CSI "31mb", CSI "1;34ma " CSI "0;31mb");
    assert_sent(CSI "0;7m " RESET " ", CSI "0;7m " CSI "m ");
}

TEST(after_an_unknown_attribute_nothing_is_changed)
{
    assert_sent(RED CSI "4ma" RESET " ", RED CSI "4ma" RESET " ");
    assert_sent(RESET, RESET);
}

TEST(a_move_from_a_known_place_takes_the_shortest_way)
{
    assert_sent(CSI "10;20H⣿" CSI "11;20Ha" CSI "12db" CSI "12;40H",
                CSI "10;20H⣿\n\ba\nb" CSI "18C");
    assert_sent(CSI "10;20H" CSI "9;20H" CSI "2;2H", CSI "10;20H" CSI "A" CSI "2;2H");
}

TEST(the_place_is_not_trusted_after_the_last_column_or_a_scroll)
{
    assert_sent(CSI "10;80Ha" CSI "11;80H", CSI "10;80Ha" CSI "11;80H");
    assert_sent(CSI "10;9H" CSI "2;9r" CSI "11;9H", CSI "10;9H" CSI "2;9r" CSI "11;9H");
    assert_sent(CSI "10;9H\n" CSI "11;9H", CSI "10;9H\n" CSI "11;9H");
}
