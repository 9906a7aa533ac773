/* Picking a word from a list that ends with NULL, and helping whoever picked wrongly. */
#pragma once

#include "text/error.h"

#include <stddef.h>

/* Equality that ignores the case of ASCII letters, in every locale. */
bool choice_same(const char *a, const char *b);

/* The same for the first `length` bytes. */
bool choice_same_start(const char *a, const char *b, size_t length);

/* The index of the word, in any case, or -1. */
int choice_find(const char *const *choices, const char *word);

/* Reads on or off, and what people write for them, such as yes or false. */
bool choice_switch(const char *word, bool *on);

static inline const char *choice_switch_name(bool on)
{
    return on ? "on" : "off";
}

/* The choice that is a likely typing slip away from the word, or NULL. */
const char *choice_nearest(const char *const *choices, const char *word);

/* Sets the usage error "unknown WHAT `word`; expected `a`, `b` or `c`", with a suggestion. */
bool choice_refuse(Error *error, const char *what, const char *word, const char *const *choices);
