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

int utf8_character_width(uint32_t code)
{
    static const struct {
        uint32_t first, last;
        int width;
    } ranges[] = {
        {0x300, 0x36f, 0},     /* accents */
        {0x20d0, 0x20ff, 0},   /* marks on symbols */
        {0x2e80, 0x3029, 2},   /* radicals and punctuation */
        {0x3030, 0x3096, 2},   /* hiragana */
        {0x3099, 0x309a, 0},   /* the voicing marks of kana */
        {0x309b, 0x3163, 2},   /* katakana, bopomofo and the letters of Hangul */
        {0x3400, 0x4dbf, 2},   /* rare ideographs */
        {0x4e00, 0xa4cf, 2},   /* ideographs, and Yi */
        {0xac00, 0xd7a3, 2},   /* the syllables of Hangul */
        {0xf900, 0xfaff, 2},   /* variants of ideographs */
        {0xfe00, 0xfe0f, 0},   /* variation selectors */
        {0xff01, 0xff60, 2},   /* ASCII at full width */
        {0x20000, 0x3ffff, 2}, /* rarer ideographs */
        {0xe0100, 0xe01ef, 0}, /* their variation selectors */
    };
    for (int i = 0; i < COUNT_OF(ranges) && code >= ranges[i].first; i++)
        if (code <= ranges[i].last)
            return ranges[i].width;
    return 1;
}

int utf8_width(const char *text)
{
    int width = 0;
    while (*text)
        width += utf8_character_width(utf8_next(&text));
    return width;
}

int utf8_fit(const char *text, int columns)
{
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        columns -= utf8_character_width(utf8_next(&next));
        if (columns < 0)
            break;
    }
    return (int)(end - text);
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

void utf8_append_column(char *out, size_t size, const char *text, int columns)
{
    const char *column = out + strlen(out);
    utf8_append(out, size, "%.*s", utf8_fit(text, columns), text);
    utf8_append(out, size, "%*s", columns - utf8_width(column), "");
}
