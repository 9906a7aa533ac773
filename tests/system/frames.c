/* What the game sends, and when. */
#include "engine/rng.h"
#include "os/clock.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#define CLEAR "\033[2J"

static Pty pty;

static void start_moving(void)
{
    pty_start(&pty, (PtyOptions){"duel --red classic --blue classic --seed 1 --fps 60"});
    pty_wait_for(&pty, "BLUE");
    pty_type(&pty, "++");
}

TEST(play_never_clears_the_screen_but_ctrl_l_does)
{
    start_moving();
    pty_wait_frames(&pty, 40);
    const char *frames = buffer_text(&pty.output) + pty.mark;
    ck_assert(!strstr(frames, CLEAR) && !strstr(frames, "\033[H\033[J"));
    pty_type(&pty, "\f");
    pty_wait_for(&pty, CLEAR);
    pty_quit(&pty);
    pty_close(&pty);
}

TEST(a_storm_of_resizes_from_1x1_up_is_survived)
{
    static const char *const screens[] = {"duel --red classic --seed 1 --fps 60", "--fps 60"};
    Rng rng = {1};
    for (int screen = 0; screen < COUNT_OF(screens); screen++) {
        pty_start(&pty, (PtyOptions){screens[screen], .width = 1, .height = 1});
        pty_wait_for(&pty, CLEAR);
        for (int width = 2; width < 240; width += 1 + width / 12) {
            for (int burst = 0; burst < 5; burst++)
                pty_resize(&pty, 1 + rng_below(&rng, 250), 1 + rng_below(&rng, 70));
            pty_resize(&pty, width, 1 + rng_below(&rng, 1 + width / 2));
            pty_wait_for(&pty, CLEAR);
        }
        pty_resize(&pty, 80, 24);
        pty_wait_for(&pty, "quit");
        pty_quit(&pty);
        pty_close(&pty);
    }
}

/* How often the game has been given the processor. */
static long wake_ups(void)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", (int)pty.pid);
    const char *line = strstr(test_read_file(path), "\nvoluntary_ctxt_switches:");
    REQUIRE(line, "%s has no count of switches", path);
    return strtol(strchr(line, ':') + 1, NULL, 10);
}

TEST(a_paused_game_goes_to_sleep)
{
    const double stillness_seconds = 0.6;
    start_moving();
    pty_type(&pty, "p");
    pty_wait_for(&pty, "PAUSED");
    const double start = clock_now();
    long seen = -1;
    for (double since = start; clock_now() - since < stillness_seconds; pty_pump(&pty)) {
        REQUIRE(program_keep_waiting(start), "it keeps waking");
        if (wake_ups() != seen || program_state(pty.pid) != 'S')
            since = clock_now();
        seen = wake_ups();
    }
    pty_quit(&pty);
    pty_close(&pty);
}

TEST(pasted_text_presses_no_keys)
{
    start_moving();
    pty_type(&pty, "\033[200~quit\r\033[201~?");
    pty_wait_for(&pty, "Everywhere");
    pty_quit(&pty);
    pty_close(&pty);
}
