#include "store/key.h"

#include "text/choice.h"
#include "text/utf8.h"

static const struct {
    Key key;
    const char *name;
} NAMED[] = {
    {KEY_ARROW_UP, "up"},
    {KEY_ARROW_DOWN, "down"},
    {KEY_ARROW_LEFT, "left"},
    {KEY_ARROW_RIGHT, "right"},
    {' ', "space"},
    {KEY_TAB, "tab"},
    {KEY_RETURN, "enter"},
    {KEY_ESCAPE, "esc"},
    {KEY_RUBOUT, "backspace"},
    {KEY_FIRST, "home"},
    {KEY_LAST, "end"},
    {KEY_PAGE_UP, "pgup"},
    {KEY_PAGE_DOWN, "pgdn"},
    {'#', "hash"},
};

/* These show as themselves, but in the file they could be taken for punctuation. */
static const struct {
    Key key;
    const char *name;
} SPELT_OUT[] = {{'=', "equals"}, {':', "colon"}};

const char KEY_NAME_CHOICES[] = "one character, up, down, left, right, space, tab, enter, esc, "
                                "backspace, home, end, pgup, pgdn, hash, equals or colon";

Key key_of_character(uint32_t code)
{
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

Key key_parse(const char *name)
{
    for (int i = 0; i < COUNT_OF(NAMED); i++)
        if (choice_same(NAMED[i].name, name))
            return NAMED[i].key;
    for (int i = 0; i < COUNT_OF(SPELT_OUT); i++)
        if (choice_same(SPELT_OUT[i].name, name))
            return SPELT_OUT[i].key;
    const uint32_t code = utf8_next(&name);
    return utf8_printable(code) && !*name ? key_of_character(code) : KEY_NONE;
}

bool key_name(Key key, char out[KEY_NAME_SIZE])
{
    const Key no_break_space = 0xa0; /* the reader takes it for a separator */
    for (int i = 0; i < COUNT_OF(NAMED); i++) {
        if (NAMED[i].key == key) {
            utf8_format(out, KEY_NAME_SIZE, "%s", NAMED[i].name);
            return true;
        }
    }
    const bool named = utf8_printable(key) && key < KEY_ARROW_UP && key != no_break_space;
    utf8_encode(named ? key : '-', out);
    return named;
}

const char *key_spelt_out(Key key)
{
    for (int i = 0; i < COUNT_OF(SPELT_OUT); i++)
        if (SPELT_OUT[i].key == key)
            return SPELT_OUT[i].name;
    return NULL;
}
