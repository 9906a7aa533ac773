/* A game that src/ knows nothing of gets the menu, keys, saves, replays and scores, and can gain a
 * field and a rules revision. */
#include "growth/sprint.h"
#include "os/clock.h"
#include "support/program.h"
#include "support/test.h"
#include "support/tmux.h"

#include <inttypes.h>

#define GROWN "'" GROWN_PATH "'"

/* Sprint's schema as it was in format 1. */
static const Field OLD_FIELDS[] = {INT_FIELD("place", Runner, place, 0, 99), {0}};
static const SchemaLine OLD_SCHEMA[] = {SCHEMA_LIST("runner", OLD_FIELDS, Sprint, runners, count),
                                        {0}};

static void press(const char *keys, const char *expected)
{
    tmux_keys(keys);
    tmux_wait_for(expected);
}

static void quit(void)
{
    press("q", "exit status 0");
    tmux_stop();
}

static const char *output_of(const char *command)
{
    const Run run = program_shell(command);
    REQUIRE(run.status == 0, "%s: %s", command, run.err);
    return run.out;
}

/* The first `people` seats are people's. */
static void write_save(const char *opening, int seats, int people)
{
    Buffer text = {0};
    buffer_put(&text, opening);
    for (int seat = 0; seat < seats; seat++)
        buffer_printf(&text, "pilot %s off off off off\ncount 0\nend\n",
                      seat < people ? "you" : "walker");
    test_write_file("a.save", text.data);
    buffer_free(&text);
}

TEST(five_seats_are_played_saved_resumed_and_replayed)
{
    tmux_start(80, 24, GROWN);
    tmux_wait_for("Sprint");
    press("Down Down Down Down Down Down Down Down Down Down", "▸ Sprint");
    press("Enter", "five: walker");
    press("Space Space", "at 42468.");
    quit();

    tmux_start(80, 24, GROWN " resume --record a.replay");
    tmux_wait_for("to go on");
    tmux_wait_for("at 42468.");
    press("p Space Space Space", "one wins");
    quit();
    ASSERT_CONTAINS(output_of(GROWN " scores"), "walker       1    0    0");
    ASSERT_CONTAINS(output_of("for f in state/spaceballs/replays/*; do " GROWN
                              " replay --check $f || exit; done | wc -l"),
                    "2");

    tmux_start(80, 24, GROWN " replay a.replay");
    tmux_wait_for("one wins");
    tmux_wait_for("five: walker");
    tmux_wait_for("at *2468.");
    quit();
}

TEST(eight_people_share_a_keyboard_and_bind_their_own_keys)
{
#define TWO_RUNNERS "runner 0 2\nrunner 0 2\n"
    write_save("spaceballs-save 2\ngame sprint\nrevision 2\nseats 8\n" TWO_RUNNERS TWO_RUNNERS
                   TWO_RUNNERS TWO_RUNNERS "end\n",
               MAX_SEATS, MAX_SEATS);
    test_write_file("keys", "bind sprint.eight.step x\n");
    tmux_start(80, 24, GROWN " resume a.save --config keys --record a.replay");
    tmux_wait_for("to go on");
    press("p 1 3 3 7 8 x x x", "at 20400026.");
    press("?", "Be the first");
    press("Enter p x x", "eight wins");
    quit();
    ASSERT_CONTAINS(test_read_file("a.replay"), "do 8 ");
    output_of(GROWN " replay --check a.replay");
}

TEST(an_older_save_goes_on_under_its_own_rules_and_has_its_own_record)
{
    write_save("spaceballs-save 1\ngame sprint\nrunner 7\nrunner 2\nrunner 4\nrunner 6\nrunner 8\n"
               "end\n",
               5, 1);
    tmux_start(80, 24, GROWN " resume a.save --record a.replay");
    tmux_wait_for("to go on");
    press("p Space", "at 82468.");
    press("Space Space", "one wins");
    for (const double start = clock_now(); strstr(tmux_screen(), "one wins");) {
        REQUIRE(program_keep_waiting(start), "the next race never starts");
        tmux_keys("Enter");
    }
    press("Space", "at 22468.");
    press("Space Space Space Space", "one wins");
    quit();

    const char *replay = test_read_file("a.replay");
    ASSERT_CONTAINS(replay, "spaceballs-replay 9\ngame sprint\nrevision 1\n");
    ASSERT_CONTAINS(replay, "runner 7 1\n");
    ASSERT_CONTAINS(replay, "setup\ngame sprint\nrevision 2\n");
    output_of(GROWN " replay --check a.replay");
    ASSERT_CONTAINS(output_of(GROWN " scores"), "walker       1    0    0 none (rules 1)\n"
                                                "walker       1    0    0 none\n");
}

TEST(a_replay_from_before_the_field_and_the_revision_still_checks)
{
    Sprint sprint = {.count = 5};
    Buffer text = {0};
    buffer_put(&text, "spaceballs-replay 1\ngame sprint\n");
    for (int seat = 0; seat < sprint.count; seat++)
        buffer_put(&text, "player somebody\n");
    schema_write(OLD_SCHEMA, &sprint, &text);
    buffer_printf(&text, "do 5 0 0 0 %d\n", SPRINT_STEP);
    while (sprint.runners[4].place++ < SPRINT_GOAL)
        buffer_printf(&text, "tick %08" PRIx32 "\n", (uint32_t)schema_hash(OLD_SCHEMA, &sprint, 1));
    sprint.runners[4].place = SPRINT_GOAL;
    buffer_printf(&text, "result 10 five 0 %016" PRIx64 "\n", schema_hash(OLD_SCHEMA, &sprint, 1));
    test_write_file("a.replay", text.data);
    buffer_free(&text);
    ASSERT_CONTAINS(output_of(GROWN " replay --check a.replay"), "ok, 10 ticks of sprint");
}
