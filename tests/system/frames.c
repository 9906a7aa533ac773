/* What the game sends, and when. */
#include "engine/rng.h"

#include "support/pty.h"
#include "support/test.h"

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

TEST(a_paused_game_goes_to_sleep)
{
    start_moving();
    pty_type(&pty, "p");
    pty_wait_for(&pty, "PAUSED");
    pty_wait_asleep(&pty);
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
