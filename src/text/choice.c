#include "text/choice.h"

#include "text/utf8.h"

#include <string.h>

enum { MAX_WORD_LENGTH = 32, MAX_LISTED = 24 };

static int ascii_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool choice_same_start(const char *a, const char *b, size_t length)
{
    size_t same = 0;
    while (same < length && a[same] && ascii_lower(a[same]) == ascii_lower(b[same]))
        same++;
    return same == length || ascii_lower(a[same]) == ascii_lower(b[same]);
}

bool choice_same(const char *a, const char *b)
{
    return choice_same_start(a, b, SIZE_MAX);
}

int choice_find(const char *const *choices, const char *word)
{
    for (int i = 0; choices[i]; i++)
        if (choice_same(choices[i], word))
            return i;
    return -1;
}

bool choice_switch(const char *word, bool *on)
{
    static const char *const pairs[] = {"off",      "on",      "no",      "yes",    "false",
                                        "true",     "0",       "1",       "n",      "y",
                                        "disabled", "enabled", "disable", "enable", NULL};
    const int found = choice_find(pairs, word);
    if (found >= 0)
        *on = found % 2 == 1;
    return found >= 0;
}

/* Returns the edit distance, in which swapping two neighbours is one edit (optimal string
 * alignment). */
static int edit_distance(const char *a, const char *b)
{
    const int rows = (int)strnlen(a, MAX_WORD_LENGTH);
    const int columns = (int)strnlen(b, MAX_WORD_LENGTH);
    int cost[MAX_WORD_LENGTH + 1][MAX_WORD_LENGTH + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] =
                int_min(int_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                        cost[i - 1][j - 1] + (ascii_lower(a[i - 1]) != ascii_lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = int_min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *choice_nearest(const char *const *choices, const char *word)
{
    const size_t length = strlen(word);
    const char *nearest = NULL;
    /* This starts at one more than the edits that are allowed. A longer word is allowed more,
     * since it stays recognisable. */
    int best_distance = length < 4 ? 2 : 3 + (length > 8);
    for (; *choices; choices++) {
        const bool is_prefix = length >= 3 && choice_same_start(*choices, word, length);
        /* `rec` should suggest `record`, not `red`. */
        const int distance = is_prefix ? 0 : edit_distance(*choices, word);
        if (distance < best_distance) {
            best_distance = distance;
            nearest = *choices;
        }
    }
    return nearest;
}

bool choice_refuse(Error *error, const char *what, const char *word, const char *const *choices)
{
    error_usage(error, "unknown %s `%.60s`", what, word);
    const char *nearest = choice_nearest(choices, word);
    if (nearest)
        utf8_append(error->message, ERROR_SIZE, " (did you mean `%s`?)", nearest);
    for (int i = 0; choices[i]; i++) {
        const char *separator = choices[i + 1] ? ", " : " or ";
        if (i == MAX_LISTED) {
            utf8_append(error->message, ERROR_SIZE, ", ...");
            break;
        }
        utf8_append(error->message, ERROR_SIZE, "%s`%s`", i ? separator : "; expected ",
                    choices[i]);
    }
    return false;
}
