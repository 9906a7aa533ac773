/* The terminal device on standard input and output. All of this is safe in a signal handler. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Notes the line's settings, for terminal_restore(). In the background this stops us, until the
 * terminal is ours. */
void terminal_remember(void);
void terminal_make_raw(void);
void terminal_restore(void);

/* The number of bytes read or written, without blocking; -1 once the line has dropped. */
int terminal_read(unsigned char *bytes, int size);
long terminal_write(const char *bytes, size_t count);

/* False if the deadline, on the clock of clock_now(), comes first. */
bool terminal_await_input(double deadline);
bool terminal_await_room(double deadline);

void terminal_drop_input(void);

/* In cells, and a cell's height over its width. Each stays as it is if the terminal does not say.
 */
void terminal_size(int *width, int *height, double *cell_aspect);

/* The cells alone, of the terminal on any descriptor. */
void terminal_size_of(int fd, int *width, int *height);
