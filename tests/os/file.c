#include "os/file.h"
#include "os/folder.h"
#include "support/test.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static Buffer text;
static Error error;

TEST(a_missing_file_is_told_from_an_unreadable_one)
{
    ck_assert(!file_read("absent", &text, &error) && errno == ENOENT);
    ASSERT_CONTAINS(error.message, "absent: ");
    ck_assert(!file_read(".", &text, &error) && errno == EISDIR);
}

TEST(oversized_and_endless_files_end_the_read)
{
    test_write_file("large", "");
    ck_assert_int_eq(truncate("large", FILE_MAX_BYTES + 1), 0);
    ck_assert(!file_read("large", &text, &error));
    ASSERT_CONTAINS(error.message, "64 MiB");
    ck_assert_int_eq(mkfifo("silent", 0600), 0);
    ck_assert(file_read("silent", &text, &error) && text.size == 0);
    ck_assert(file_read("/dev/zero", &text, &error));
    ck_assert_uint_lt(text.size, 1 << 20);
}

TEST(folders_are_made_with_their_parents_but_not_over_a_file)
{
    ck_assert(folder_make("a/b/c", &error) && file_exists("a/b/c/"));
    test_write_file("plain", "");
    ck_assert(!folder_make("plain", &error));
}

TEST(a_path_is_refused_rather_than_cut)
{
    char path[FILE_PATH_SIZE];
    ck_assert(!file_path(path, &error, "%*d", FILE_PATH_SIZE, 1));
}
