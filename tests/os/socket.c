#include "os/socket.h"
#include "support/program.h"
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_same_account(int fd)
{
    unsigned long account = 0;
    ck_assert(socket_account(fd, &account));
    return account == geteuid();
}

static ServerSocket server;
static Error error;

static SocketStatus listen_at(const char *name)
{
    return socket_listen(&server, name, SOCKET_ANY_ACCOUNT, &error);
}

static void listen_and_be_killed(const char *name)
{
    if (fork() == 0)
        raise(listen_at(name) == SOCKET_LISTENING ? SIGKILL : SIGTERM);
    int status;
    wait(&status);
    ck_assert_int_eq(program_status(status), 128 + SIGKILL);
}

TEST(a_name_has_one_holder_until_that_one_leaves_or_is_killed)
{
    ServerSocket second;
    listen_and_be_killed("a");
    ck_assert_int_lt(socket_connect("a"), 0);
    ck_assert_int_eq(listen_at("a"), SOCKET_LISTENING);
    ck_assert_int_eq(socket_listen(&second, "a", SOCKET_ANY_ACCOUNT, &error), SOCKET_IN_USE);
    ck_assert(is_same_account(socket_connect("a")));
    socket_stop_listening(&server);
    ck_assert_str_eq(program_shell("ls").out, "");
}

TEST(a_sweep_takes_only_what_a_killed_server_left)
{
    listen_and_be_killed("dead");
    ck_assert(listen_at("live") == SOCKET_LISTENING && mkdir("spaceballs-work", 0700) == 0);
    test_write_file("spaceballs-work/socket", "a file of the user's");
    socket_sweep();
    ck_assert_str_eq(program_shell("ls */*").out,
                     "spaceballs-live/socket\nspaceballs-work/socket\n");
}

TEST(a_link_or_a_file_under_the_name_is_left_alone)
{
    ck_assert(mkdir("elsewhere", 0700) == 0 && symlink("elsewhere", "spaceballs-a") == 0);
    test_write_file("spaceballs-b", "");
    ck_assert(listen_at("a") == SOCKET_FOREIGN && listen_at("b") == SOCKET_FOREIGN);
    ck_assert_str_eq(program_shell("ls -A elsewhere").out, "");
}

TEST(a_folder_where_sockets_are_not_safe_is_refused)
{
    ck_assert_int_eq(chmod(".", 0777), 0);
    ck_assert_int_eq(listen_at("a"), SOCKET_FAILED);
    ASSERT_CONTAINS(error.message, "sticky");
    setenv("SPACEBALLS_SOCKET_DIR", "missing", true);
    ck_assert_int_eq(listen_at("a"), SOCKET_FAILED);
    ASSERT_CONTAINS(error.message, "in missing (SPACEBALLS_SOCKET_DIR");
}

TEST(another_account_can_connect_if_it_is_let_and_can_do_nothing_else)
{
    ServerSocket private;
    ServerSocket theirs;
    test_require_root();
    ck_assert(chmod(".", 01777) == 0 && listen_at("open") == SOCKET_LISTENING);
    ck_assert_int_eq(socket_listen(&private, "own", SOCKET_OWN_ACCOUNT, &error), SOCKET_LISTENING);
    ck_assert_int_eq(seteuid(TEST_NOBODY), 0);
    const bool connects = socket_connect("open") >= 0 && socket_connect("own") < 0;
    const bool harmless =
        socket_listen(&theirs, "open", SOCKET_ANY_ACCOUNT, &error) == SOCKET_FOREIGN &&
        unlink("spaceballs-open/socket") < 0 && rename("spaceballs-open", "moved") < 0 &&
        access("spaceballs-open/socket", F_OK) == 0;
    /* A name of theirs that leads to somebody else's socket is not followed. */
    const bool linked = mkdir("spaceballs-bait", 0755) == 0 &&
                        symlink("../spaceballs-open/socket", "spaceballs-bait/socket") == 0;
    ck_assert_int_eq(seteuid(0), 0);
    ck_assert(connects && harmless && linked && socket_connect("bait") < 0);
    ck_assert(!is_same_account(socket_accept(&server)));
}
