#include "os/tree.h"

#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void make_tree(void)
{
    const Run run = program_shell("mkdir -p tree/inner outside; echo 12345 >outside/kept; cd tree\n"
                                  "echo 123 >old; touch -d 2020-01-01 old; echo 1 >inner/new\n"
                                  "ln -s ../outside link");
    ck_assert_int_eq(run.status, 0);
}

TEST(a_trees_bytes_are_those_of_its_own_files)
{
    make_tree();
    ck_assert_int_eq(tree_size("tree").bytes, 6);
    ck_assert_int_eq(tree_size("tree/old").bytes, 4);
    ck_assert_int_eq(tree_size("nowhere").bytes, 0);
}

TEST(removing_a_tree_follows_no_link_and_may_be_done_twice)
{
    Error error;
    make_tree();
    MUST(tree_remove("tree", &error) && tree_remove("tree", &error));
    ck_assert(access("tree", F_OK) != 0 && access("outside/kept", F_OK) == 0);
}

TEST(a_tree_is_removed_however_deep_and_closed_it_is)
{
    Error error;
    for (int depth = 0; depth < 3000; depth++)
        REQUIRE(mkdir("deep", 0700) == 0 && chdir("deep") == 0, "at depth %d", depth);
    ck_assert(mkdir("closed", 0) == 0 && chdir(getenv("HOME")) == 0 && mkdir("deep/1", 0) == 0);
    MUST(tree_remove("deep", &error));
    ck_assert(access("deep", F_OK) != 0);
}

TEST(a_copy_keeps_the_ages_and_leaves_out_drafts_and_links)
{
    Error error;
    make_tree();
    test_write_file("tree/.spaceballs-draft-abcdef", "half");
    test_write_file("tree/.order", "old\n");
    MUST(tree_copy("tree", "copy", NULL, &error));
    ck_assert_str_eq(program_shell("find copy ! -type d | LC_ALL=C sort | xargs").out,
                     "copy/.order copy/inner/new copy/old\n");
    ck_assert_str_eq(program_shell("find copy -mtime +1 -exec cat {} +").out, "123\n");
}

TEST(root_follows_no_link_of_the_owners_when_it_copies_for_them)
{
    Error error;
    test_require_root();
    program_shell(
        "chmod 755 .; mkdir -m 700 secret theirs roots; : >secret/file; chown nobody theirs\n"
        "ln -s ../roots theirs/trap");
    ck_assert(!tree_copy("secret", "theirs/trap", "theirs", &error));
    ck_assert(tree_copy("secret", "theirs/copy", "theirs", &error));
    ck_assert_str_eq(program_shell("ls roots; stat -c %U theirs/copy/file").out, "nobody\n");
}
