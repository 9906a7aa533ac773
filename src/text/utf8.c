#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

uint32_t utf8_next(const char **text)
{
    /* The smallest code for each length. An overlong form is refused, since it could get a
     * control character past a check. */
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return UTF8_INVALID;
    const int more = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x3fU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return UTF8_INVALID;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    if (code < smallest[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        return UTF8_INVALID;
    *text += more;
    return code;
}

void utf8_encode(uint32_t code, char out[UTF8_MAX_BYTES + 1])
{
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = more; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(leads[more] | code);
    out[more + 1] = '\0';
}

int utf8_length(const char *text)
{
    int length = 0;
    for (; *text; length++)
        utf8_next(&text);
    return length;
}

bool utf8_printable(uint32_t code)
{
    return code >= 0x20 && !(code >= 0x7f && code < 0xa0) && !(code >= 0x200b && code <= 0x200f) &&
           !(code >= 0x2028 && code <= 0x202e) && !(code >= 0x2066 && code <= 0x2069) &&
           code != 0xfeff && code != UTF8_INVALID;
}

static void replace_unprintable(char *text)
{
    for (const char *rest = text; *rest;) {
        const char *start = rest;
        if (utf8_printable(utf8_next(&rest))) {
            while (start < rest)
                *text++ = *start++;
        } else {
            *text++ = '?';
        }
    }
    *text = '\0';
}

void utf8_vformat(char *out, size_t size, const char *format, va_list arguments)
{
    if (vsnprintf(out, size, format, arguments) < 0)
        out[0] = '\0';
    replace_unprintable(out);
}

void utf8_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(out, size, format, arguments);
    va_end(arguments);
}

void utf8_append(char *out, size_t size, const char *format, ...)
{
    const size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(out + used, size - used, format, arguments);
    va_end(arguments);
}
