/* Programs in a game of many seats, which asks them only once in a period. */
#include "play/session.h"
#include "games/melee/melee.h"
#include "games/melee/state.h"
#include "os/signals.h"
#include "support/test.h"

#define LOOP(cases) "echo ready; while read -r word rest; do case $word in " cases " esac; done"
#define ON_GO(action) LOOP("go) " action ";;")
#define LOGS_TICKS LOOP("tick) printf '%s ' $rest >&2;; go) echo 1 0;;")

static Session session;
static Error error;
static Melee *melee;

/* Seats the command `programs` times, and idle in the other seats. The first seat's log is kept. */
static void start(const Game *game, const char *command, int programs)
{
    Setup setup = {game, .seed = 1, .seat_count = MAX_SEATS};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        setup.pilots[seat] = seat < programs
                                 ? (Pilot){PILOT_PROGRAM, .text = command, .argument = command}
                                 : pilot_builtin(&PILOT_IDLE);
    signals_ignore_write_errors();
    ck_assert(session_start(&session, &setup, &error));
    session.seats[0].options.log_path = "log";
    melee = session.state;
}

static void run(int ticks)
{
    while (ticks > 0) {
        const TickResult result = session_await_tick(&session, &error);
        REQUIRE(result != TICK_FAILED, "%s", error.message);
        ticks -= result == TICK_DONE;
    }
}

TEST(an_answer_and_its_words_hold_until_the_next_question)
{
    start(&MELEE_GAME, "answer='1 0 boost'; " ON_GO("echo $answer; answer='0 1'"), 1);
    run(5);
    ck_assert(session.commands[0].thrust.x == 1 && melee->balls[0].boosts == 1);
    ck_assert_int_eq(session.commands[0].buttons, MELEE_BUTTON_BOOST);
    run(1);
    ck_assert(session.commands[0].thrust.y == 1 && session.commands[0].buttons == 0);
    ck_assert_int_eq(session.seats[0].conduct.thinking.answers, 2);
    session_close(&session);
}

TEST(the_guard_bends_a_held_answer_anew_in_every_tick)
{
    start(&MELEE_GAME, ON_GO("echo -1 0 boost"), 1);
    session.seats[0].pilot.guarded = true;
    melee->balls[0].body.pos = vec(0.06, 0.06);
    run(200);
    ck_assert(melee->balls[0].crashes == 0 && melee->balls[0].body.pos.x < 0.03);
    session_close(&session);
}

TEST(a_wrong_word_forfeits_with_the_right_ones_and_the_round_goes_on)
{
    start(&MELEE_GAME, "answer='0 0'; " ON_GO("echo $answer; answer='0 0 fire'"), 1);
    run(12);
    const Conduct *conduct = &session.seats[0].conduct;
    ck_assert(conduct->forfeit == FORFEIT_OUTPUT && conduct->forfeit_tick == 6);
    ASSERT_CONTAINS(conduct->why.message, "answered `0 0 fire`; expected two finite numbers, and "
                                          "then no word but `boost`");
    ck_assert(melee_is_gone(&melee->balls[0]) && !session_over(&session));
    session_close(&session);
}

TEST(a_second_answer_with_a_word_is_a_stray_line)
{
    start(&MELEE_GAME, ON_GO("printf '0 0\\n1 0 boost\\n'"), 1);
    run(1);
    ASSERT_CONTAINS(session.seats[0].conduct.stray.text, "wrote `0 0` and then `1 0 boost`");
    session_close(&session);
}

TEST(a_game_that_is_rewound_between_questions_asks_at_once_and_then_as_before)
{
    start(&MELEE_GAME, LOGS_TICKS, 1);
    run(7);
    const Melee earlier = *melee;
    run(2);
    ck_assert_str_eq(test_read_file("log"), "1 6 ");
    session_rewind(&session, &earlier);
    run(10);
    ck_assert_str_eq(test_read_file("log"), "8 11 16 ");
    session_close(&session);
}

static bool chooses_in_ticks_3_to_8(const void *state)
{
    const int tick = ((const Melee *)state)->tick + 1;
    return tick >= 3 && tick <= 8;
}

TEST(no_answer_holds_into_a_choice_or_out_of_one)
{
    Game game = MELEE_GAME;
    game.choosing = chooses_in_ticks_3_to_8;
    start(&game, LOGS_TICKS, 1);
    run(12);
    ck_assert_str_eq(test_read_file("log"), "1 3 6 9 11 ");
    session_close(&session);
}

/* Each program makes a file, and then waits until all eight have. */
#define MEET "touch met.$$; until [ $(ls met.* | wc -l) = 8 ]; do sleep 0.02; done; "

TEST(all_programs_are_asked_before_any_is_waited_for)
{
    start(&MELEE_GAME, ON_GO(MEET "echo 0 0"), MAX_SEATS);
    run(1);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        ck_assert_int_eq(session.seats[seat].conduct.thinking.answers, 1);
    session_close(&session);
}

/* A program blocks on so much log until we read it. */
TEST(all_programs_finish_at_once_and_none_forfeits_when_time_is_called)
{
    start(&MELEE_GAME, ON_GO("echo 0 0") "; head -c 100000 /dev/zero >&2; " MEET, MAX_SEATS);
    run(2);
    session_resign_all(&session);
    session_stop_programs(&session);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Conduct *conduct = &session.seats[seat].conduct;
        REQUIRE(!conduct->forfeit && !conduct->hint[0], "%s%s", conduct->why.message,
                conduct->hint);
    }
    session_close(&session);
}

TEST(eight_programs_log_and_draw_in_the_tick_of_the_question_alone)
{
    start(&MELEE_GAME, ON_GO("seq 30 >&2; echo draw circle 0.5 0.5 0.1; echo 0 0"), MAX_SEATS);
    run(1);
    const Notes *notes = session.notes;
    const int lines = MAX_SEATS * (NOTES_MAX_LINES_PER_TICK + 1);
    ck_assert(notes->line_count == lines && notes->redrawn[MAX_SEATS - 1]);
    run(1);
    ck_assert(notes->first_line == lines && !notes->redrawn[MAX_SEATS - 1]);
    run(4);
    ck_assert(notes->line_count == 2L * lines && notes->drawings[MAX_SEATS - 1].count == 1);
    session_close(&session);
}

TEST(one_of_a_quick_crowd_that_hangs_is_the_only_one_to_forfeit)
{
    start(&MELEE_GAME,
          LOOP("side) side=$rest;; tick) [ $side$rest = green51 ] && sleep 100;; go) echo 0 0;;"),
          MAX_SEATS);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        session.seats[seat].options.timeout_ms = 100;
    run(60);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        ck_assert_int_eq(session.seats[seat].conduct.forfeit, seat == 2 ? FORFEIT_TIME : 0);
    session_close(&session);
}
