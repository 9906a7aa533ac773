#include "play/program_pilot.h"
#include "cli/pilot_name.h"
#include "contest/match.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "games/duel/rules.h"
#include "os/signals.h"
#include "support/test.h"

#include <string.h>

enum { PATIENT_MS = 60000, HASTY_MS = 50 };

#define ON_GO(action) "while read -r word rest; do case $word in go) " action ";; esac; done"

static const char *arena = "fuel 0.5 0.25\nmine 0.75 0.5\n";
static int budget_ms;
static ContestResult result;
static Error error;

/* Red is the program, and blue is idle. */
static bool play(const char *name, int timeout_ms)
{
    Setup setup = {&DUEL_GAME, .map = &(Source){"arena", arena, strlen(arena)},
                   .pilots[BLUE] = pilot_builtin(&PILOT_IDLE)};
    Session session;
    signals_ignore_write_errors();
    ck_assert(pilot_parse(&setup.pilots[RED], &DUEL_GAME, name, &error));
    ck_assert(session_start(&session, &setup, &error));
    session.seats[RED].options = (ProgramOptions){timeout_ms, budget_ms, "log"};
    const bool played = match_play(&session, (StepObserver){0}, &result, &error);
    session_close(&session);
    return played;
}

static void assert_forfeits(const char *name, int timeout_ms, const char *why)
{
    REQUIRE(play(name, timeout_ms), "%s", error.message);
    ck_assert(strcmp(result.report.reason, "forfeit") == 0 && result.winner == BLUE);
    ASSERT_CONTAINS(result.conduct[RED].why.message, why);
}

TEST(a_pilot_hears_the_whole_protocol)
{
    ck_assert(play("exec:echo ready; while read -r line; do echo \"$line\" >&2; "
                   "[ \"$line\" = go ] && echo -2 0; done",
                   PATIENT_MS));
    ck_assert(strcmp(result.report.reason, "wall") == 0 && result.report.ticks == 32);
    const char *heard = test_read_file("log");
    ASSERT_CONTAINS(heard, "spaceballs 1\nside red\nrules dt 0.01 ticks 6000 thrust 0.1 "
                           "ball_radius 0.01 fuel_radius 0.01 mine_radius 0.05\nstart\n"
                           "tick 1\nball red 0.015 0.015 0 0 0 0 0\n"
                           "ball blue 0.985 0.015 0 0 0 0 0\nfuel 0.5 0.25\nmine 0.75 0.5\ngo\n"
                           "tick 2\nball red 0.01499 0.015 -0.001 0 -0.1 0 0\n");
    ASSERT_CONTAINS(heard, "go\nend blue wall\n");
}

TEST(the_guard_saves_a_program_too)
{
    assert_forfeits(
        "guard:exec:echo ready; n=0; " ON_GO("[ $((n += 1)) -gt 200 ] && exit; echo -1 0"),
        PATIENT_MS, "exited");
    ck_assert_int_eq(result.report.ticks, 200);
}

TEST(a_flooded_log_does_not_hold_up_the_game)
{
    ck_assert(play("exec:head -c 1000000 /dev/zero >&2; yes >&2 & echo ready; " ON_GO("echo -1 0"),
                   PATIENT_MS));
    ck_assert_str_eq(result.report.reason, "wall");
}

TEST(a_pilot_that_floods_its_output_forfeits)
{
    assert_forfeits("exec:echo ready; yes 0 0", HASTY_MS, "did not read its input");
    assert_forfeits("exec:echo ready; yes | tr -d '\\n'", PATIENT_MS, "more than 4096 bytes");
    assert_forfeits("exec:echo ready; cat /dev/zero", PATIENT_MS, "zero byte");
}

TEST(a_pilot_that_hangs_forfeits_but_may_think_over_its_first_answer)
{
    assert_forfeits("exec:echo ready; sleep 0.2; echo 0 0; printf 1; sleep 100", HASTY_MS,
                    "ran out of time (50 ms)");
    ck_assert_int_eq(result.report.ticks, 1);
}

TEST(a_pilot_that_dies_forfeits_with_its_last_words)
{
    assert_forfeits("exec:echo ready; echo oops >&2; exit 3", PATIENT_MS,
                    "exited with status 3; its log ends: oops");
    assert_forfeits("exec:echo ready; printf 'TypeError: x\\n  at Error\\nNode.js\\n' >&2",
                    PATIENT_MS, "its log says: TypeError: x");
    assert_forfeits("exec:echo ready; echo Error >&2; seq 5 >&2", PATIENT_MS, "its log ends: 5");
    assert_forfeits("exec:echo ready; sleep 100 & kill -KILL $$", PATIENT_MS, "died");
    assert_forfeits("exec:echo ready; exec >&-; sleep 100", PATIENT_MS, "closed its output");
}

TEST(anything_but_two_finite_numbers_forfeits)
{
    assert_forfeits("exec:echo ready; echo nan 0; cat", PATIENT_MS, "answered `nan 0`");
    assert_forfeits("exec:echo ready; echo 1e999 0; cat", PATIENT_MS, "answered `1e999 0`");
    assert_forfeits("exec:echo ready; echo 1; cat", PATIENT_MS, "answered `1`");
    assert_forfeits("exec:echo ready; echo 1 2 3; cat", PATIENT_MS, "answered `1 2 3`");
    assert_forfeits("exec:echo ready; echo; cat", PATIENT_MS, "answered ``");
    assert_forfeits("exec:echo ready; printf '\\033[2J\\n'; cat", PATIENT_MS, "answered `?[2J`");
}

TEST(a_command_that_never_gets_ready_is_an_error)
{
    ck_assert(!play("exec:./no-such-pilot", PATIENT_MS));
    ASSERT_CONTAINS(error.message, "red pilot `exec:./no-such-pilot`: exited with status 127");
    ck_assert(!play("exec:yes readying", PATIENT_MS));
    ASSERT_CONTAINS(error.message, "before saying `ready`; it said `readying`");
}

TEST(a_silent_command_is_given_up_after_the_opening_time)
{
    ck_assert(!play("exec:sleep 100", HASTY_MS));
    ASSERT_CONTAINS(error.message, "ran out of time (10000 ms) before saying `ready`");
}

TEST(a_pilot_that_is_late_or_talks_too_much_is_told_what_to_do_about_it)
{
    assert_forfeits("exec:echo ready; echo 0 0; sleep 100", HASTY_MS, "flush after every line");
    ASSERT_CONTAINS(result.conduct[RED].why.message, "--timeout");
    ck_assert_int_eq(result.conduct[RED].forfeit, FORFEIT_TIME);
    assert_forfeits("exec:echo ready; echo aside >&2; echo thinking; cat", PATIENT_MS,
                    "print debugging output on standard error");
    ck_assert_ptr_null(strstr(result.conduct[RED].why.message, "aside"));
    ck_assert_int_eq(result.conduct[RED].forfeit, FORFEIT_OUTPUT);
}

TEST(stray_lines_are_noticed_and_drawings_are_none)
{
    ck_assert(play("exec:echo ready; " ON_GO("printf '%s\\n' '-1 0.1' '-1 0'"), PATIENT_MS));
    ck_assert(result.conduct[RED].stray.tick);
    ck_assert(play("exec:echo ready; " ON_GO("printf '%s\\n' '-1 0' 'draw clear'"), PATIENT_MS));
    ck_assert(!result.conduct[RED].stray.tick);
    ck_assert_int_eq(result.conduct[RED].thinking.answers, 32);
}

TEST(a_stray_line_that_looks_like_any_answer_is_noticed_by_the_end)
{
    ck_assert(play(
        "exec:echo ready; n=0; " ON_GO("[ $((n += 1)) = 9 ] && echo -1 0 && sleep 0.1; echo -1 0"),
        PATIENT_MS));
    ck_assert_int_ge(result.conduct[RED].stray.tick, 9);
}

TEST(a_pilot_may_write_its_files_after_the_end_but_not_for_ever)
{
    ck_assert(play("exec:echo ready; " ON_GO("echo -1 0") "; head -c 200000 /dev/zero >&2; "
                                                          "echo saving; sleep 1; echo whole >model",
                   1000));
    ck_assert_str_eq(test_read_file("model"), "whole\n");
    ck_assert(!result.conduct[RED].hint[0] && !result.conduct[RED].stray.tick);
    ck_assert(play("exec:echo ready; " ON_GO("echo -1 0") "; sleep 999", 1000));
    ASSERT_CONTAINS(result.conduct[RED].hint, "was killed 5000 ms after `end`");
}

TEST(a_pilot_is_told_if_the_nearest_mine_vanishes)
{
    arena = "fuel 0.5 0.5\nvanish nearest\n";
    ck_assert(play("exec:echo ready; head -n 4 >&2", PATIENT_MS));
    ASSERT_CONTAINS(test_read_file("log"), " mine_radius 0.05 vanish nearest\nstart\n");
}

TEST(a_budget_is_told_and_runs_out_over_many_answers)
{
    budget_ms = 1000;
    assert_forfeits("exec:echo ready; while read -r word rest; do case $word in "
                    "budget) echo left $rest >&2;; go) sleep 0.03; echo 0 0;; esac; done",
                    PATIENT_MS, "used up its --budget of 1000 ms");
    ck_assert_int_eq(result.conduct[RED].forfeit, FORFEIT_BUDGET);
    ck_assert_int_gt(result.report.ticks, 0);
    ck_assert_mem_eq(test_read_file("log"), "left 1000\nleft ", 15);
}

TEST(a_mistake_in_a_drawing_is_logged_once_and_costs_no_game)
{
    ck_assert(play("exec:echo ready; " ON_GO("echo draw lien 0 0 1 1; echo -1 0"), PATIENT_MS));
    ck_assert_str_eq(result.report.reason, "wall");
    const char *log = test_read_file("log");
    ASSERT_CONTAINS(log, "ignored `draw lien 0 0 1 1`: unknown shape `lien` (did you mean `line`");
    ck_assert_str_eq(strchr(log, '\n'), "\n");
}

TEST(a_drawing_without_end_forfeits)
{
    assert_forfeits("exec:echo ready; yes draw circle 0.5 0.5 0.1", 0, "more than 10000 `draw`");
    ASSERT_CONTAINS(test_read_file("log"), "room for 200 shapes");
}

static void ignore_commands(void *state, const Command *commands, int revision)
{
    (void)state, (void)commands, (void)revision;
}

TEST(in_a_game_that_goes_on_without_it_a_forfeited_pilot_is_not_asked_again)
{
    Game endless = DUEL_GAME;
    Setup setup = {&endless};
    Session session;
    endless.step = ignore_commands;
    signals_ignore_write_errors();
    ck_assert(pilot_parse(&setup.pilots[RED], &endless, "exec:echo ready", &error));
    ck_assert(session_start(&session, &setup, &error));
    for (int ticks = 0; ticks < 3;) {
        const TickResult tick = session_tick(&session, &error);
        REQUIRE(tick != TICK_FAILED, "%s", error.message);
        ticks += tick == TICK_DONE;
    }
    ck_assert_int_eq(session.commands[RED].buttons, BUTTON_RESIGN);
    session_close(&session);
}
