/* Decodes and encodes UTF-8, and makes untrusted text safe to print on a terminal. */
#pragma once

#include "text/util.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_INVALID = 0xfffd, UTF8_MAX_BYTES = 4 };

/* Decodes one character and moves past it. A malformed byte gives UTF8_INVALID. */
uint32_t utf8_next(const char **text);

/* Writes the character and a terminator. */
void utf8_encode(uint32_t code, char out[UTF8_MAX_BYTES + 1]);

/* Counts characters. Text is laid out by utf8_width(). */
int utf8_length(const char *text);

/* Returns the columns that a character takes: two for Chinese, Japanese and Korean, none for an
 * accent that combines with the letter before it, and one for everything else. This is the same in
 * every locale, so a room and its players agree on it. */
int utf8_character_width(uint32_t code);

int utf8_width(const char *text);

/* Returns the size in bytes of the longest start of the text that fits the columns, for "%.*s". */
int utf8_fit(const char *text, int columns);

/* Returns false for control characters, and for the invisible characters that reorder or break a
 * line. */
bool utf8_printable(uint32_t code);

/* Like snprintf, but also turns every unprintable character into '?'. */
void utf8_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
void utf8_vformat(char *out, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

/* Like utf8_format(), but appends to the text in `out`. */
void utf8_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

/* Appends the text, cut or padded to that many columns. printf's own widths count bytes. */
void utf8_append_column(char *out, size_t size, const char *text, int columns);
