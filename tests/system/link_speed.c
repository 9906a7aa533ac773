/* A link that is slow or stuck, and a game that has nothing to send. */
#include "os/clock.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define DEMO "asteroids --demo --seed 1"

static Pty pty;

/* Returns how often the game has slept and been woken. */
static long wake_ups(void)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", (int)pty.pid);
    const char *line = strstr(test_read_file(path), "\nvoluntary_ctxt_switches:");
    REQUIRE(line, "%s has no count of switches", path);
    return strtol(strchr(line, ':') + 1, NULL, 10);
}

/* Waits until a game that is still moving has woken several times in a row and sent nothing. A busy
 * machine delays the wake-ups too, so it cannot satisfy this wait. */
static void wait_for_skipped_frames(void)
{
    const int skipped = 4;
    size_t size = pty.output.size;
    long last_sent = wake_ups();
    for (const double start = clock_now();;) {
        REQUIRE(program_keep_waiting(start), "the game keeps sending, or has paused");
        const long woken = wake_ups();
        pty_pump(&pty);
        if (pty.output.size != size)
            last_sent = wake_ups();
        size = pty.output.size;
        if (woken >= last_sent + skipped)
            return;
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
    const int max_unanswered = 16; /* the window grows with the round trip of a busy machine */
    start_and_stall(DEMO);
    wait_for_skipped_frames();
    ck_assert_int_le(pty.asked - pty.answered, max_unanswered);
    recover();
    pty_wait_frames(&pty, 5);
    finish();
}

TEST(a_stalled_link_pauses_a_one_player_game)
{
    start_and_stall("asteroids --seed 1");
    pty_type(&pty, "a");
    pty_wait_asleep(&pty);
    ck_assert_ptr_null(strstr(buffer_text(&pty.output), "PAUSED"));
    recover();
    pty_wait_for(&pty, "PAUSED");
    finish();
}

/* Sends the ESC of the next reply alone, and returns once the game has seen it time out: a game
 * that skips frames wakes less often than the Escape key's timeout. */
static void start_and_send_a_lone_escape(void)
{
    start_and_stall(DEMO);
    pty_wait_queries(&pty, 1);
    pty_type(&pty, "\033");
    wait_for_skipped_frames();
}

TEST(a_reply_in_two_pieces_is_not_the_escape_key)
{
    start_and_send_a_lone_escape();
    pty.replies[pty.answered % PTY_REPLIES].text++;
    recover();
    pty_wait_frames(&pty, 20);
    ck_assert_ptr_null(strstr(buffer_text(&pty.output), "PAUSED"));
    finish();
}

TEST(the_escape_key_acts_with_the_next_reply)
{
    start_and_send_a_lone_escape();
    recover();
    pty_wait_for(&pty, "PAUSED");
    finish();
}

TEST(a_distant_terminal_gets_an_outline_before_it_replies_and_a_mute_one_gets_all)
{
    pty_start(&pty, (PtyOptions){DEMO, .lag = INFINITY});
    pty_wait_queries(&pty, 2);
    const char *output = buffer_text(&pty.output);
    const char *outline_end = strstr(strstr(output, "\033[5n") + 1, "\033[5n");
    ck_assert_int_lt(outline_end - output, 1000); /* half a second at 2 kB/s */
    pty_wait_for(&pty, "48;5;");
    recover();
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
    pty_wait_queries(&pty, 20);
    /* A busy machine can only make it slower. */
    ck_assert_double_le((double)pty.output.size, rate * (clock_now() - start) + one_frame);
    finish();
}

TEST(bounce_at_rest_sends_nothing_until_a_key_is_pressed)
{
    pty_start(&pty, (PtyOptions){"bounce --level lob"});
    pty_wait_frames(&pty, 1);
    pty_wait_asleep(&pty);
    pty_type(&pty, " ");
    pty_wait_frames(&pty, 5);
    finish();
}
