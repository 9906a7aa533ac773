#include "play/history.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "games/duel/rules.h"
#include "support/test.h"

static void start(Session *session, const BuiltinPilot *blue, uint64_t seed)
{
    Error error;
    const Setup setup = {&DUEL_GAME, .seed = seed,
                         .pilots = {pilot_builtin(&PILOT_IDLE), pilot_builtin(blue)}};
    REQUIRE(session_start(session, &setup, &error), "%s", error.message);
}

/* `history` may be NULL. */
static void play_to(Session *session, int tick, History *history, int wanted)
{
    Error error;
    while (session->tick < tick) {
        if (history && history_is_due(history, session))
            history_add(history, session, BLUE, wanted);
        ck_assert(!session_over(session) && session_tick(session, &error) == TICK_DONE);
    }
}

TEST(a_pilot_that_plans_flies_on_from_any_moment_as_it_really_did)
{
    enum { END = 550 };
    History history = {0};
    Session real;
    Session copy;
    start(&real, &DUEL_LURKER, 1);
    start(&copy, &DUEL_LURKER, 2);
    play_to(&real, END, &history, 0);
    ck_assert_int_eq(history.count, 6);
    for (int i = history.count - 1; i >= 0; i--) {
        Vec at;
        history_restore(&history, i, &copy);
        ck_assert(history_position(&history, copy.tick, &at) &&
                  vec_equal(at, DUEL_GAME.position(copy.state, BLUE)));
        play_to(&copy, END, NULL, 0);
        ck_assert(session_hash(&copy) == session_hash(&real));
    }
    history_clear(&history);
    session_close(&real);
    session_close(&copy);
}

TEST(a_long_round_keeps_its_start_its_end_and_the_wanted_moment)
{
    enum { WANTED = 750, END = DUEL_TICKS - 1 };
    static const int asked[] = {0, WANTED - 100, WANTED, END - 250};
    History history = {0};
    Session session;
    Vec at;
    start(&session, &PILOT_IDLE, 1);
    play_to(&session, END, &history, WANTED);
    ck_assert_int_eq(history.count, HISTORY_MOMENTS);
    for (int i = 0; i < COUNT_OF(asked); i++)
        ck_assert_int_eq(history.moments[history_find(&history, asked[i])].tick,
                         asked[i] / 100 * 100);
    ck_assert(history_position(&history, END, &at) && !history_position(&history, END + 10, &at));
    history_clear(&history);
    session_close(&session);
}
