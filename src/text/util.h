/* Small helpers that C leaves out: array length, integer min, max and wrap, and plurals. */
#pragma once

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

#define PRINTF_LIKE(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_max(low, int_min(value, high));
}

/* Returns the value modulo `count`, from 0 to count - 1 even for a negative value. */
static inline int int_wrap(int value, int count)
{
    return (value % count + count) % count;
}

static inline const char *plural(long count)
{
    return count == 1 ? "" : "s";
}
