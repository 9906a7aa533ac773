#include "text/buffer.h"
#include "support/test.h"

static void assert_quoted(const char *text, const char *expected)
{
    Buffer out = {0};
    buffer_shell(&out, text);
    ck_assert_str_eq(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(shell_arguments_are_quoted_only_when_needed)
{
    assert_quoted("exec:./pilot", "exec:./pilot");
    assert_quoted("", "''");
    assert_quoted("it's $x", "'it'\\''s $x'");
}

TEST(a_buffer_grows_and_drops_its_front)
{
    Buffer out = {0};
    for (int i = 0; i < 1000; i++)
        buffer_printf(&out, "%03d", i);
    buffer_drop_front(&out, 2994);
    ck_assert_str_eq(buffer_text(&out), "998999");
    buffer_free(&out);
}

TEST(rounded_numbers_have_five_decimals_at_most_and_no_needless_sign_or_zero)
{
    const double values[] = {0, -0.000004, 0.000006, -0.5, 100, 0.999996, -12.345678, 9e12};
    Buffer buffer = {0};
    for (int i = 0; i < COUNT_OF(values); i++)
        buffer_rounded(&buffer, values[i]);
    buffer_int(&buffer, 0);
    buffer_int(&buffer, -2000000000);
    ck_assert_str_eq(buffer.data, " 0 0 0.00001 -0.5 100 1 -12.34568 9000000000000 0 -2000000000");
    buffer_free(&buffer);
}
