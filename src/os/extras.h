/* Features that POSIX lacks and some systems have. src/meson.build detects them. In each comment,
 * "otherwise" says what happens on a system without the feature. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Makes the orphans among our descendants our children. Otherwise they go to init. */
void extras_adopt_orphans(void);

/* Asks for the signal when the parent dies. Otherwise we notice at our next write to it. */
void extras_end_with_parent(int signal_number);

/* Sets the name that `ps` shows and `pkill` matches. Otherwise it stays the program's. */
void extras_name_process(const char *name);

/* How many processors this process may use; otherwise, how many are online. */
int extras_processors(void);

/* Keeps this process, and those that it starts, to one of the processors that its parent may use.
 * They count from 0, and EXTRAS_ANY_PROCESSOR allows them all again. Otherwise it may use any. */
enum { EXTRAS_ANY_PROCESSOR = -1 };
void extras_keep_to_processor(int place);

/* How many bytes a pipe holds; otherwise, the 4096 that pipes hold on every system. */
int extras_pipe_size(int fd);

/* Whether the folder is on a file system that is mounted `noexec`. Otherwise it seems not to be. */
bool extras_forbids_programs(const char *folder);

/* Closes every descriptor from `first` up; otherwise, those below 4096. */
void extras_close_from(int first);

/* The account at the other end of a Unix socket. Otherwise it fails, and nobody is let in. */
bool extras_peer_account(int fd, uid_t *account);

/* The process that listens at the other end of a Unix socket; otherwise, 0. */
pid_t extras_peer_process(int fd);
