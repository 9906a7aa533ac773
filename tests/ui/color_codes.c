#include "ui/terminal/color_codes.h"
#include "engine/rng.h"
#include "support/test.h"

#include <stdlib.h>

/* A terminal's state, with each colour as a number and 0 for the default. */
typedef struct {
    long fore, back;
    bool bold, reverse, underline;
} Terminal;

/* `text` is at the bracket. Returns what follows the sequence. */
static const char *apply(Terminal *terminal, const char *text)
{
    char *end = NULL;
    for (; *text != 'm'; text = end) {
        const long code = strtol(text + 1, &end, 10);
        long color = code % 10 == 9 ? 0 : code;
        int followers = 0;
        if (code == 38 || code == 48)
            followers = strtol(end + 1, &end, 10) == 2 ? 3 : 1;
        while (followers-- > 0)
            color = color * 256 + strtol(end + 1, &end, 10);
        if (code == 0)
            *terminal = (Terminal){0};
        terminal->bold = code == 1 || (terminal->bold && code != 22);
        terminal->reverse = code == 7 || (terminal->reverse && code != 27);
        terminal->underline = code == 4 || terminal->underline;
        terminal->fore = code / 10 == 3 || code / 10 == 9 ? color : terminal->fore;
        terminal->back = code / 10 == 4 || code / 10 == 10 ? color : terminal->back;
    }
    return text + 1;
}

/* Lists all but the colour codes, each character with what can be seen of its colours. */
static void describe(Terminal *terminal, const char *text, Buffer *out)
{
    while (*text) {
        const bool sequence = strncmp(text, "\033[", 2) == 0;
        const int length = sequence ? 3 + (int)strspn(text + 2, "0123456789;") : 1;
        const char last = text[length - 1];
        if (sequence && last == 'm') {
            text = apply(terminal, text + 1);
            continue;
        }
        if (last == ' ' && !terminal->underline)
            buffer_printf(out, "[%ld %d]", terminal->reverse ? terminal->fore : terminal->back,
                          terminal->reverse);
        else if (!(sequence && last == 'H'))
            buffer_printf(out, "[%ld %ld %d%d%d]", terminal->fore, terminal->back, terminal->bold,
                          terminal->reverse, terminal->underline);
        buffer_add(out, text, (size_t)length);
        text += length;
    }
}

TEST(shortened_output_draws_the_same_whatever_the_terminal_began_with)
{
    static const char *const pieces[] = {"\033[m",
                                         "\033[0;1m",
                                         "\033[0;7m",
                                         "\033[39;49m",
                                         "\033[31m",
                                         "\033[92m",
                                         "\033[44m",
                                         "\033[103m",
                                         "\033[4m",
                                         "\033[38;5;7m",
                                         "\033[38;5;203m",
                                         "\033[48;5;233m",
                                         "\033[48;2;0;1;7m",
                                         "\033[3;4H",
                                         "\033[K",
                                         "\033[1m",
                                         "\033[38;2;1;0;4m",
                                         " ",
                                         " ",
                                         "m",
                                         "◆",
                                         "\n"};
    Rng rng = {1};
    for (int round = 0; round < 200; round++) {
        Terminal plain = {0};
        Terminal shortened = {31, 44, true, true, true};
        ColorCodes codes = {0};
        Buffer expected = {0};
        Buffer seen = {0};
        for (int frame = 0; frame < 5; frame++) {
            Buffer text = {0};
            Buffer sent = {0};
            for (int i = 0; i < 20; i++)
                buffer_put(&text, pieces[rng_below(&rng, COUNT_OF(pieces))]);
            color_codes_shorten(&codes, buffer_text(&text), &sent);
            describe(&plain, buffer_text(&text), &expected);
            describe(&shortened, buffer_text(&sent), &seen);
            buffer_free(&text);
            buffer_free(&sent);
        }
        REQUIRE(strcmp(buffer_text(&expected), buffer_text(&seen)) == 0, "round %d", round);
        buffer_free(&expected);
        buffer_free(&seen);
    }
}

TEST(only_what_changes_is_sent_and_nothing_parts_a_blank_from_its_repeat)
{
    ColorCodes codes = {.known = true};
    Buffer out = {0};
    color_codes_shorten(&codes, "\033[38;5;1m\033[48;5;2ma\033(B\033[m", &out);
    color_codes_shorten(&codes, "\033[38;5;3m\033[48;5;2m \033[9bb\033[39;49m", &out);
    ck_assert_str_eq(buffer_text(&out), "\033[38;5;1;48;5;2ma \033[9b\033[38;5;3mb");
    buffer_free(&out);
}
