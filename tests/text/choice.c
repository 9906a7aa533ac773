#include "text/choice.h"
#include "support/test.h"

static const char *const PILOTS[] = {"idle", "rookie", "classic", NULL};

TEST(a_choice_is_found_whole_in_any_case)
{
    ck_assert_int_eq(choice_find(PILOTS, "RooKie"), 1);
    ck_assert_int_eq(choice_find(PILOTS, "rook"), -1);
    ck_assert_int_eq(choice_find(PILOTS, "rookies"), -1);
}

TEST(only_a_near_miss_gets_a_suggestion)
{
    Error error;
    ck_assert(!choice_refuse(&error, "pilot", "clasic", PILOTS));
    ck_assert(error.usage);
    ck_assert_str_eq(error.message, "unknown pilot `clasic` (did you mean `classic`?); "
                                    "expected `idle`, `rookie` or `classic`");
    ck_assert_ptr_null(choice_nearest(PILOTS, "banana"));
}
