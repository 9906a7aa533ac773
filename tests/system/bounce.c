/* Bounce in tmux, with the reports that a real mouse sends. */
#include "os/clock.h"
#include "support/program.h"
#include "support/test.h"
#include "support/tmux.h"

#define MOUSE(reports) tmux_keys("-l \"$(printf '" reports "')\"")

/* The columns between the ball and the left wall, or -1 if a half-drawn frame has no ball. */
static int ball_column(const char *screen)
{
    const char *ball = strchr(screen, '@');
    if (!ball)
        return -1;
    int column = 0;
    while (ball[-column - 1] != '|')
        column++;
    return column;
}

TEST(the_mouse_grabs_the_ball_and_throws_it)
{
    tmux_start(80, 24, "\"$SPACEBALLS\" bounce --ascii");
    tmux_wait_for("SANDBOX");
    tmux_keys("-N 16 i");
    tmux_wait_for("bounce   0.00");
    tmux_wait_for("at rest");
    ck_assert_str_eq(tmux_command("display -p '#{mouse_button_flag}#{mouse_sgr_flag}'"), "11\n");
    MOUSE("\\033[<0;22;6M\\033[<32;28;6M\\033[<32;36;6M\\033[<0;36;6m");
    tmux_wait_for("throws   1");
    /* Let go in column 17, a ball that was only dropped would stay there. */
    for (const double start = clock_now(); ball_column(tmux_wait_for("at rest")) <= 35;)
        REQUIRE(program_keep_waiting(start), "the ball was not thrown:\n%s", tmux_screen());
    tmux_stop();
}

TEST(a_drag_clears_a_level_from_a_file)
{
    test_write_file("mine.level", "par 1\nstart 0.5 0.02\nfuel 0.5 0.5\n");
    tmux_start(80, 24, "\"$SPACEBALLS\" bounce --level mine.level");
    tmux_wait_for("CUSTOM LEVEL");
    MOUSE("\\033[<0;41;22M\\033[<32;41;8M\\033[<0;41;8m");
    tmux_wait_for("CLEARED ON PAR");
    tmux_stop();
}
