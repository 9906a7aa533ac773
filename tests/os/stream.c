#include "os/descriptor.h"
#include "os/file.h"
#include "support/test.h"

#include <fcntl.h>
#include <unistd.h>

static int ends[2];
static Buffer received;
static char line[8];

static StreamStatus feed(const char *text)
{
    ck_assert(file_write_all(ends[1], text, strlen(text)));
    return stream_line(ends[0], &received, line, sizeof line);
}

TEST(lines_are_put_together_across_reads)
{
    ck_assert_int_eq(pipe2(ends, O_NONBLOCK), 0);
    ck_assert_int_eq(feed("on"), STREAM_WAITING);
    ck_assert_int_eq(feed("e\r\nseven 7\n"), STREAM_OK);
    ck_assert_str_eq(line, "one");
    close(ends[1]);
    ck_assert_int_eq(feed(""), STREAM_OK);
    ck_assert_str_eq(line, "seven 7");
    ck_assert_int_eq(feed(""), STREAM_CLOSED);
}

TEST(a_line_that_cannot_fit_overflows_before_it_ends)
{
    ck_assert_int_eq(pipe2(ends, O_NONBLOCK), 0);
    ck_assert_int_eq(feed("12345678"), STREAM_OVERFLOW);
}

TEST(a_full_pipe_keeps_the_rest_pending)
{
    ck_assert_int_eq(pipe2(ends, O_NONBLOCK), 0);
    Buffer pending = {0};
    buffer_printf(&pending, "%*d", fcntl(ends[1], F_GETPIPE_SZ) + 5, 1);
    ck_assert_int_eq(stream_send(ends[1], &pending), STREAM_WAITING);
    ck_assert_str_eq(pending.data, "    1");
    buffer_free(&pending);
}
