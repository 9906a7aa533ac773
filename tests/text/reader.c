#include "text/reader.h"
#include "support/test.h"

static Reader reader;
static Error error;

static void start(const char *text)
{
    reader_start(&reader, (Source){"file", text, strlen(text)}, &error);
}

TEST(every_kind_of_line_ending_counts_one_line)
{
    start("\xef\xbb\xbf"
          "a\r\n\r\n# note\rb\t1\xc2\xa0"
          "2 # 3\nC");
    ck_assert(reader_next(&reader) && reader_is(&reader, "a"));
    ck_assert(reader_expect(&reader, "b X Y"));
    ck_assert_str_eq(reader.words[2], "2");
    ck_assert(reader_next(&reader) && reader_is(&reader, "c"));
    ck_assert_int_eq(reader.end.line, 5);
    ck_assert(!reader_next(&reader) && !reader.failed);
}

TEST(a_line_may_be_4096_bytes_and_no_more)
{
    char text[READER_MAX_LINE + 2] = "";
    memset(text, 'x', READER_MAX_LINE);
    start(text);
    ck_assert(reader_next(&reader));
    text[READER_MAX_LINE] = 'x';
    start(text);
    ck_assert(!reader_next(&reader));
    ASSERT_CONTAINS(error.message, "file:1: the line is too long");
}

TEST(binary_and_utf16_files_are_named_as_such)
{
    reader_start(&reader, (Source){"file", "\na\0b", 4}, &error);
    ck_assert(!reader_next(&reader));
    ASSERT_CONTAINS(error.message, "file:2: found a zero byte");
    start("\xff\xfe"
          "f");
    ck_assert(!reader_next(&reader));
    ASSERT_CONTAINS(error.message, "UTF-16");
}

TEST(a_header_of_another_kind_or_a_later_version_is_refused)
{
    start("spaceballs-save 1");
    ck_assert(!reader_header(&reader, "arena", 1, false));
    ASSERT_CONTAINS(error.message, "expected `spaceballs-arena 1`");
    start("spaceballs-arena 2");
    ck_assert(!reader_header(&reader, "arena", 1, false));
    ASSERT_CONTAINS(error.message, "newer");
    start("fuel 0 0");
    ck_assert(!reader_header(&reader, "arena", 1, true));
}
