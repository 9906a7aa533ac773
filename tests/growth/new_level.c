/* Replays do not depend on which levels a build has. */
#include "games/bounce/level.h"
#include "support/program.h"
#include "support/test.h"
#include "support/tmux.h"

TEST(every_old_replay_checks_after_a_level_is_added)
{
    const Run run = program_shell("for f in '" SOURCE_ROOT "'/tests/fixtures/*.replay; do "
                                  "'" GROWN_PATH "' replay --check \"$f\" || exit; done");
    ck_assert_msg(run.status == 0, "%s", run.err);
    ASSERT_CONTAINS(run.out, "v1-bounce-levels.replay: ok");
}

TEST(an_old_save_leads_on_to_the_added_level_and_its_replay_checks_without_it)
{
    tmux_start(80, 24,
               "'" GROWN_PATH "' resume '" SOURCE_ROOT
               "/tests/fixtures/v1-bounce-levels-9251.save' --record a.replay");
    tmux_wait_for("to go on");
    tmux_wait_for("LEVEL 12 of");
    tmux_keys("p");
    for (int level = 12; level <= level_built_in_count(); level++)
        tmux_keys("n");
    tmux_wait_for(" added ");
    tmux_keys("Space");
    tmux_wait_for("CLEARED ON PAR");
    tmux_keys("q");
    tmux_wait_for("exit status 0");
    tmux_stop();
    ck_assert_int_eq(program_run("bounce --level added").status, 2);
    const Run run = program_run("replay --check a.replay");
    ck_assert_msg(run.status == 0, "%s", run.err);
}
