#include "text/buffer.h"
#include "support/test.h"

static void assert_writes(void (*write)(Buffer *, const char *), const char *text,
                          const char *expected)
{
    Buffer out = {0};
    write(&out, text);
    ck_assert_str_eq(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(json_strings_are_plain_ascii)
{
    assert_writes(buffer_json, "a\"b\\c", "\"a\\\"b\\\\c\"");
    assert_writes(buffer_json, "\n\x1b\x7f", "\"\\u000a\\u001b\\u007f\"");
    assert_writes(buffer_json, "ü🚀\xff", "\"\\u00fc\\ud83d\\ude80\\ufffd\"");
}

TEST(shell_arguments_are_quoted_only_when_needed)
{
    assert_writes(buffer_shell, "exec:./pilot", "exec:./pilot");
    assert_writes(buffer_shell, "", "''");
    assert_writes(buffer_shell, "it's $x", "'it'\\''s $x'");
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
