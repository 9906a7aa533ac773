#include "text/buffer.h"

#include "text/number.h"
#include "text/utf8.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDED_DECIMALS = 5, ROUNDED_SCALE = 100000 };

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}

void buffer_clear(Buffer *buffer)
{
    buffer_truncate(buffer, 0);
}

void buffer_truncate(Buffer *buffer, size_t size)
{
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->data)
        buffer->data[size] = '\0';
}

void buffer_drop_front(Buffer *buffer, size_t count)
{
    assert(count <= buffer->size);
    if (!buffer->data)
        return;
    buffer->size -= count;
    memmove(buffer->data, buffer->data + count, buffer->size + 1);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

static bool grow(Buffer *buffer, size_t needed)
{
    /* Growing by half keeps appends linear overall. */
    const size_t capacity = needed + needed / 2 + 256;
    char *data = realloc(buffer->data, capacity);
    buffer->failed = !data;
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

static inline bool reserve(Buffer *buffer, size_t count)
{
    const size_t needed = buffer->size + count + 1;
    return !buffer->failed &&
           ((buffer->data && needed <= buffer->capacity) || grow(buffer, needed));
}

void buffer_add(Buffer *buffer, const char *bytes, size_t count)
{
    if (!reserve(buffer, count))
        return;
    memcpy(buffer->data + buffer->size, bytes, count);
    buffer->size += count;
    buffer->data[buffer->size] = '\0';
}

void buffer_put(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_text(Buffer *list, const char *text)
{
    buffer_add(list, text, strlen(text) + 1);
}

const char *buffer_next_text(const Buffer *list, const char *text)
{
    const size_t offset = text ? (size_t)(text - list->data) + strlen(text) + 1 : 0;
    return offset < list->size ? list->data + offset : NULL;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !reserve(buffer, (size_t)length))
        return;
    va_start(arguments, format);
    vsnprintf(buffer->data + buffer->size, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)length;
}

void buffer_number(Buffer *buffer, double value)
{
    char text[NUMBER_SIZE];
    number_format(value, text);
    buffer_put(buffer, text);
}

void buffer_real(Buffer *buffer, double value)
{
    buffer_put(buffer, " ");
    buffer_number(buffer, value);
}

/* Writes `count` digits, with leading zeros if need be, and returns their end. */
static inline char *write_digits(char *out, unsigned long long number, int count)
{
    for (int i = count - 1; i >= 0; i--, number /= 10)
        out[i] = (char)('0' + number % 10);
    return out + count;
}

/* Appends a space and then `whole` and `fraction`, which is in units of the last decimal. */
static inline void put_decimal(Buffer *buffer, bool negative, unsigned long long whole,
                               unsigned long long fraction)
{
    if (!reserve(buffer, NUMBER_SIZE))
        return;
    char *end = buffer->data + buffer->size;
    *end++ = ' ';
    *end = '-';
    int digits = 1;
    for (unsigned long long rest = whole; rest >= 10; rest /= 10)
        digits++;
    end = write_digits(end + negative, whole, digits);
    if (fraction > 0) {
        *end = '.';
        end = write_digits(end + 1, fraction, ROUNDED_DECIMALS);
        while (end[-1] == '0')
            end--;
    }
    *end = '\0';
    buffer->size = (size_t)(end - buffer->data);
}

void buffer_int(Buffer *buffer, int value)
{
    put_decimal(buffer, value < 0, (unsigned long long)llabs(value), 0);
}

void buffer_rounded(Buffer *buffer, double value)
{
    assert(fabs(value) < 1e13);
    const unsigned long long units = (unsigned long long)(2 * fabs(value) * ROUNDED_SCALE + 1) / 2;
    put_decimal(buffer, value < 0 && units > 0, units / ROUNDED_SCALE, units % ROUNDED_SCALE);
}

void buffer_word(Buffer *buffer, const char *text)
{
    buffer_put(buffer, *text ? " " : " %00");
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        /* Escape any byte that would split the word, start a comment, or not survive an
         * editor. */
        if (byte <= ' ' || byte >= 0x7f || byte == '#' || byte == '%')
            buffer_printf(buffer, "%%%02X", byte);
        else
            buffer_add(buffer, text, 1);
    }
}

void buffer_json(Buffer *buffer, const char *text)
{
    buffer_put(buffer, "\"");
    while (*text) {
        const unsigned code = utf8_next(&text);
        if (code == '"' || code == '\\')
            buffer_printf(buffer, "\\%c", (char)code);
        else if (code >= ' ' && code < 0x7f)
            buffer_add(buffer, text - 1, 1);
        else if (code < 0x10000)
            buffer_printf(buffer, "\\u%04x", code);
        else
            buffer_printf(buffer, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
    }
    buffer_put(buffer, "\"");
}

void buffer_shell(Buffer *buffer, const char *text)
{
    bool plain = *text != '\0';
    for (const char *c = text; *c; c++)
        plain = plain && (isalnum((unsigned char)*c) || strchr("_-./:+,", *c));
    if (plain) {
        buffer_put(buffer, text);
        return;
    }
    buffer_put(buffer, "'");
    for (; *text; text++) {
        if (*text == '\'')
            buffer_put(buffer, "'\\''");
        else
            buffer_add(buffer, text, 1);
    }
    buffer_put(buffer, "'");
}
