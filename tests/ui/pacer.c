#include "ui/terminal/pacer.h"
#include "support/test.h"

#include <math.h>

enum { FPS = 30, SECONDS = 20, FRAMES = FPS * SECONDS };

typedef struct {
    int frames;
    double delay; /* of the last frame, in seconds */
} Outcome;

/* A link with that round trip, which takes `frame_seconds` to carry each frame. */
static Outcome play_over(double round_trip, double frame_seconds)
{
    Pacer pacer = {0};
    Outcome outcome = {0};
    double replies[FRAMES];
    double free_at = 0;
    pacer_count_query(&pacer, -round_trip, 0);
    pacer_count_reply(&pacer, 0);
    for (int frame = 0, heard = 0; frame < FRAMES; frame++) {
        const double now = (double)frame / FPS;
        while (heard < outcome.frames && replies[heard] <= now)
            pacer_count_reply(&pacer, replies[heard++]);
        if (pacer_allows(&pacer, now, FPS) && pacer_count_query(&pacer, now, 0)) {
            free_at = fmax(free_at, now) + frame_seconds;
            replies[outcome.frames++] = free_at + round_trip;
            outcome.delay = free_at - now;
        }
    }
    return outcome;
}

TEST(a_distant_but_wide_link_gets_every_frame)
{
    ck_assert_int_eq(play_over(0.3, 0.001).frames, FRAMES);
}

TEST(a_narrow_link_skips_frames_and_builds_no_backlog)
{
    const double frame_seconds = 0.2;
    const Outcome outcome = play_over(0.05, frame_seconds);
    ck_assert_double_le(outcome.delay, 2 * frame_seconds);
    ck_assert_double_ge(outcome.frames, SECONDS / frame_seconds / 2);
}

TEST(a_terminal_that_never_replies_is_not_paced_or_asked_for_ever)
{
    Pacer pacer = {0};
    for (int i = 0; i < 2 * MAX_UNANSWERED_QUERIES; i++) {
        ck_assert(pacer_allows(&pacer, i, FPS));
        ck_assert(pacer_count_query(&pacer, i, 0) == (i < MAX_UNANSWERED_QUERIES));
    }
    ck_assert(isinf(pacer_stall_time(&pacer)));
}

TEST(a_missing_reply_stalls_the_link_until_it_is_written_off)
{
    Pacer pacer = {0};
    pacer_count_reply(&pacer, 0); /* nobody asked */
    pacer_count_query(&pacer, 0, 0);
    pacer_count_reply(&pacer, 0.25);
    pacer_count_query(&pacer, 10, 0);
    ck_assert_double_eq(pacer_stall_time(&pacer), 11.25);
    ck_assert(!pacer_allows(&pacer, 11, FPS));
    pacer_reset(&pacer);
    ck_assert(pacer_allows(&pacer, 11, FPS));
}

TEST(under_a_cap_tiny_frames_leave_room_for_their_packets)
{
    enum { RATE = 2000, FRAME = 20, PACKET = 36, SECONDS = 10 };
    Pacer pacer = {0};
    int frames = 0;
    for (int step = 0; step < 120 * SECONDS; step++) {
        if (step / 120.0 < pacer.rate_limited_until)
            continue;
        pacer_limit_rate(&pacer, step / 120.0, FRAME, RATE);
        frames++;
    }
    ck_assert_int_le(frames * (FRAME + PACKET), RATE * SECONDS);
    ck_assert_int_ge(frames, 20 * SECONDS);
}
