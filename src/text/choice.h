/* Finds a word in a list that ends with NULL, and suggests the nearest for a word that is not in
 * it. */
#pragma once

#include "text/error.h"

#include <stddef.h>

/* Whether the texts are equal, ignoring the case of ASCII letters in every locale. */
bool choice_same(const char *a, const char *b);

/* Like choice_same(), but compares at most `length` bytes. */
bool choice_same_start(const char *a, const char *b, size_t length);

/* Returns the index of the word, ignoring case, or -1. */
int choice_find(const char *const *choices, const char *word);

/* Reads on or off, and what people write for them, such as yes or false. */
bool choice_switch(const char *word, bool *on);

static inline const char *choice_switch_name(bool on)
{
    return on ? "on" : "off";
}

/* Returns the choice that the word is most likely a misspelling or the start of, or NULL. */
const char *choice_nearest(const char *const *choices, const char *word);

/* Sets the usage error "unknown WHAT `word`; expected `a`, `b` or `c`", with a suggestion. */
bool choice_refuse(Error *error, const char *what, const char *word, const char *const *choices);
