/* Days of the calendar, in UTC, each as the number YYYYMMDD. */
#pragma once

#include <stdbool.h>

enum { DATE_FIRST = 19700101, DATE_LAST = 99991231, DATE_TEXT_SIZE = 16 };

int date_today(void);

/* `days` may be negative. */
int date_add(int date, int days);

/* Whether there is such a day, from DATE_FIRST to DATE_LAST. */
bool date_exists(int date);

/* Both as YYYY-MM-DD. */
bool date_parse(const char *text, int *date);
void date_format(int date, char out[DATE_TEXT_SIZE]);
