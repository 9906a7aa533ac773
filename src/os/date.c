#include "os/date.h"

#include "os/clock.h"
#include "text/number.h"
#include "text/util.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { SECONDS_PER_DAY = 60 * DATE_MINUTES_PER_DAY };

static int number_of(const struct tm *day)
{
    return (day->tm_year + 1900) * 10000 + (day->tm_mon + 1) * 100 + day->tm_mday;
}

int date_today(void)
{
    const time_t now = (time_t)clock_date();
    struct tm day;
    return gmtime_r(&now, &day) ? int_clamp(number_of(&day), DATE_FIRST, DATE_LAST) : DATE_FIRST;
}

int date_seconds_to_next_day(void)
{
    return SECONDS_PER_DAY -
           int_wrap((int)((time_t)clock_date() % SECONDS_PER_DAY), SECONDS_PER_DAY);
}

int date_minutes_into(int date)
{
    const double minutes = clock_date() / 60 - (double)date_day_number(date) * DATE_MINUTES_PER_DAY;
    return (int)fmax(0, fmin(minutes, DATE_MINUTES_PER_DAY - 1));
}

static struct tm start_of(int date)
{
    return (struct tm){
        .tm_year = date / 10000 - 1900, .tm_mon = date / 100 % 100 - 1, .tm_mday = date % 100};
}

int date_day_number(int date)
{
    struct tm day = start_of(date);
    return (int)(timegm(&day) / SECONDS_PER_DAY);
}

int date_add(int date, int days)
{
    struct tm day = start_of(date);
    day.tm_mday += days;
    timegm(&day); /* carries what is out of range into the month and the year */
    return number_of(&day);
}

bool date_exists(int date)
{
    return date >= DATE_FIRST && date <= DATE_LAST && date_add(date, 0) == date;
}

bool date_parse(const char *text, int *date)
{
    char digits[DATE_TEXT_SIZE];
    if (strlen(text) != strlen("YYYY-MM-DD") || text[4] != '-' || text[7] != '-')
        return false;
    snprintf(digits, sizeof digits, "%.4s%.2s%.2s", text, text + 5, text + 8);
    return number_parse_int(digits, date) && date_exists(*date);
}

void date_format(int date, char out[DATE_TEXT_SIZE])
{
    snprintf(out, DATE_TEXT_SIZE, "%04d-%02d-%02d", date / 10000, date / 100 % 100, date % 100);
}
