/* A link that is slow or stuck, and a game that has nothing to send. */
#include "os/clock.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <math.h>

#define DEMO "asteroids --demo --seed 1"

static Pty pty;

/* Fails if the game never stops sending. */
static void wait_for_silence(void)
{
    const double silence_seconds = 0.6;
    const double start = clock_now();
    size_t seen = pty.output.size;
    for (double since = start; clock_now() - since < silence_seconds; pty_pump(&pty)) {
        REQUIRE(program_keep_waiting(start), "it keeps sending");
        if (pty.output.size != seen)
            since = clock_now();
        seen = pty.output.size;
    }
}

static void start_and_stall(const char *arguments)
{
    pty_start(&pty, (PtyOptions){arguments});
    pty_wait_frames(&pty, 5);
    pty.options.lag = INFINITY;
}

static void recover(void)
{
    pty.options.lag = 0;
    for (int i = 0; i < PTY_REPLIES; i++)
        pty.replies[i].due = 0;
}

static void finish(void)
{
    pty_quit(&pty);
    pty_close(&pty);
}

TEST(unanswered_frames_stop_the_drawing_until_the_replies_come)
{
    const int most_owed = 16; /* the window grows with the round trip of a busy machine */
    start_and_stall(DEMO);
    wait_for_silence();
    ck_assert_int_le(pty.asked - pty.answered, most_owed);
    recover();
    pty_wait_frames(&pty, 5);
    finish();
}

TEST(a_stalled_link_pauses_a_one_player_game)
{
    start_and_stall("asteroids --seed 1");
    pty_type(&pty, "a");
    for (int i = 0; i < 4; i++) /* well past the second that makes a stall */
        wait_for_silence();
    ck_assert_ptr_null(strstr(buffer_text(&pty.output), "PAUSED"));
    recover();
    pty_wait_for(&pty, "PAUSED");
    finish();
}

TEST(fps_limits_the_frames)
{
    const int fps = 5;
    const int frames = 8;
    const int unpaced = 3; /* the opening query, the first frame, and one on the way */
    const double start = clock_now();
    pty_start(&pty, (PtyOptions){DEMO " --fps 5"});
    pty_wait_frames(&pty, frames);
    /* A busy machine can only make it slower. */
    ck_assert_double_ge(clock_now() - start, (double)(frames - unpaced) / fps);
    finish();
}

TEST(rate_limits_the_bytes)
{
    const int rate = 3000;
    const int one_frame = 1500; /* the latest, which is paid for afterwards, and the setting up */
    const double start = clock_now();
    pty_start(&pty, (PtyOptions){DEMO " --rate 3000 --look rich"});
    pty_wait_frames(&pty, 20);
    /* A busy machine can only make it slower. */
    ck_assert_double_le((double)pty.output.size, rate * (clock_now() - start) + one_frame);
    finish();
}

TEST(bounce_at_rest_sends_nothing_until_a_key_is_pressed)
{
    pty_start(&pty, (PtyOptions){"bounce --level lob"});
    pty_wait_frames(&pty, 2);
    wait_for_silence();
    const size_t size = pty.output.size;
    wait_for_silence();
    ck_assert_uint_eq(pty.output.size, size);
    pty_type(&pty, " ");
    pty_wait_frames(&pty, 5);
    finish();
}
