#include "ui/terminal/terminfo.h"

#include <string.h>

/* The compiled format of term(5). A capability is known by its fixed place in that format. */
enum { MAGIC = 0432, ABSENT = 0xffff, FLAG_COUNT = 16, NUMBER_COUNT = 15, STRING_COUNT = 361 };
enum { AUTO_MARGINS = 1, NEWLINE_GLITCH = 4, SAFE_MOVES = 14 };

const char TERMINFO_BUILT_IN_NAME[] = "spaceballs";

static const int NUMBERS[NUMBER_COUNT] = {[0] = 80, [2] = 24, [13] = 256, [14] = 256};

/* What every terminal emulator of this century understands. */
static const char *const STRINGS[STRING_COUNT] = {
    [2] = "\r",                   /* cr */
    [5] = "\033[H\033[2J",        /* clear */
    [6] = "\033[K",               /* el */
    [7] = "\033[J",               /* ed */
    [10] = "\033[%i%p1%d;%p2%dH", /* cup */
    [11] = "\n",                  /* cud1 */
    [13] = "\033[?25l",           /* civis */
    [14] = "\b",                  /* cub1 */
    [16] = "\033[?25h",           /* cnorm */
    [27] = "\033[1m",             /* bold */
    [28] = "\033[?1049h",         /* smcup */
    [34] = "\033[7m",             /* rev */
    [39] = "\033[m",              /* sgr0 */
    [40] = "\033[?1049l",         /* rmcup */
    [112] = "\033[%p1%dC",        /* cuf */
    [297] = "\033[39;49m",        /* op */
    [359] = "\033[38;5;%p1%dm",   /* setaf */
    [360] = "\033[48;5;%p1%dm",   /* setab */
};

static void put_short(Buffer *out, size_t value)
{
    buffer_printf(out, "%02zx%02zx", value & 0xff, value >> 8);
}

static void put_string(Buffer *out, const char *text)
{
    for (size_t i = 0; i <= strlen(text); i++)
        buffer_printf(out, "%02x", (unsigned char)text[i]);
}

void terminfo_built_in(Buffer *out)
{
    size_t table_size = 0;
    for (int i = 0; i < STRING_COUNT; i++)
        table_size += STRINGS[i] ? strlen(STRINGS[i]) + 1 : 0;
    const size_t header[] = {
        MAGIC, sizeof TERMINFO_BUILT_IN_NAME, FLAG_COUNT, NUMBER_COUNT, STRING_COUNT, table_size};
    buffer_put(out, "hex:");
    for (int i = 0; i < COUNT_OF(header); i++)
        put_short(out, header[i]);
    put_string(out, TERMINFO_BUILT_IN_NAME);
    for (int i = 0; i < FLAG_COUNT; i++)
        buffer_put(out, i == AUTO_MARGINS || i == NEWLINE_GLITCH || i == SAFE_MOVES ? "01" : "00");
    if ((sizeof TERMINFO_BUILT_IN_NAME + FLAG_COUNT) % 2)
        buffer_put(out, "00");
    for (int i = 0; i < NUMBER_COUNT; i++)
        put_short(out, NUMBERS[i] ? (size_t)NUMBERS[i] : ABSENT);
    size_t offset = 0;
    for (int i = 0; i < STRING_COUNT; i++) {
        put_short(out, STRINGS[i] ? offset : ABSENT);
        offset += STRINGS[i] ? strlen(STRINGS[i]) + 1 : 0;
    }
    for (int i = 0; i < STRING_COUNT; i++)
        if (STRINGS[i])
            put_string(out, STRINGS[i]);
}
