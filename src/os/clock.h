/* The system's clocks. No rule of a game may read them. */
#pragma once

#include <stddef.h>

/* Seconds from an arbitrary start; never runs backwards. */
double clock_now(void);

/* Seconds since 1970, by the calendar, which can be set back. */
double clock_date(void);

void clock_sleep(double seconds);

/* Formats a clock_date() in local time, with a strftime() format. */
void clock_format(char *out, size_t size, const char *format, double date);
