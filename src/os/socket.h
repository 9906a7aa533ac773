/* Unix stream sockets in Linux's abstract namespace. They have no file, so nothing is left behind
 * however a process ends, and any account on the machine can reach them. None of them blocks. */
#pragma once

#include <stdbool.h>

/* Each returns a descriptor, or -1 with errno set. */
int socket_listen(const char *name);
int socket_connect(const char *name);
int socket_accept(int listener);

/* Whether the other end belongs to the same account as this process. */
bool socket_same_account(int fd);

/* Closes it unless it is -1, and makes it -1. */
void socket_close(int *fd);
