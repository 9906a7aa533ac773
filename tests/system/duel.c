/* A person's view of the duel, in tmux. */
#include "support/test.h"
#include "support/tmux.h"

#include <stdlib.h>

TEST(a_duel_is_played_to_its_result)
{
    test_write_file("near.arena", "spaceballs-arena 2\nred 0.7 0.1\nfuel 0.8 0.1\n");
    tmux_start(80, 24, "echo before; \"$SPACEBALLS\" duel --blue idle --arena near.arena");
    tmux_wait_for("ready in");
    tmux_wait_gone("ready in");
    tmux_keys("Tab");
    tmux_wait_for("HUNTING");
    tmux_keys("Tab");
    tmux_wait_for("YOU WIN");
    tmux_wait_for("red caught blue");
    tmux_keys("q");
    ASSERT_CONTAINS(tmux_wait_for("exit status 0"), "before\nexit status 0\n\n");
    tmux_stop();
}

TEST(the_picture_comes_back_whole_after_the_window_was_too_small)
{
    tmux_start(80, 24, "\"$SPACEBALLS\" duel --seed 1");
    tmux_wait_for("BLUE");
    tmux_keys("p");
    tmux_wait_for("to go on");
    /* Each change of display redraws the last row, which shows that the whole frame is there. */
    tmux_keys("v");
    tmux_wait_for("m menu -");
    tmux_keys("v");
    char *before = strdup(tmux_wait_for("m menu ─"));
    ASSERT_CONTAINS(before, "to go on");
    tmux_resize(1, 1);
    tmux_resize(30, 8);
    tmux_wait_for("small");
    tmux_resize(80, 24);
    tmux_wait_for(before);
    free(before);
    tmux_stop();
}

TEST(a_key_swaps_blocks_for_plain_text)
{
    tmux_start(80, 24, "\"$SPACEBALLS\" duel --seed 1");
    tmux_wait_for("▄");
    tmux_keys("v");
    tmux_wait_for("@ RED");
    /* The last row, so that the whole frame is there. */
    for (const char *c = tmux_wait_for("q quit "); *c; c++)
        REQUIRE((unsigned char)*c < 0x80, "not ASCII: %.20s", c);
    tmux_stop();
}

TEST(a_round_whose_opponent_was_changed_by_resume_does_not_count)
{
    tmux_start(80, 24,
               "\"$SPACEBALLS\" duel --blue rookie --seed 1 && "
               "\"$SPACEBALLS\" resume --blue idle && \"$SPACEBALLS\" scores --json");
    tmux_wait_for("ready in");
    tmux_keys("g Left q");
    tmux_wait_for("will not count");
    tmux_keys("p Left");
    tmux_wait_for("red hit a wall");
    tmux_keys("q");
    ASSERT_CONTAINS(tmux_wait_for("exit status 0"), "\"records\":[]");
    tmux_stop();
}
