#include "text/choice.h"

#include "text/utf8.h"

#include <string.h>

enum { LONGEST_WORD = 32, MAX_LISTED = 24 };

static int fold(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool choice_same_start(const char *a, const char *b, size_t length)
{
    size_t same = 0;
    while (same < length && a[same] && fold(a[same]) == fold(b[same]))
        same++;
    return same == length || fold(a[same]) == fold(b[same]);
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

/* Edit distance in which swapping two neighbours counts once (optimal string alignment). */
static int edit_distance(const char *a, const char *b)
{
    const int rows = (int)strnlen(a, LONGEST_WORD);
    const int columns = (int)strnlen(b, LONGEST_WORD);
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = int_min(int_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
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
    /* One more than the slips that are forgiven; a longer word can take more and stay
     * recognisable. */
    int least = length < 4 ? 2 : 3 + (length > 8);
    for (; *choices; choices++) {
        const bool begun = length >= 3 && choice_same_start(*choices, word, length);
        const int distance = begun ? 0 : edit_distance(*choices, word); /* `rec` is not `red` */
        if (distance < least) {
            least = distance;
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
        const char *joint = choices[i + 1] ? ", " : " or ";
        if (i == MAX_LISTED) {
            utf8_append(error->message, ERROR_SIZE, ", ...");
            break;
        }
        utf8_append(error->message, ERROR_SIZE, "%s`%s`", i ? joint : "; expected ", choices[i]);
    }
    return false;
}
