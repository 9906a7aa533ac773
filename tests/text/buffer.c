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
