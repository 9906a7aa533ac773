#include "text/number.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REAL_TEXT_SIZE = 512 }; /* printf's %f of the largest double fits */

static const char DIGITS[] = "0123456789";

/* Reads a number such as -0.25, of up to 15 digits, ten times faster than strtod() and with the
 * same result: the digits and their power of ten are both exact as doubles, so only the division
 * rounds.
 */
static bool parse_short_decimal(const char *text, double *value)
{
    const bool negative = *text == '-';
    int64_t whole = 0;
    int64_t power = 0; /* 0 until the point */
    int digits = 0;
    for (text += negative; *text; text++) {
        if (*text == '.' && power == 0) {
            power = 1;
        } else if (*text >= '0' && *text <= '9' && digits++ < DBL_DIG) {
            whole = 10 * whole + (*text - '0');
            power *= 10;
        } else {
            return false;
        }
    }
    if (digits == 0)
        return false;
    const double size = power ? (double)whole / (double)power : (double)whole;
    *value = negative ? -size : size;
    return true;
}

bool number_parse_real(const char *text, double *value)
{
    if (parse_short_decimal(text, value))
        return true;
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
