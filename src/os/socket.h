/* Named Unix stream sockets that other accounts can reach, but neither take over nor remove. None
 * of them blocks.
 *
 * The socket NAME is /tmp/spaceballs-NAME/socket; SPACEBALLS_SOCKET_DIR replaces /tmp. Its folder
 * is the server's own, in a sticky one, and the server locks a file in it. So a name has one
 * holder at a time, and a folder that is not locked was left by a process that was killed. */
#pragma once

#include "text/error.h"

enum { SOCKET_PATH_SIZE = 96 }; /* with "/socket" it fits the smallest sun_path, of 104 bytes */

typedef struct {
    int fd;        /* -1 when closed */
    int lock;      /* the locked file; -1 if none is held */
    int folder_fd; /* open while the lock is held */
    char folder[SOCKET_PATH_SIZE];
} ServerSocket;

typedef enum { SOCKET_OWN_ACCOUNT, SOCKET_ANY_ACCOUNT } SocketAccess;

typedef enum {
    SOCKET_LISTENING,
    SOCKET_IN_USE,  /* by another process of this account */
    SOCKET_FOREIGN, /* another account has put something under that name */
    SOCKET_FAILED,
} SocketStatus;

/* Sets the error, and leaves the server closed, unless it returns SOCKET_LISTENING. */
SocketStatus socket_listen(ServerSocket *server, const char *name, SocketAccess access,
                           Error *error);

/* Closes the server, and removes its files. */
void socket_stop_listening(ServerSocket *server);

/* Removes what this account's killed servers have left. */
void socket_sweep(void);

/* Writes a few lines to a status file beside the socket. Only this account can read them, and
 * reading them does not wake the server. */
bool socket_write_status_file(const ServerSocket *server, const char *text);

/* Sweeps, and calls `visit` with the status file of each of this account's servers that has one. */
void socket_list_status_files(void (*visit)(void *context, const char *text), void *context);

/* Returns the folder that SPACEBALLS_SOCKET_DIR or socket_choose_folder() names; NULL for the usual
 * folder. */
const char *socket_chosen_folder(void);

/* Overrides SPACEBALLS_SOCKET_DIR in this process and its forks. `path` is not copied. */
void socket_choose_folder(const char *path);

/* Each returns a descriptor, or -1 with errno set: EAGAIN if it is worth trying again. */
int socket_connect(const char *name);
int socket_accept(const ServerSocket *server);

/* Sends the signal to the process that listens under the name. Returns whether there was one. The
 * kernel names the process, so the signal cannot reach another that has since got its number. */
bool socket_signal_server(const char *name, int signal_number);

/* Gets the user id of the process at the other end. */
bool socket_account(int fd, unsigned long *account);

/* False once the other end has hung up, and all that it sent has been read. */
bool socket_is_open(int fd);
