#include "os/draft.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char NEW[] = "the new text\n";
static const Buffer TEXT = {.data = NEW, .size = sizeof NEW - 1};

static const char *drafts(void)
{
    return program_shell("ls -A | grep -c draft").out;
}

TEST(a_full_disk_leaves_the_old_file_and_no_draft)
{
    Error error;
    test_write_file("file", "old");
    sample_limit_files(4);
    const bool written = draft_write("file", &TEXT, &error);
    sample_limit_files(0);
    ck_assert(!written);
    ASSERT_CONTAINS(error.message, "file: File too large");
    ck_assert_str_eq(test_read_file("file"), "old");
    ck_assert_str_eq(drafts(), "0\n");
}

TEST(a_killed_writer_leaves_the_old_file_and_only_its_draft_is_swept)
{
    Draft draft;
    Error error;
    int status;
    test_write_file("file", "old");
    if (fork() == 0) {
        if (draft_open(&draft, "file", &error) && draft_add(&draft, &TEXT, &error))
            raise(SIGKILL);
        _exit(1);
    }
    wait(&status);
    ck_assert_int_eq(program_status(status), 128 + SIGKILL);
    ck_assert_str_eq(test_read_file("file"), "old");
    MUST(draft_open(&draft, "file", &error) && draft_add(&draft, &TEXT, &error));
    ck_assert_str_eq(drafts(), "2\n");
    program_shell("touch -t 200001010000 .spaceballs-draft-*");
    draft_sweep(".");
    MUST(draft_commit(&draft, &error));
    ck_assert_str_eq(drafts(), "0\n");
    ck_assert_str_eq(test_read_file("file"), NEW);
}

TEST(a_link_and_the_permissions_survive)
{
    struct stat status;
    Error error;
    test_write_file("file", "old");
    ck_assert(chmod("file", 0640) == 0 && symlink("file", "link") == 0);
    MUST(draft_write("link", &TEXT, &error));
    ck_assert_str_eq(test_read_file("file"), NEW);
    ck_assert(stat("file", &status) == 0 && (status.st_mode & 0777) == 0640);
}

TEST(only_an_ordinary_file_is_replaced)
{
    Error error;
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    ck_assert(!draft_write("pipe", &TEXT, &error));
    ck_assert_str_eq(error.message, "pipe: not an ordinary file");
}
