#include "text/utf8.h"
#include "support/test.h"

TEST(every_character_survives_encoding_and_no_surrogate_does)
{
    for (uint32_t code = 1; code <= 0x10ffff; code++) {
        char bytes[UTF8_MAX_BYTES + 1];
        const char *rest = bytes;
        utf8_encode(code, bytes);
        const bool surrogate = code >= 0xd800 && code < 0xe000;
        REQUIRE(utf8_next(&rest) == (surrogate ? UTF8_INVALID : code), "U+%X", code);
    }
}

TEST(controls_and_malformed_bytes_become_question_marks)
{
    char out[32];
    utf8_format(out, sizeof out, "%s", "\x1b[2J ü \xc2\x9b \xc0\xaf \xe2\x82");
    ck_assert_str_eq(out, "?[2J ü ? ?? ??");
}

TEST(a_cut_never_leaves_half_a_character)
{
    char out[4];
    utf8_format(out, sizeof out, "%s", "üü");
    ck_assert_str_eq(out, "ü?");
}

TEST(a_column_counts_cells_and_never_splits_a_wide_character)
{
    char out[64] = "";
    ck_assert_int_eq(utf8_width("a漢か한𠮷e\u0301"), 10);
    ck_assert_int_eq(utf8_fit("e\u0301x", 1), 3);
    utf8_append_column(out, sizeof out, "山田太郎", 5);
    utf8_append_column(out, sizeof out, "Zoë", 4);
    utf8_append_column(out, sizeof out, "김", 2);
    ck_assert_str_eq(out, "山田 Zoë 김");
}
