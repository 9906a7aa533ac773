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

int utf8_length(const char *text);

/* Returns false for control characters, and for the invisible characters that reorder or break a
 * line. */
bool utf8_printable(uint32_t code);

/* Like snprintf, but also turns every unprintable character into '?'. */
void utf8_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
void utf8_vformat(char *out, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

/* Like utf8_format(), but appends to the text in `out`. */
void utf8_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
