/* Text that grows as it is written. Files, JSON and protocols are all written into one. */
#pragma once

#include "text/util.h"

#include <stdbool.h>
#include <stddef.h>

/* Starts as {0}. When memory runs out it stops growing and says so in `failed`, so that a writer
 * checks once, at the end. */
typedef struct {
    char *data; /* ends with a zero byte; NULL until something is added */
    size_t size, capacity;
    bool failed;
} Buffer;

void buffer_free(Buffer *buffer);
void buffer_clear(Buffer *buffer);
void buffer_truncate(Buffer *buffer, size_t size); /* to a size that it has had */
void buffer_drop_front(Buffer *buffer, size_t count);

/* Returns the text, which is "" and not NULL for an empty buffer. */
const char *buffer_text(const Buffer *buffer);

void buffer_add(Buffer *buffer, const char *bytes, size_t count);
void buffer_put(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* A buffer can be a list of texts, each with its zero byte. buffer_next_text() returns the text
 * after `text`, the first if that is NULL, or NULL after the last. Adding a text may move them all.
 */
void buffer_add_text(Buffer *list, const char *text);
const char *buffer_next_text(const Buffer *list, const char *text);

/* Both append the number in a form that reads back exactly. buffer_real() puts a space before
 * it. */
void buffer_number(Buffer *buffer, double value);
void buffer_real(Buffer *buffer, double value);

/* Both append a space and then the number, many times faster than printf. buffer_rounded() keeps
 * five decimals at most, and its number must be smaller than 1e13. */
void buffer_int(Buffer *buffer, int value);
void buffer_rounded(Buffer *buffer, double value);

/* Appends a space and then the text, escaped as one word that reader_text() reads back. */
void buffer_word(Buffer *buffer, const char *text);

/* Appends the text in quotes, escaped to plain ASCII as JSON escapes it. text/json.h writes whole
 * documents. */
void buffer_json(Buffer *buffer, const char *text);

/* Appends the text as one argument for a POSIX shell, quoted if it needs to be. */
void buffer_shell(Buffer *buffer, const char *text);
