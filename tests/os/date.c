#include "os/date.h"
#include "os/clock.h"
#include "support/test.h"
#include "text/util.h"

TEST(days_follow_each_other_through_leap_days_and_years)
{
    static const int pairs[][2] = {{20280228, 20280229}, {20280229, 20280301}, {20270228, 20270301},
                                   {21000228, 21000301}, {20000228, 20000229}, {20261231, 20270101},
                                   {20380119, 20380120}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        ck_assert_int_eq(date_add(pairs[i][0], 1), pairs[i][1]);
        ck_assert_int_eq(date_add(pairs[i][1], -1), pairs[i][0]);
    }
}

TEST(a_date_reads_back_as_it_was_written)
{
    for (int date = DATE_FIRST; date <= DATE_LAST; date = date_add(date, 997)) {
        char text[DATE_TEXT_SIZE];
        int read = 0;
        date_format(date, text);
        REQUIRE(date_parse(text, &read) && read == date, "%s", text);
    }
}

TEST(the_next_day_begins_at_midnight_utc)
{
    long before, midnight;
    do { /* again if the clock's second changes meanwhile */
        before = (long)clock_date();
        midnight = before + date_seconds_to_next_day();
    } while (before != (long)clock_date());
    ck_assert(midnight % 86400 == 0 && midnight > before && midnight <= before + 86400);
    ck_assert_int_eq(date_day_number(20000301), 11017);
    ck_assert(date_minutes_into(DATE_FIRST) == 1439 && date_minutes_into(DATE_LAST) == 0);
}

TEST(what_is_no_day_is_refused)
{
    static const char *const texts[] = {"",         "2027-02-29",  "2026-13-01", "2026-00-10",
                                        "2026-1-5", "26-12-2026",  "1969-12-31", "2026-12-2x",
                                        "20261226", "2026-12-261", "+026-12-26"};
    int date = 0;
    for (int i = 0; i < COUNT_OF(texts); i++)
        REQUIRE(!date_parse(texts[i], &date), "%s", texts[i]);
}
