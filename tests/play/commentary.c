#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "play/session.h"
#include "support/program.h"
#include "support/test.h"

static Error error;

static void start(Session *session, const char *arena, uint64_t seed, bool explains)
{
    const Source map = {"arena", arena, arena ? strlen(arena) : 0};
    const Setup setup = {&DUEL_GAME, .seed = seed, .map = arena ? &map : NULL,
                         .pilots = {pilot_builtin(&DUEL_CLASSIC), pilot_builtin(&PILOT_IDLE)}};
    REQUIRE(session_start(session, &setup, &error), "%s", error.message);
    session->explains = explains;
}

/* Plays a few ticks, in which classic must log its goal and then the rule, once each. */
static void assert_logs_rule(const char *arena, const char *rule)
{
    Session session;
    start(&session, arena, 1, true);
    for (int tick = 0; tick < 3; tick++)
        REQUIRE(session_tick(&session, &error) == TICK_DONE, "%s", error.message);
    ck_assert_int_eq(session.notes->line_count, rule ? 2 : 1);
    ck_assert_str_eq(notes_line(session.notes, 0)->text, "seeks fuel at 0.50 0.80");
    if (rule)
        ck_assert_str_eq(notes_line(session.notes, 1)->text, rule);
    session_close(&session);
}

#define ARENA "spaceballs-arena 2\nfuel 0.5 0.8\n"

TEST(classic_names_the_rule_that_fires)
{
    assert_logs_rule(ARENA "red 0.5 0.5\n", NULL);
    assert_logs_rule(ARENA "red 0.07 0.5\nred-velocity -0.1 0\n", "wall rule: brakes for the left");
    assert_logs_rule(ARENA "red 0.5 0.93\nred-velocity 0 0.1\n", "wall rule: brakes for the top");
    assert_logs_rule(ARENA "red 0.93 0.07\nred-velocity 0.1 -0.1\n",
                     "corner rule: brakes for the bottom right");
    assert_logs_rule(ARENA "mine 0.5 0.5\nred 0.37 0.5\nred-velocity 0.1 0\n",
                     "mine rule: backs away from 0.50 0.50");
    assert_logs_rule(ARENA "mine 0.5 0.5\nred 0.412 0.5\nred-velocity 0.045 0\n",
                     "mine rule: steers round 0.50 0.50");
}

TEST(classic_flies_the_same_while_it_explains)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Session silent;
        Session talking;
        start(&silent, NULL, seed, false);
        start(&talking, NULL, seed, true);
        while (!session_over(&silent)) {
            session_tick(&silent, &error);
            session_tick(&talking, &error);
        }
        ck_assert(session_hash(&silent) == session_hash(&talking));
        ck_assert(!silent.notes && talking.notes->line_count > 5);
        session_close(&silent);
        session_close(&talking);
    }
}

TEST(a_match_keeps_the_log_of_classic_and_a_tournaments_replay_does_not)
{
    program_run("match classic idle --seed 1 --log-dir logs --record-dir games");
    ASSERT_CONTAINS(test_read_file("logs/seed-1-red.log"), "mine rule: ");
    ASSERT_CONTAINS(program_shell("\"$SPACEBALLS\" replay games/* --json | grep '\"log\"'").out,
                    "mine rule: ");
    program_run("tournament classic idle --seed 1 --games 1 --log-dir all --record-dir public");
    ck_assert_str_eq(program_shell("cat all/* | grep -c hunts").out, "2\n");
    ck_assert_str_eq(program_shell("cat public/* | grep -c '^log'").out, "0\n");
}
