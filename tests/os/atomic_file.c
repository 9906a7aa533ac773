#include "os/atomic_file.h"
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

TEST(a_full_disk_leaves_the_old_file_and_no_hidden_one)
{
    Error error;
    test_write_file("file", "old");
    sample_limit_files(4);
    const bool written = atomic_file_write("file", &TEXT, &error);
    sample_limit_files(0);
    ck_assert(!written);
    ASSERT_CONTAINS(error.message, "file: File too large");
    ck_assert_str_eq(test_read_file("file"), "old");
    ck_assert_str_eq(drafts(), "0\n");
}

TEST(a_killed_writer_leaves_the_old_file_and_only_its_hidden_one_is_swept)
{
    AtomicFile file;
    Error error;
    int status;
    test_write_file("file", "old");
    if (fork() == 0) {
        if (atomic_file_open(&file, "file", &error) && atomic_file_add(&file, &TEXT, &error))
            raise(SIGKILL);
        _exit(1);
    }
    wait(&status);
    ck_assert_int_eq(program_status(status), 128 + SIGKILL);
    ck_assert_str_eq(test_read_file("file"), "old");
    MUST(atomic_file_open(&file, "file", &error) && atomic_file_add(&file, &TEXT, &error));
    ck_assert_str_eq(drafts(), "2\n");
    program_shell("touch -t 203701010000 .spaceballs-draft-*"); /* as after a wrong clock */
    atomic_file_sweep(".");
    MUST(atomic_file_commit(&file, &error));
    ck_assert_str_eq(drafts(), "0\n");
    ck_assert_str_eq(test_read_file("file"), NEW);
}

TEST(a_published_file_grows_in_place_and_outlives_being_abandoned)
{
    AtomicFile file;
    Error error;
    for (int commit = 0; commit < 2; commit++) {
        MUST(atomic_file_open(&file, "file", &error) && atomic_file_add(&file, &TEXT, &error) &&
             atomic_file_publish(&file, &error) && atomic_file_add(&file, &TEXT, &error));
        ck_assert_str_eq(test_read_file("file"), "the new text\nthe new text\n");
        MUST(atomic_file_replace_tail(&file, 4, &TEXT, &error));
        MUST(!commit || atomic_file_commit(&file, &error));
        atomic_file_abandon(&file);
        ck_assert_str_eq(test_read_file("file"), "the the new text\n");
        ck_assert_str_eq(drafts(), "0\n");
    }
}

TEST(a_tail_that_does_not_fit_leaves_the_old_one_and_can_be_written_again)
{
    AtomicFile file;
    Error error;
    MUST(atomic_file_open(&file, "file", &error) && atomic_file_add(&file, &TEXT, &error) &&
         atomic_file_publish(&file, &error));
    sample_limit_files(15);
    const bool replaced = atomic_file_replace_tail(&file, 8, &TEXT, &error);
    sample_limit_files(0);
    ck_assert(!replaced);
    ck_assert_str_eq(test_read_file("file"), NEW);
    MUST(atomic_file_replace_tail(&file, 8, &TEXT, &error) && atomic_file_commit(&file, &error));
    ck_assert_str_eq(test_read_file("file"), "the new the new text\n");
}

TEST(a_link_and_the_permissions_survive)
{
    struct stat status;
    Error error;
    test_write_file("file", "old");
    ck_assert(chmod("file", 0640) == 0 && symlink("file", "link") == 0);
    MUST(atomic_file_write("link", &TEXT, &error));
    ck_assert_str_eq(test_read_file("file"), NEW);
    ck_assert(stat("file", &status) == 0 && (status.st_mode & 0777) == 0640);
}

TEST(only_an_ordinary_file_is_replaced)
{
    Error error;
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    ck_assert(!atomic_file_write("pipe", &TEXT, &error));
    ck_assert_str_eq(error.message, "pipe: not an ordinary file");
}

TEST(a_dangling_link_is_written_through_or_else_named)
{
    struct stat status;
    Error error;
    ck_assert(mkdir("a", 0700) == 0 && mkdir("b", 0700) == 0);
    ck_assert(symlink("../b/next", "a/link") == 0 && symlink("file", "b/next") == 0);
    MUST(atomic_file_write("a/link", &TEXT, &error));
    ck_assert_str_eq(test_read_file("b/file"), NEW);
    ck_assert(symlink("gone/file", "lost") == 0 && symlink("loop", "loop") == 0);
    ck_assert(!atomic_file_write("lost", &TEXT, &error));
    ASSERT_CONTAINS(error.message, "lost, a symbolic link to ./gone/file: No such file");
    ck_assert(!atomic_file_write("loop", &TEXT, &error));
    ASSERT_CONTAINS(error.message, "loop: Too many");
    ck_assert_int_lt(atomic_file_lock("lost/config", &error), 0);
    ASSERT_CONTAINS(error.message, "lost: a symbolic link to a folder that does not exist");
    ck_assert(lstat("a/link", &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(lstat("lost", &status) == 0 && S_ISLNK(status.st_mode));
}

TEST(root_keeps_a_files_owner_and_follows_no_link_out_of_their_reach)
{
    struct stat status;
    Error error;
    test_require_root();
    ck_assert_int_eq(program_shell("mkdir home; touch theirs; ln -s ../roots home/out; ln -s file "
                                   "home/in; chown -hR 65534 home theirs")
                         .status,
                     0);
    MUST(atomic_file_write("theirs", &TEXT, &error) && atomic_file_write("home/in", &TEXT, &error));
    ck_assert(stat("theirs", &status) == 0 && status.st_uid == TEST_NOBODY);
    ck_assert(stat("home/file", &status) == 0 && status.st_uid == TEST_NOBODY);
    ck_assert(!atomic_file_write("home/out", &TEXT, &error) && !file_exists("roots"));
    ASSERT_CONTAINS(error.message, "home/out: another account's symbolic link");
}
