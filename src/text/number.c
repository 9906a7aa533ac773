#include "text/number.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REAL_TEXT_SIZE = 512 }; /* printf's %f of the largest double fits */

static const char DIGITS[] = "0123456789";

bool number_parse_real(const char *text, double *value)
{
    char copy[REAL_TEXT_SIZE];
    const size_t length = strlen(text);
    if (length == 0 || length >= sizeof copy || strspn(text, "0123456789+-.,eE") != length)
        return false;
    memcpy(copy, text, length + 1);
    char *comma = strchr(copy, ',');
    if (comma) {
        if (strspn(comma + 1, DIGITS) == 0)
            return false; /* "0, 1" is a list, not two numbers with empty fractions */
        *comma = '.';
    }
    char *end;
    const double parsed = strtod(copy, &end);
    if (*end || !isfinite(parsed))
        return false;
    *value = parsed;
    return true;
}

bool number_parse_whole(const char *text, uint64_t *value)
{
    if (!*text || text[strspn(text, DIGITS)])
        return false;
    uint64_t sum = 0;
    for (; *text; text++) {
        const uint64_t digit = (uint64_t)(*text - '0');
        if (sum > (UINT64_MAX - digit) / 10)
            return false;
        sum = sum * 10 + digit;
    }
    *value = sum;
    return true;
}

bool number_parse_int(const char *text, int *value)
{
    uint64_t size;
    if (!number_parse_whole(text + (*text == '-' || *text == '+'), &size) || size > INT_MAX)
        return false;
    *value = *text == '-' ? -(int)size : (int)size;
    return true;
}

void number_format(double value, char out[NUMBER_SIZE])
{
    /* 15 digits keep what people typed as they typed it; 17 are enough for any double. */
    snprintf(out, NUMBER_SIZE, "%.15g", value);
    if (strtod(out, NULL) != value)
        snprintf(out, NUMBER_SIZE, "%.17g", value);
}
