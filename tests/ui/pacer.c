#include "ui/terminal/pacer.h"
#include "engine/rng.h"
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
    pacer_ask(&pacer, -round_trip, 0);
    pacer_count_reply(&pacer, 0);
    for (int frame = 0, heard = 0; frame < FRAMES; frame++) {
        const double now = (double)frame / FPS;
        while (heard < outcome.frames && replies[heard] <= now)
            pacer_count_reply(&pacer, replies[heard++]);
        if (pacer_allows(&pacer, now, FPS) && *pacer_ask(&pacer, now, 0)) {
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
        ck_assert((*pacer_ask(&pacer, i, 0) != 0) == (i < MAX_UNANSWERED_QUERIES));
    }
    ck_assert(isinf(pacer_stall_time(&pacer)));
}

TEST(a_missing_reply_stalls_the_link_until_it_is_written_off)
{
    Pacer pacer = {0};
    pacer_count_reply(&pacer, 0); /* nobody asked */
    pacer_ask(&pacer, 0, 0);
    pacer_count_reply(&pacer, 0.25);
    pacer_ask(&pacer, 10, 0);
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

/* Returns how many queries SECONDS of play need, once a fast link has had time to prove itself. */
static int queries_in_play(int bytes_a_second, bool typing, double late_by)
{
    Pacer pacer = {0};
    int queries = 0;
    for (int frame = -5 * FPS; frame < FRAMES; frame++) {
        const double now = 10 + (double)frame / FPS;
        if (typing && frame % (FPS / 2) == 0)
            pacer_count_key(&pacer, now);
        if (!pacer_count_frame(&pacer, now, bytes_a_second / FPS, 1000000))
            continue;
        pacer_ask(&pacer, now, bytes_a_second / FPS);
        pacer_count_reply(&pacer, now + (frame > -FPS ? late_by : 0));
        queries += frame >= 0;
    }
    return queries;
}

TEST(a_clear_link_is_asked_seldom_unless_much_is_at_stake)
{
    ck_assert_int_eq(queries_in_play(2500, false, 0), SECONDS / 4);
    ck_assert_int_gt(queries_in_play(8000, false, 0), 3 * SECONDS);
    ck_assert_int_lt(queries_in_play(8000, false, 0), 5 * SECONDS);
    ck_assert_int_gt(queries_in_play(2500, true, 0), 7 * SECONDS);
    ck_assert_int_le(queries_in_play(2500, true, 0), 10 * SECONDS);
    ck_assert_int_eq(queries_in_play(2500, true, 0.1), FRAMES);
}

TEST(the_round_trip_is_steady_through_jitter_and_follows_a_change)
{
    Pacer pacer = {0};
    Rng rng = {1};
    for (int query = 0; query < 400; query++) {
        const double usual = query < 200 ? 0.2 : 0.1;
        const double hiccup = query % 25 == 24 ? 0.5 : 0;
        pacer_ask(&pacer, query / 10.0 - usual - hiccup - rng_between(&rng, -0.03, 0.03), 0);
        pacer_count_reply(&pacer, query / 10.0);
        if (query % 200 >= 30)
            ck_assert_double_eq_tol(pacer.round_trip, usual, 0.02);
    }
}

/* Asks at `now`, and returns whether the query was one that tmux relays. */
static bool ask_tmux(Pacer *pacer, double now, double round_trip, bool color_comes)
{
    const bool relayed = strstr(pacer_ask(pacer, now, 0), "]4;") != NULL;
    pacer->color_replied = color_comes;
    pacer_count_reply(pacer, now + round_trip);
    return relayed;
}

TEST(tmux_is_asked_for_a_colour_only_while_it_relays_the_terminals_reply)
{
    Pacer old = {.relay = RELAY_ON_TRIAL};
    ck_assert(ask_tmux(&old, 10, 0.001, false) && !ask_tmux(&old, 11, 0.001, false));
    Pacer ignored = {.relay = RELAY_ON_TRIAL};
    ck_assert(ask_tmux(&ignored, 10, 3, false) && ignored.round_trip == 0);
    ck_assert(!ask_tmux(&ignored, 14, 0.001, false));

    Pacer pacer = {.relay = RELAY_ON_TRIAL};
    ck_assert(ask_tmux(&pacer, 10, 0.25, true));
    ck_assert(ask_tmux(&pacer, 11, 3, false));     /* the link stalls */
    ck_assert(ask_tmux(&pacer, 15, 0.001, false)); /* tmux is detached */
    ck_assert(ask_tmux(&pacer, 16, 0.25, true));
    ck_assert_double_eq(pacer.min_round_trip, 0.25);
    pacer_count_key(&pacer, 19);
    ck_assert(ask_tmux(&pacer, 17, 3, false)); /* another terminal ignores the query */
    ck_assert(!ask_tmux(&pacer, 21, 0.001, false));
}
