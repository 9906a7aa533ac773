/* Writes JSON into a buffer, in plain ASCII and without spaces.
 *
 * Each function that takes a `key` adds one value: a member of the open object or, if `key` is
 * NULL, an element of the open array or a whole document. The buffer must hold nothing but JSON,
 * since its last byte tells whether a comma is needed. */
#pragma once

#include "text/buffer.h"

#include <stdint.h>

/* The largest integer that no other integer rounds to as a double: 2^53 - 1. */
#define JSON_MAX_SAFE_INTEGER ((INT64_C(1) << 53) - 1)

void json_begin_object(Buffer *out, const char *key);
void json_end_object(Buffer *out);
void json_begin_array(Buffer *out, const char *key);
void json_end_array(Buffer *out);

/* Ends a document with a newline. Another document may follow. */
void json_end_document(Buffer *out);

void json_null(Buffer *out, const char *key);
void json_bool(Buffer *out, const char *key, bool value);

/* A byte that is not valid UTF-8 becomes U+FFFD. */
void json_string(Buffer *out, const char *key, const char *text);

/* Like json_string(), but printable characters stay UTF-8, in half the bytes, and a line's end or a
 * backspace gets its short escape. It is the one exception to plain ASCII. */
void json_utf8_string(Buffer *out, const char *key, const char *text);

/* An integer beyond JSON_MAX_SAFE_INTEGER is written as a string of digits. Readers such as jq and
 * JavaScript would round the number, and a rounded seed names another game. */
void json_int(Buffer *out, const char *key, int64_t value);
void json_uint(Buffer *out, const char *key, uint64_t value);

/* JSON has no infinity or NaN, so these three write null for them. json_double() writes enough
 * digits to read back exactly. */
void json_double(Buffer *out, const char *key, double value);
void json_fixed(Buffer *out, const char *key, double value, int decimals);
void json_rounded(Buffer *out, const char *key, double value, int significant_digits);

/* Writes an array of the values that were written, without keys, into the buffer `elements`. */
void json_array_from(Buffer *out, const char *key, const Buffer *elements);
