/* Days of the calendar, in UTC, each as the number YYYYMMDD. */
#pragma once

#include <stdbool.h>

enum { DATE_MINUTES_PER_DAY = 24 * 60 };
enum { DATE_FIRST = 19700101, DATE_LAST = 99991231, DATE_TEXT_SIZE = 16 };

int date_today(void);

/* The seconds until 00:00 UTC, from 1 to 86400. */
int date_seconds_to_next_day(void);

/* The whole minutes since that day began: 0 before the day, and its last minute after the day. */
int date_minutes_into(int date);

/* The days from 1 January 1970 to the date. */
int date_day_number(int date);

/* Returns the date that many days later. `days` may be negative. */
int date_add(int date, int days);

/* Whether there is such a day, from DATE_FIRST to DATE_LAST. */
bool date_exists(int date);

/* The text of a date is YYYY-MM-DD. */
bool date_parse(const char *text, int *date);
void date_format(int date, char out[DATE_TEXT_SIZE]);
