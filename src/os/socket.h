/* Named Unix stream sockets that other accounts can reach, but neither take over nor remove. None
 * of them blocks.
 *
 * The socket NAME is /tmp/spaceballs-NAME/socket; SPACEBALLS_SOCKET_DIR replaces /tmp. Its folder
 * is the listener's own, in a sticky one, and the listener locks a file in it. So a name has one
 * holder at a time, and a folder that is not locked was left by a process that was killed. */
#pragma once

#include "text/error.h"

enum { SOCKET_PATH_SIZE = 96 }; /* with "/socket" it fits the smallest sun_path, of 104 bytes */

typedef struct {
    int fd;        /* -1 when closed */
    int lock;      /* the locked file; -1 if none is held */
    int folder_fd; /* open while the lock is held */
    char folder[SOCKET_PATH_SIZE];
} SocketListener;

typedef enum { SOCKET_OWN_ACCOUNT, SOCKET_ANY_ACCOUNT } SocketAccess;

typedef enum {
    SOCKET_LISTENING,
    SOCKET_IN_USE,  /* by another process of this account */
    SOCKET_FOREIGN, /* another account has put something under that name */
    SOCKET_FAILED,
} SocketStatus;

/* Sets the error, and leaves the listener closed, unless it returns SOCKET_LISTENING. */
SocketStatus socket_listen(SocketListener *listener, const char *name, SocketAccess access,
                           Error *error);

/* Closes the listener, and removes its files. */
void socket_stop_listening(SocketListener *listener);

/* Removes what this account's killed listeners have left. */
void socket_sweep(void);

/* Writes a few lines to a file beside the socket. Only this account can read them, and reading them
 * does not wake the listener. */
void socket_post_note(const SocketListener *listener, const char *note);

/* Sweeps, and calls `visit` with the note of each of this account's listeners that has one. */
void socket_list_notes(void (*visit)(void *context, const char *note), void *context);

/* Returns the folder that SPACEBALLS_SOCKET_DIR or socket_choose_folder() names; NULL for the usual
 * folder. */
const char *socket_chosen_folder(void);

/* Overrides SPACEBALLS_SOCKET_DIR in this process and its forks. `path` is not copied. */
void socket_choose_folder(const char *path);

/* Each returns a descriptor, or -1 with errno set: EAGAIN if it is worth trying again. */
int socket_connect(const char *name);
int socket_accept(const SocketListener *listener);

/* Gets the user id of the process at the other end. */
bool socket_account(int fd, unsigned long *account);

/* False once the other end has hung up, and all that it sent has been read. */
bool socket_is_open(int fd);
