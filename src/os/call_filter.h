/* The seccomp filter of a confined program. It denies what Landlock does not cover: sockets, state
 * that other programs share, and changes to other processes or to files' owners and permissions.
 *
 * A filter sees only a call's numbers. So it cannot tell chmod() on the program's own file, which
 * a linker needs, from chmod() on somebody else's. It hands such calls to the supervisor. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* The filter knows the system calls of these 64-bit, little-endian processors. */
#if defined HAVE_PRCTL && defined __LP64__ && \
    (defined __x86_64__ || defined __AARCH64EL__ || defined __riscv)
#define CALL_FILTER_AVAILABLE 1
#else
#define CALL_FILTER_AVAILABLE 0
#endif

/* Filters this process and all that it starts, and sends the supervisor a descriptor through the
 * Unix socket. None of those processes can leave this one's process group. */
bool call_filter_install(int landlock_version, int socket);

/* For the supervisor: returns the descriptor that is readable while a call waits, or -1. */
int call_filter_receive(int socket);

/* Answers a waiting call. It succeeds if it concerns a process of the group, or a file in the
 * folder, whose path must hold no link. */
void call_filter_answer(int calls, pid_t group, const char *own_folder);
