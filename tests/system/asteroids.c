/* Asteroids in tmux, which reports no key releases. */
#include "games/asteroids/state.h"
#include "store/replay.h"
#include "store/sample.h"
#include "support/test.h"
#include "support/tmux.h"

TEST(the_hyperspace_key_jumps_and_heats_the_drive)
{
    tmux_start(80, 24, "\"$SPACEBALLS\" asteroids --seed 5");
    tmux_wait_for("jump   ready");
    tmux_keys("c");
    tmux_wait_for("% risk");
    tmux_stop();
}

TEST(taps_turn_thrust_and_fire_in_the_same_tick)
{
    static Replay replay;
    Error error;
    tmux_start(80, 24, "\"$SPACEBALLS\" asteroids --seed 5 --record a.replay");
    tmux_wait_for("WAVE 1");
    tmux_keys("Left Up Space");
    tmux_wait_for("x1 ");
    tmux_wait_for("•");
    tmux_keys("q");
    tmux_wait_for("exit status 0");
    tmux_stop();
    const char *text = test_read_file("a.replay");
    MUST(replay_open(&replay, (Source){"a.replay", text, strlen(text)}, &error));
    const Command *command = &replay.session.commands[0];
    while (!(command->turn > 0 && !vec_is_zero(command->thrust) && command->buttons & BUTTON_FIRE))
        REQUIRE(replay_step(&replay), "the three never came together");
    replay_close(&replay);
}
