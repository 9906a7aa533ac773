#include "ui/terminal/color_codes.h"

#include <stdlib.h>
#include <string.h>

/* The parameters of ECMA-48's Select Graphic Rendition. A background's number is ten more than that
 * of the same foreground. */
enum {
    SGR_RESET = 0,
    SGR_BOLD = 1,
    SGR_REVERSE = 7,
    SGR_FIRST_FORE = 30,
    SGR_EXTENDED_FORE = 38, /* followed by 5 and a number, or by 2 and three channels */
    SGR_DEFAULT_FORE = 39,
    SGR_FIRST_BRIGHT_FORE = 90,
    SGR_BACK_OFFSET = 10,
};

/* Returns the length of the parameter at the start of `text`, with those that belong to it. */
static size_t parameter_length(const char *text)
{
    const long number = strtol(text, NULL, 10);
    size_t length = strspn(text, "0123456789:");
    int followers = 0;
    if ((number == SGR_EXTENDED_FORE || number == SGR_EXTENDED_FORE + SGR_BACK_OFFSET) &&
        text[2] == ';')
        followers = text[3] == '5' ? 2 : 4;
    for (; followers > 0 && text[length] == ';'; followers--)
        length += 1 + strspn(text + length + 1, "0123456789");
    return length;
}

static bool is_fore(long number)
{
    return (number >= SGR_FIRST_FORE && number <= SGR_DEFAULT_FORE) ||
           (number >= SGR_FIRST_BRIGHT_FORE && number < SGR_FIRST_BRIGHT_FORE + 8);
}

/* Returns false for a parameter that is not known here. */
static bool apply_parameter(Rendition *rendition, const char *text, size_t length)
{
    const long number = strtol(text, NULL, 10);
    const bool color =
        (is_fore(number) || is_fore(number - SGR_BACK_OFFSET)) && length < COLOR_CODE_SIZE;
    if (number == SGR_RESET)
        *rendition = (Rendition){0};
    rendition->bold = rendition->bold || number == SGR_BOLD;
    rendition->reverse = rendition->reverse || number == SGR_REVERSE;
    if (color) {
        char *code = is_fore(number) ? rendition->fore : rendition->back;
        memset(code, 0, COLOR_CODE_SIZE);
        if (number != SGR_DEFAULT_FORE && number != SGR_DEFAULT_FORE + SGR_BACK_OFFSET)
            memcpy(code, text, length);
    }
    return color || number == SGR_RESET || number == SGR_BOLD || number == SGR_REVERSE;
}

static void put_parameter(Buffer *out, bool *any, const char *parameter)
{
    buffer_put(out, *any ? ";" : "\033[");
    buffer_put(out, parameter);
    *any = true;
}

/* Sends what the next character needs. Only one of a blank's two colours shows. */
static void catch_up(ColorCodes *codes, bool blank, Buffer *out)
{
    Rendition next = codes->wanted;
    Rendition *sent = &codes->sent;
    bool any = false;
    if (!codes->known || (sent->other && !next.other) ||
        (!blank && !next.fore[0] && !next.back[0] && sent->back[0] && !sent->other)) {
        put_parameter(out, &any, "0");
        *sent = (Rendition){0};
        codes->known = true;
    }
    if (blank && !next.other && next.reverse) {
        memcpy(next.back, sent->back, sizeof next.back);
    } else if (blank && !next.other) {
        memcpy(next.fore, sent->fore, sizeof next.fore);
        next.bold = sent->bold;
    }
    if (sent->reverse != next.reverse)
        put_parameter(out, &any, next.reverse ? "7" : "27");
    if (sent->bold != next.bold)
        put_parameter(out, &any, next.bold ? "1" : "22");
    if (strcmp(sent->fore, next.fore) != 0)
        put_parameter(out, &any, next.fore[0] ? next.fore : "39");
    if (strcmp(sent->back, next.back) != 0)
        put_parameter(out, &any, next.back[0] ? next.back : "49");
    if (any)
        buffer_put(out, "m");
    *sent = next;
}

/* `parameters` ends with the letter m. */
static void select_rendition(ColorCodes *codes, const char *parameters, Buffer *out)
{
    for (bool more = true; more;) {
        const size_t length = parameter_length(parameters);
        if (!apply_parameter(&codes->wanted, parameters, length)) {
            catch_up(codes, false, out);
            buffer_printf(out, "\033[%.*sm", (int)length, parameters);
            codes->wanted.other = codes->sent.other = true;
        }
        more = parameters[length] == ';';
        parameters += length + 1;
    }
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

void color_codes_shorten(ColorCodes *codes, const char *text, Buffer *out)
{
    static const char select_ascii[] = "\033(B"; /* this, or Shift In, comes with each reset */
    while (*text) {
        const bool sequence = starts_with(text, "\033[");
        size_t length = sequence ? 2 + strspn(text + 2, "0123456789:;") : 0;
        const char last = text[length];
        length += last != '\0';
        if (sequence && last == 'm') {
            select_rendition(codes, text + 2, out);
        } else if (*text == '\017' || starts_with(text, select_ascii)) {
            length = *text == '\017' ? 1 : strlen(select_ascii);
            buffer_add(out, text, codes->known ? 0 : length);
        } else {
            /* Anything but a move of the cursor may print, erase or scroll. A code must not come
             * between a character and the `b` that repeats it. */
            if (!strchr(sequence ? "ABCDGHbd" : "\a\b\r", last))
                catch_up(codes, !sequence && last == ' ', out);
            buffer_add(out, text, length);
        }
        text += length;
    }
}
