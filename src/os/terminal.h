/* The terminal device on standard input and output, and its character set. Every function but the
 * last two is safe to call in a signal handler. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Saves the terminal's settings for terminal_restore(). In a background job this call stops the
 * process until the job is brought to the foreground. */
void terminal_save_settings(void);
void terminal_make_raw(void);
void terminal_restore(void);

/* These never block. They return the number of bytes read or written, or -1 after a hang-up. */
int terminal_read(unsigned char *bytes, int size);
long terminal_write(const char *bytes, size_t count);

/* These return false if the deadline, a time of clock_now(), comes first. */
bool terminal_await_input(double deadline);
bool terminal_await_writable(double deadline);

void terminal_drop_input(void);

/* Gets the window's size in cells, and a cell's height over its width. A value that the terminal
 * does not report is left as it is. */
void terminal_size(int *width, int *height, double *cell_aspect);

/* Gets the size in cells of the terminal on any descriptor. */
void terminal_size_of(int fd, int *width, int *height);

/* Sets LC_CTYPE from the environment. Returns true if curses can then write UTF-8. */
bool terminal_set_locale(void);

/* Returns the cells that curses gives a character in that locale, or -1 if it cannot write it. */
int terminal_character_width(uint32_t code);
