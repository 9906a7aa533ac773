/* ./run on a machine that has no build tools, and only stand-ins for its package manager. */
#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>

/* The script is a copy, so that it has no build to find or to spoil. */
static Run run_with(const char *manager, const char *user, const char *arguments)
{
    setenv("ROOT", SOURCE_ROOT, true);
    setenv("MANAGER", manager, true);
    setenv("USER_ID", user, true);
    setenv("ARGUMENTS", arguments, true);
    return program_shell(
        "rm -rf bin; mkdir bin; cp \"$ROOT/run\" .; unset CC\n"
        "for tool in dirname readlink tr env; do ln -s \"$(command -v $tool)\" bin; done\n"
        "fake() { printf '#!/bin/sh\\n%s\\n' \"$2\" >bin/$1; chmod +x bin/$1; }\n"
        "fake id \"echo $USER_ID\"; fake sudo 'echo sudo \"$@\"'\n"
        "fake $MANAGER 'echo \"${0##*/}\" \"$@\"'\n"
        "PATH=$PWD/bin ./run $ARGUMENTS");
}

TEST(it_says_what_it_will_install_before_it_does)
{
    const Run run = run_with("apt-get", "0", "");
    ck_assert_ptr_eq(strstr(run.err, "run: installing with apt-get: gcc libc6-dev meson"), run.err);
    ASSERT_CONTAINS(run.err, "\napt-get install");
    ck_assert(!strstr(run.err, "tmux") && !strstr(run.err, "sudo"));
    ASSERT_CONTAINS(run.err, "still cannot find gcc");
    ck_assert_int_eq(run.status, 1);
}

TEST(each_manager_gets_its_own_names_through_sudo)
{
    ASSERT_CONTAINS(run_with("dnf", "1000", "test").err,
                    "sudo dnf install -y gcc meson ninja-build");
    ASSERT_CONTAINS(run_with("pacman", "1000", "test").err,
                    "pkgconf ncurses ncurses sqlite check tmux");
    ASSERT_CONTAINS(run_with("apk", "1000", "test").err, "sudo apk add build-base");
    ASSERT_CONTAINS(run_with("zypper", "1000", "test").err,
                    "ncurses-devel sqlite3-devel check-devel tmux");
}

TEST(the_tests_bring_no_server_and_no_octave)
{
    const Run run = run_with("apt-get", "0", "test");
    ASSERT_CONTAINS(run.err, "libncurses-dev libsqlite3-dev check tmux\n");
    ck_assert(!strstr(run.err, "ssh") && !strstr(run.err, "octave"));
}

TEST(packages_need_apt_and_bring_musl)
{
    ASSERT_CONTAINS(run_with("apt-get", "0", "package").err, "musl-tools dpkg-dev make tcl\n");
    ASSERT_CONTAINS(run_with("dnf", "0", "package").err, "there is no apt here");
}

TEST(an_unknown_manager_gets_a_list_to_install_by_hand)
{
    const Run run = run_with("emerge", "0", "");
    ASSERT_CONTAINS(run.err, "Install what Debian calls gcc");
    ck_assert_int_eq(run.status, 1);
}
