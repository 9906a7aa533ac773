#include "os/socket.h"

#include "os/descriptor.h"
#include "os/extras.h"
#include "os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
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
    NOTE_SIZE = 512,
};

static const char PREFIX[] = "spaceballs-";
static const char LOCK_FILE[] = ".lock"; /* NFS cannot lock the folder itself */
static const char SOCKET_FILE[] = "socket";
static const char NOTE_FILE[] = "note";
static const char NEW_NOTE_FILE[] = "new-note";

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

/* Opens the listener's folder, if it is this account's, and locks a file in it. The holder may
 * remove both at any moment, so what counts is whether the locked file still has its name. */
static SocketStatus lock_folder(SocketListener *listener, int create_flag)
{
    char path[SOCKET_PATH_SIZE + sizeof LOCK_FILE];
    struct stat status;
    snprintf(path, sizeof path, "%s/%s", listener->folder, LOCK_FILE);
    listener->folder_fd = open(listener->folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (listener->folder_fd >= 0 && fstat(listener->folder_fd, &status) == 0 &&
        is_our_folder(&status))
        listener->lock = openat(listener->folder_fd, LOCK_FILE,
                                O_RDWR | O_NOFOLLOW | O_CLOEXEC | create_flag, 0600);
    const bool broken = listener->lock < 0 && errno != ENOENT;
    if (listener->lock >= 0 && flock(listener->lock, LOCK_EX | LOCK_NB) == 0 &&
        file_still_has_name(listener->lock, path))
        return SOCKET_LISTENING;
    descriptor_close(&listener->lock);
    descriptor_close(&listener->folder_fd);
    if (lstat(listener->folder, &status) == 0 && !is_our_folder(&status))
        return SOCKET_FOREIGN;
    return broken ? SOCKET_FAILED : SOCKET_IN_USE;
}

static void unlock_folder(SocketListener *listener)
{
    if (listener->lock >= 0)
        descriptor_close(&listener->folder_fd);
    descriptor_close(&listener->lock);
}

static bool bind_socket(SocketListener *listener, SocketAccess access)
{
    const struct sockaddr_un address = address_in(listener->folder);
    unlinkat(listener->folder_fd, SOCKET_FILE, 0);
    listener->fd = make_private_and_nonblocking(socket(AF_UNIX, SOCK_STREAM, 0));
    /* Other accounts may pass through the folder to the socket, but may not list it. */
    return listener->fd >= 0 &&
           bind(listener->fd, (const struct sockaddr *)&address, sizeof address) == 0 &&
           listen(listener->fd, BACKLOG) == 0 &&
           fchmodat(listener->folder_fd, SOCKET_FILE, 0666, 0) == 0 &&
           fchmod(listener->folder_fd, access == SOCKET_ANY_ACCOUNT ? 0711 : 0700) == 0;
}

static bool lets_anyone_rename(const char *folder)
{
    struct stat status;
    return stat(folder, &status) == 0 && (status.st_mode & S_IWOTH) && !(status.st_mode & S_ISVTX);
}

SocketStatus socket_listen(SocketListener *listener, const char *name, SocketAccess access,
                           Error *error)
{
    SocketStatus status = SOCKET_FAILED;
    *listener = (SocketListener){.fd = -1, .lock = -1};
    if (lets_anyone_rename(shared_folder())) {
        error_set(error,
                  "%s: any account could replace the game's socket here; expected a folder "
                  "with the sticky bit, which SPACEBALLS_SOCKET_DIR can name",
                  shared_folder());
        return status;
    }
    if (folder_for(name, listener->folder) &&
        (mkdir(listener->folder, 0700) == 0 || errno == EEXIST))
        status = lock_folder(listener, O_CREAT);
    if (status == SOCKET_LISTENING && !bind_socket(listener, access))
        status = SOCKET_FAILED;
    if (status == SOCKET_FAILED)
        error_system(error,
                     "cannot make the game's socket in %s (SPACEBALLS_SOCKET_DIR can name "
                     "another folder)",
                     shared_folder());
    else if (status != SOCKET_LISTENING)
        error_set(error, "%s is taken by another %s", listener->folder,
                  status == SOCKET_FOREIGN ? "account" : "game");
    if (status != SOCKET_LISTENING)
        socket_stop_listening(listener);
    return status;
}

void socket_stop_listening(SocketListener *listener)
{
    descriptor_close(&listener->fd);
    if (listener->lock >= 0) {
        unlinkat(listener->folder_fd, NOTE_FILE, 0);
        unlinkat(listener->folder_fd, NEW_NOTE_FILE, 0);
        unlinkat(listener->folder_fd, SOCKET_FILE, 0);
        unlinkat(listener->folder_fd, LOCK_FILE, 0);
        unlock_folder(listener); /* first, because NFS keeps a removed file while it is open */
        rmdir(listener->folder);
    }
}

static bool holds_socket(const SocketListener *listener)
{
    struct stat status;
    return fstatat(listener->folder_fd, SOCKET_FILE, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISSOCK(status.st_mode);
}

void socket_post_note(const SocketListener *listener, const char *note)
{
    int fd =
        openat(listener->folder_fd, NEW_NOTE_FILE, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd >= 0 && file_write_all(fd, note, strlen(note)))
        renameat(listener->folder_fd, NEW_NOTE_FILE, listener->folder_fd, NOTE_FILE);
    descriptor_close(&fd);
}

static bool read_note(const char *folder, char note[NOTE_SIZE])
{
    char path[SOCKET_PATH_SIZE + sizeof NOTE_FILE];
    snprintf(path, sizeof path, "%s/%s", folder, NOTE_FILE);
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    const long count = fd < 0 ? 0 : descriptor_read(fd, note, NOTE_SIZE - 1);
    descriptor_close(&fd);
    note[count > 0 ? count : 0] = '\0';
    return count > 0;
}

void socket_list_notes(void (*visit)(void *context, const char *note), void *context)
{
    DIR *entries = opendir(shared_folder());
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        SocketListener found = {.fd = -1, .lock = -1};
        char note[NOTE_SIZE];
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) != 0 ||
            !folder_for(entry->d_name + strlen(PREFIX), found.folder))
            continue;
        const SocketStatus status = lock_folder(&found, 0);
        if (status == SOCKET_LISTENING && holds_socket(&found))
            socket_stop_listening(&found);
        unlock_folder(&found);
        if (status == SOCKET_IN_USE && visit && read_note(found.folder, note))
            visit(context, note);
    }
    closedir(entries);
}

void socket_sweep(void)
{
    socket_list_notes(NULL, NULL);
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

int socket_accept(const SocketListener *listener)
{
    /* Games call this several times a frame, and Linux's accept() allocates a socket even when no
     * client waits. */
    if (poll(&(struct pollfd){listener->fd, POLLIN, 0}, 1, 0) == 0) {
        errno = EAGAIN;
        return -1;
    }
    const int fd = make_private_and_nonblocking(accept(listener->fd, NULL, NULL));
    if (fd >= 0)
        setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    return fd;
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
