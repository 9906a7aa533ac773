#include "os/socket.h"

#include "os/descriptor.h"
#include "os/extras.h"
#include "os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    BACKLOG = 128, /* enough that a flood of guessed codes leaves a place for a real guest */
    /* Small, so that a client which has stopped reading is noticed within seconds. */
    SEND_BUFFER_BYTES = 32768,
    STATUS_FILE_SIZE = 512,
};

static const char PREFIX[] = "spaceballs-";
static const char LOCK_FILE[] = ".lock"; /* NFS cannot lock the folder itself */
static const char SOCKET_FILE[] = "socket";
static const char STATUS_FILE[] = "note";
static const char NEW_STATUS_FILE[] = "new-note";

static const char *folder_override;

void socket_choose_folder(const char *path)
{
    folder_override = path;
}

const char *socket_chosen_folder(void)
{
    const char *chosen = folder_override ? folder_override : getenv("SPACEBALLS_SOCKET_DIR");
    return chosen && chosen[0] ? chosen : NULL;
}

/* $TMPDIR is not used, because it may differ between the accounts that want to meet. */
static const char *shared_folder(void)
{
    const char *chosen = socket_chosen_folder();
    return chosen ? chosen : "/tmp";
}

static bool folder_for(const char *name, char out[SOCKET_PATH_SIZE])
{
    errno = ENAMETOOLONG;
    return snprintf(out, SOCKET_PATH_SIZE, "%s/%s%s", shared_folder(), PREFIX, name) <
           SOCKET_PATH_SIZE;
}

static struct sockaddr_un address_in(const char folder[SOCKET_PATH_SIZE])
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/%s", folder, SOCKET_FILE);
    return address;
}

static int make_private_and_nonblocking(int fd)
{
    if (fd >= 0 && !(descriptor_set_close_on_exec(fd) && descriptor_set_nonblocking(fd)))
        descriptor_close(&fd);
    return fd;
}

static bool is_our_folder(const struct stat *status)
{
    return S_ISDIR(status->st_mode) && status->st_uid == geteuid();
}

static bool holds_socket(const ServerSocket *server)
{
    struct stat status;
    return fstatat(server->folder_fd, SOCKET_FILE, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISSOCK(status.st_mode);
}

/* Opens the server's folder, if it is this account's, and locks a file in it. The holder may
 * remove both at any moment, so what counts is whether the locked file still has its name.
 *
 * The folder itself is locked too, where the file system can. That is the only lock of a server
 * that has been running since before an upgrade from the last release, and the only one that it
 * respects. */
static SocketStatus lock_folder(ServerSocket *server, int create_flag)
{
    char path[SOCKET_PATH_SIZE + sizeof LOCK_FILE];
    struct stat status;
    snprintf(path, sizeof path, "%s/%s", server->folder, LOCK_FILE);
    server->folder_fd = open(server->folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (server->folder_fd >= 0 && fstat(server->folder_fd, &status) == 0 &&
        is_our_folder(&status) &&
        (flock(server->folder_fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK))
        server->lock = openat(
            server->folder_fd, LOCK_FILE,
            O_RDWR | O_NOFOLLOW | O_CLOEXEC | (holds_socket(server) ? O_CREAT : create_flag), 0600);
    const bool broken = server->lock < 0 && errno != ENOENT && errno != EWOULDBLOCK;
    if (server->lock >= 0 && flock(server->lock, LOCK_EX | LOCK_NB) == 0 &&
        file_still_has_name(server->lock, path))
        return SOCKET_LISTENING;
    descriptor_close(&server->lock);
    descriptor_close(&server->folder_fd);
    if (lstat(server->folder, &status) == 0 && !is_our_folder(&status))
        return SOCKET_FOREIGN;
    return broken ? SOCKET_FAILED : SOCKET_IN_USE;
}

static void unlock_folder(ServerSocket *server)
{
    if (server->lock >= 0)
        descriptor_close(&server->folder_fd);
    descriptor_close(&server->lock);
}

static bool bind_socket(ServerSocket *server, SocketAccess access)
{
    const struct sockaddr_un address = address_in(server->folder);
    unlinkat(server->folder_fd, SOCKET_FILE, 0);
    server->fd = make_private_and_nonblocking(socket(AF_UNIX, SOCK_STREAM, 0));
    /* Other accounts may pass through the folder to the socket, but may not list it. */
    return server->fd >= 0 &&
           bind(server->fd, (const struct sockaddr *)&address, sizeof address) == 0 &&
           listen(server->fd, BACKLOG) == 0 &&
           fchmodat(server->folder_fd, SOCKET_FILE, 0666, 0) == 0 &&
           fchmod(server->folder_fd, access == SOCKET_ANY_ACCOUNT ? 0711 : 0700) == 0;
}

static bool lets_anyone_rename(const char *folder)
{
    struct stat status;
    return stat(folder, &status) == 0 && (status.st_mode & S_IWOTH) && !(status.st_mode & S_ISVTX);
}

SocketStatus socket_listen(ServerSocket *server, const char *name, SocketAccess access,
                           Error *error)
{
    SocketStatus status = SOCKET_FAILED;
    *server = (ServerSocket){.fd = -1, .lock = -1};
    if (lets_anyone_rename(shared_folder())) {
        error_set(error,
                  "%s: any account could replace the game's socket here; expected a folder "
                  "with the sticky bit, which SPACEBALLS_SOCKET_DIR can name",
                  shared_folder());
        return status;
    }
    if (folder_for(name, server->folder) && (mkdir(server->folder, 0700) == 0 || errno == EEXIST))
        status = lock_folder(server, O_CREAT);
    if (status == SOCKET_LISTENING && !bind_socket(server, access))
        status = SOCKET_FAILED;
    if (status == SOCKET_FAILED)
        error_system(error,
                     "cannot make the game's socket in %s (SPACEBALLS_SOCKET_DIR can name "
                     "another folder)",
                     shared_folder());
    else if (status != SOCKET_LISTENING)
        error_set(error, "%s is taken by another %s", server->folder,
                  status == SOCKET_FOREIGN ? "account" : "game");
    if (status != SOCKET_LISTENING)
        socket_stop_listening(server);
    return status;
}

void socket_stop_listening(ServerSocket *server)
{
    descriptor_close(&server->fd);
    if (server->lock >= 0) {
        unlinkat(server->folder_fd, STATUS_FILE, 0);
        unlinkat(server->folder_fd, NEW_STATUS_FILE, 0);
        unlinkat(server->folder_fd, SOCKET_FILE, 0);
        unlinkat(server->folder_fd, LOCK_FILE, 0);
        unlock_folder(server); /* first, because NFS keeps a removed file while it is open */
        rmdir(server->folder);
    }
}

bool socket_write_status_file(const ServerSocket *server, const char *text)
{
    int fd =
        openat(server->folder_fd, NEW_STATUS_FILE, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    const bool written =
        fd >= 0 && file_write_all(fd, text, strlen(text)) &&
        renameat(server->folder_fd, NEW_STATUS_FILE, server->folder_fd, STATUS_FILE) == 0;
    descriptor_close(&fd);
    return written;
}

static bool read_status_file(const char *folder, char text[STATUS_FILE_SIZE])
{
    char path[SOCKET_PATH_SIZE + sizeof STATUS_FILE];
    snprintf(path, sizeof path, "%s/%s", folder, STATUS_FILE);
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    const long count = fd < 0 ? 0 : descriptor_read(fd, text, STATUS_FILE_SIZE - 1);
    descriptor_close(&fd);
    text[count > 0 ? count : 0] = '\0';
    return count > 0;
}

void socket_list_status_files(void (*visit)(void *context, const char *text), void *context)
{
    DIR *entries = opendir(shared_folder());
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        ServerSocket found = {.fd = -1, .lock = -1};
        char text[STATUS_FILE_SIZE];
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) != 0 ||
            !folder_for(entry->d_name + strlen(PREFIX), found.folder))
            continue;
        const SocketStatus status = lock_folder(&found, 0);
        if (status == SOCKET_LISTENING && holds_socket(&found))
            socket_stop_listening(&found);
        unlock_folder(&found);
        if (status == SOCKET_IN_USE && visit && read_status_file(found.folder, text))
            visit(context, text);
    }
    closedir(entries);
}

void socket_sweep(void)
{
    socket_list_status_files(NULL, NULL);
}

int socket_connect(const char *name)
{
    char folder[SOCKET_PATH_SIZE];
    struct stat status;
    uid_t peer;
    if (!folder_for(name, folder) || lstat(folder, &status) < 0)
        return -1;
    const struct sockaddr_un address = address_in(folder);
    int fd = make_private_and_nonblocking(socket(AF_UNIX, SOCK_STREAM, 0));
    if (fd >= 0 && connect(fd, (const struct sockaddr *)&address, sizeof address) < 0)
        descriptor_close(&fd);
    /* The name's holder could have linked it to some other service, to have us write to that. */
    if (fd >= 0 && !(extras_peer_account(fd, &peer) && peer == status.st_uid)) {
        descriptor_close(&fd);
        errno = EACCES;
    }
    return fd;
}

int socket_accept(const ServerSocket *server)
{
    /* Games call this several times a frame, and Linux's accept() allocates a socket even when no
     * client waits. */
    if (poll(&(struct pollfd){server->fd, POLLIN, 0}, 1, 0) == 0) {
        errno = EAGAIN;
        return -1;
    }
    const int fd = make_private_and_nonblocking(accept(server->fd, NULL, NULL));
    if (fd >= 0)
        setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    return fd;
}

bool socket_signal_server(const char *name, int signal_number)
{
    int fd = socket_connect(name);
    const pid_t server = fd < 0 ? 0 : extras_peer_process(fd);
    descriptor_close(&fd);
    return server > 0 && kill(server, signal_number) == 0;
}

bool socket_account(int fd, unsigned long *account)
{
    uid_t peer = 0;
    const bool known = extras_peer_account(fd, &peer);
    *account = peer;
    return known;
}

bool socket_is_open(int fd)
{
    char byte;
    return recv(fd, &byte, 1, MSG_PEEK) != 0;
}
