/* Keys, and their names in the settings file and on screen. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A character, with letters in lower case, or one of the constants below. */
typedef uint32_t Key;

enum {
    KEY_NONE = 0,
    KEY_CTRL_C = 3,
    KEY_TAB = '\t',
    KEY_CTRL_L = 12,
    KEY_RETURN = '\r',
    KEY_CTRL_Z = 26,
    KEY_ESCAPE = 27,
    KEY_RUBOUT = 127,        /* Backspace */
    KEY_ARROW_UP = 0x110000, /* past the end of Unicode */
    KEY_ARROW_DOWN,
    KEY_ARROW_RIGHT,
    KEY_ARROW_LEFT,
    KEY_FIRST, /* Home */
    KEY_LAST,  /* End */
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
};

enum { KEY_NAME_SIZE = 12 };

extern const char KEY_NAME_CHOICES[];

Key key_of_character(uint32_t code);

/* KEY_NONE if there is no such key. */
Key key_parse(const char *name);

/* False for a key that has no name, and so cannot be bound. */
bool key_name(Key key, char out[KEY_NAME_SIZE]);

/* "equals" or "colon", for the keys that people also put between a name and its value; or NULL. */
const char *key_spelt_out(Key key);
