/* Every lock must work on NFS, so the whole suite runs under its rule for flock(). Only an
 * arcade is exempt, since SQLite needs a local disk. */
#include "os/atomic_file.h"
#include "os/folder.h"
#include "os/socket.h"
#include "support/program.h"
#include "support/test.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

bool test_disk_is_local;

static int granted;            /* exclusive locks */
static bool sweep_before_lock; /* the next lock comes just after another process's sweep */
static Error error;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __real_flock(int fd, int operation);
int __wrap_flock(int fd, int operation);

/* By flock(2), NFS places an exclusive lock only on a file that is open for writing. */
int __wrap_flock(int fd, int operation)
{
    if (!test_disk_is_local && (operation & LOCK_EX) &&
        (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return -1;
    }
    if (sweep_before_lock) {
        sweep_before_lock = false;
        atomic_file_sweep(".");
    }
    const int result = __real_flock(fd, operation);
    granted += result == 0 && (operation & LOCK_EX);
    return result;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

TEST(a_folder_is_locked_and_nothing_is_left_in_it)
{
    int lock = folder_lock("folder", &error);
    ck_assert(lock >= 0 && granted == 1);
    folder_unlock("folder", &lock);
    ck_assert_str_eq(program_shell("ls -A folder").out, "");
}

TEST(a_dead_writers_draft_is_swept)
{
    test_write_file(".spaceballs-draft-abcdef", "half");
    atomic_file_sweep(".");
    ck_assert(!file_exists(".spaceballs-draft-abcdef"));
}

TEST(a_writer_whose_draft_is_swept_before_it_is_locked_makes_another)
{
    sweep_before_lock = true;
    ck_assert(atomic_file_write("file", &(Buffer){0}, &error) && file_exists("file"));
    ck_assert(!sweep_before_lock);
}

TEST(a_socket_has_one_server)
{
    ServerSocket first, second;
    ck_assert_int_eq(socket_listen(&first, "a", SOCKET_OWN_ACCOUNT, &error), SOCKET_LISTENING);
    ck_assert_int_eq(socket_listen(&second, "a", SOCKET_OWN_ACCOUNT, &error), SOCKET_IN_USE);
    socket_stop_listening(&first);
}
