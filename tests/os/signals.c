#include "os/signals.h"
#include "os/poll_set.h"
#include "support/test.h"

#include <signal.h>

TEST(a_signal_that_came_before_the_sleep_still_wakes_it_and_is_taken_once)
{
    signals_catch_terminal();
    raise(SIGWINCH);
    PollSet polls = poll_set_new();
    poll_set_wait(&polls);
    ck_assert(signals_take(SIGNAL_RESIZE));
    ck_assert(!signals_take(SIGNAL_RESIZE));
}

TEST(an_ignored_hangup_stays_ignored)
{
    signal(SIGHUP, SIG_IGN);
    signals_catch_endings();
    raise(SIGHUP);
    ck_assert_int_eq(signals_ending(), 0);
    raise(SIGTERM);
    ck_assert_int_eq(signals_ending(), SIGTERM);
}
