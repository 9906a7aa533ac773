#include "text/number.h"
#include "engine/rng.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

TEST(typed_forms_of_a_half_are_read)
{
    const char *const forms[] = {"0.5", ".5", "+.5", "5e-1", "5E-1", "0,5", "00.500", NULL};
    for (const char *const *form = forms; *form; form++) {
        double value = 0;
        ck_assert_msg(number_parse_real(*form, &value) && value == 0.5, "%s", *form);
    }
}

TEST(ambiguous_and_endless_numbers_are_refused)
{
    const char *const forms[] = {"",   "nan",   "inf",     "1e999", "0x10", "1,", ".", "-",
                                 "1e", "1,2,3", "1,000.5", "1.2.3", " 1",   "1f", NULL};
    for (const char *const *form = forms; *form; form++)
        ck_assert_msg(!number_parse_real(*form, &(double){0}), "took `%s`", *form);
}

TEST(every_finite_double_reads_back_exactly)
{
    Rng rng = {7};
    for (int i = 0; i < 20000; i++) {
        const union {
            uint64_t bits;
            double real;
        } drawn = {rng_next(&rng)};
        char text[NUMBER_SIZE];
        double value = 0;
        number_format(drawn.real, text);
        const bool read = number_parse_real(text, &value);
        REQUIRE(isfinite(drawn.real) ? read && value == drawn.real : !read, "%s", text);
    }
}

TEST(whole_numbers_stop_short_of_overflow)
{
    uint64_t whole = 0;
    int small = 0;
    ck_assert(number_parse_whole("18446744073709551615", &whole) && whole == UINT64_MAX);
    ck_assert(!number_parse_whole("18446744073709551616", &whole));
    ck_assert(!number_parse_whole("-1", &whole));
    ck_assert(number_parse_int("-2147483647", &small) && small == -2147483647);
    ck_assert(!number_parse_int("2147483648", &small));
    ck_assert(!number_parse_int("--1", &small));
}

TEST(a_short_decimal_is_read_as_strtod_reads_it)
{
    Rng rng = {3};
    for (int i = 0; i < 20000; i++) {
        char text[2 * NUMBER_SIZE];
        double value = 0;
        snprintf(text, sizeof text, "%.*f", i % 19, rng_between(&rng, -1, 1) * pow(10, i % 7));
        const double expected = strtod(text, NULL);
        REQUIRE(number_parse_real(text, &value) && value == expected &&
                    !signbit(value) == !signbit(expected),
                "%s", text);
    }
}
