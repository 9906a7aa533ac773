#include "text/punctuation.h"

#include "text/utf8.h"

#include <string.h>

static const char QUOTES[] = "\"'“”„‘’";
static const char MARKS[] = "()[]{}<>,;:=|（），、；：\u3000";
static const char NUMERALS[] = "0123456789+-.,eE";

static size_t one_of(const char *characters, const char *text)
{
    const char *rest = text;
    const uint32_t code = *text ? utf8_next(&rest) : 0;
    while (*characters)
        if (utf8_next(&characters) == code)
            return (size_t)(rest - text);
    return 0;
}

size_t punctuation_at(const char *text)
{
    return one_of(QUOTES, text) + one_of(MARKS, text);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Whether the run of numerals here may have decimal commas: one with a point has no use for them.
 */
static bool may_have_decimal_commas(const char *run)
{
    return !memchr(run, '.', strspn(run, NUMERALS));
}

void punctuation_blank(char *line, int words)
{
    char *c = line + strspn(line, " ");
    const char *run_end = c;
    bool decimal = false; /* in the present run of numerals */
    bool listed = false;  /* as in `fuel,1,0`, where no comma is a decimal one */
    bool in_word = false;
    bool closed = false; /* a value has just been, as in `"1",0` */
    if (one_of(MARKS, c) && c[strspn(c, ",; ")])
        return;
    for (int ended = 0; *c && ended < words;) {
        if (c >= run_end) {
            decimal = may_have_decimal_commas(c);
            run_end = c + strspn(c, NUMERALS);
        }
        const bool kept = *c == ',' && is_digit(c[1]) && decimal && ended > 0 && !listed && !closed;
        const size_t mark = kept ? 0 : punctuation_at(c);
        listed = listed || (ended == 0 && *c == ',' && c[1] && strchr(NUMERALS, c[1]));
        closed = one_of(QUOTES, c) || strchr(")]}>", *c);
        memset(c, ' ', mark);
        ended += in_word && *c == ' ';
        in_word = *c != ' ';
        c += mark ? mark : 1;
    }
}
