/* --pilot: who gets which seat, what such a game earns, and watching several programs. */
#include "cli/game_options.h"
#include "games/registry.h"
#include "os/clock.h"
#include "play/score_challenge.h"
#include "store/recorder.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "store/scores.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/game/local_game.h"

#include <stdlib.h>
#include <sys/stat.h>

/* Four seconds of eight balls. Seats 1 to 7 are programs, and `quitter` forfeits on the way. */
#define CROWD FIXTURES "v9-melee-programs.replay"

enum { MAX_WORDS = 32, LINE_SIZE = 256 };

static Error error;

/* Writes a pilot that logs each question, and coasts. */
static void write_pilot(void)
{
    test_write_file("pilot", "#!/bin/sh\necho ready\n"
                             "while read -r word rest; do case $word in\n"
                             "tick) echo heard $rest >&2;;\n"
                             "go) echo 0 0;;\n"
                             "esac; done\n");
    ck_assert_int_eq(chmod("pilot", 0700), 0);
}

/* Starts the game of a command line, whose words have no spaces. `resume` opens "a.save". */
static bool start(Session *session, const char *line)
{
    static char text[LINE_SIZE]; /* the pilots point into it */
    static Settings settings;
    char *words[MAX_WORDS] = {"spaceballs"};
    char *position = NULL;
    int count = 1;
    Arguments arguments;
    MapFile map = {0};
    utf8_format(text, sizeof text, "%s", line);
    while ((words[count] = strtok_r(count == 1 ? text : NULL, " ", &position)))
        count++;
    MUST(options_parse(&arguments, count, words, &error));
    arguments.command = arguments.words[0];
    Setup setup = {registry_find(arguments.command), .seed = options_seed(&arguments)};
    if (setup.game)
        return game_options_start(session, &setup, &map, &arguments, &settings, NULL, &error);
    return save_load(session, "a.save", &error) &&
           game_options_reseat(session, &arguments, &settings, &error);
}

static void assert_seats(const char *line, const char *expected)
{
    char names[LINE_SIZE] = "";
    Session session;
    MUST(start(&session, line));
    for (int seat = 0; seat < session.seat_count; seat++)
        utf8_append(names, sizeof names, "%s%s", seat ? " " : "", session.seats[seat].name);
    ck_assert_str_eq(names, expected);
    session_close(&session);
}

static void assert_refused(const char *line, const char *message)
{
    Session session = {0};
    ck_assert(!start(&session, line));
    ASSERT_CONTAINS(error.message, message);
    session_close(&session);
}

static ScreenStack *play_in(int width, int height, const char *line)
{
    ScreenStack *stack = console_open(width, height);
    Session session;
    paths_find(&stack->app.paths);
    MUST(start(&session, line));
    MUST(stack_push(stack, local_game_screen(&stack->app, &session, (AutosaveOptions){0}, &error)));
    stack_advance(stack, stack->app.now);
    return stack;
}

static ScreenStack *play(const char *line)
{
    return play_in(80, 24, line);
}

/* Programs take real time, so the app's own clock sets no limit here. */
static void await(ScreenStack *stack, const char *text)
{
    for (const double since = clock_now(); !strstr(console_text(stack), text);) {
        REQUIRE(program_keep_waiting(since), "no `%s` in\n%s", text, console_text(stack));
        console_wait(stack, 0.1);
    }
}

static void assert_shows(ScreenStack *stack, const char *shown, const char *hidden)
{
    ASSERT_CONTAINS(console_text(stack), shown);
    REQUIRE(!strstr(console_text(stack), hidden), "`%s` in\n%s", hidden, console_text(stack));
}

TEST(pilots_take_the_seats_in_order_after_the_player)
{
    assert_seats("melee --pilot idle", "you idle pilot pilot pilot pilot");
    assert_seats("melee --pilot idle --demo --players 3", "idle pilot pilot");
    assert_seats("melee --pilot idle --pilot you --players 3", "idle you pilot");
    assert_seats("melee --pilot idle --pilot a=easy --players 2", "idle a");
    assert_seats("melee --pilot=a=idle --pilot=b=idle --pilot=c=idle --pilot=d=idle "
                 "--pilot=e=idle --pilot=f=idle",
                 "you a b c d e f");
    assert_seats("asteroids", "you");
    assert_seats("asteroids --pilot idle", "idle");
    assert_seats("asteroids --pilot you --pilot gunner", "you gunner");
}

TEST(a_wrong_list_of_pilots_is_refused_with_the_reason)
{
    assert_refused("melee --players 2 --pilot idle --pilot idle --pilot idle", "has 2 seats");
    assert_refused("melee --pilot you --pilot you", "spaceballs host melee");
    assert_refused("melee --demo --pilot you", "does not go with --demo");
    assert_refused("melee --pilot ace", "`ace` flies in duel");
    assert_refused("asteroids --pilot gunnr", "`gunner`");
    assert_refused("melee --pilot octave:.", "flies only the duel");
}

TEST(a_save_gives_the_named_pilots_the_seats_that_programs_had)
{
    Session session;
    MUST(start(&session, "melee --players 4 --pilot easy --pilot exec:true"));
    MUST(save_store(&session, "a.save", &error));
    session_close(&session);
    assert_seats("resume", "you easy pilot pilot");
    assert_seats("resume --pilot idle", "you easy idle pilot");
    assert_seats("resume --pilot idle --pilot hard", "you idle hard pilot");
    assert_seats("resume --pilot a=idle --pilot b=idle --pilot c=idle --pilot d=idle", "a b c d");
    assert_refused("resume --pilot idle --blue idle", "one or the other");
}

static void assert_counts(const char *line, bool counts)
{
    Session session;
    MUST(start(&session, line));
    REQUIRE(scores_count(&session) == counts, "%s", line);
    REQUIRE(score_challenge_fits_session(&session, &error) == counts, "%s", line);
    session_close(&session);
}

TEST(only_a_game_against_the_usual_pilot_earns_a_score_or_sets_a_challenge)
{
    assert_counts("melee", true);
    assert_counts("melee --pilot pilot", true);
    assert_counts("melee --pilot idle", false);
    assert_counts("melee --pilot pilot=idle", false);
    assert_counts("melee --pilot pilot=exec:true", false);
    assert_counts("melee --pilot pilot --pilot you", false);
    assert_counts("asteroids --pilot you", true);
    assert_counts("asteroids --pilot idle", false);
}

/* Returns whether a second of the voyage has added to the player's progress. */
static bool enters_logbook(const char *line)
{
    ScreenStack *stack = play(line);
    console_wait(stack, 1);
    console_await_jobs(stack);
    console_close(stack);
    return program_shell("find \"$HOME\" . -name progress | grep -q .").status == 0;
}

TEST(a_voyage_that_is_taken_over_from_a_pilot_opens_nothing)
{
    Session session;
    MUST(start(&session, "asteroids --rules voyage --pilot gunner"));
    MUST(save_store(&session, "a.save", &error));
    session_close(&session);
    ck_assert(!enters_logbook("resume --pilot you"));
    ck_assert(enters_logbook("asteroids --rules voyage"));
}

TEST(a_plain_game_shows_no_tick_and_has_no_log)
{
    ScreenStack *stack = play("melee --demo --seed 1");
    console_keys(stack, "o c");
    assert_shows(stack, "standings", "tick");
    console_close(stack);
}

TEST(a_watcher_follows_one_program_of_a_crowd_or_all_of_them)
{
    ScreenStack *stack = console_replay(CROWD, 80, 24);
    console_keys(stack, "g 3 0 0 enter");
    console_snapshot(stack, "watch-crowd");
    assert_shows(stack, "─ ada ─", "grace thinks");
    console_keys(stack, "c");
    assert_shows(stack, "● grace thinks", "ada thinks");
    console_keys(stack, "c c c c c c");
    assert_shows(stack, "● grace: grace thinks", "─ ada ─");
    console_keys(stack, "c");
    assert_shows(stack, "● ada thinks", "grace thinks");
    console_close(stack);
    stack = console_replay(CROWD, 40, 14);
    console_keys(stack, "g 3 0 0 enter");
    assert_shows(stack, " ada ", "grace");
    console_close(stack);
}

TEST(a_save_from_a_replay_tells_programs_from_people)
{
    static Replay replay;
    static const struct {
        const char *path;
        SeatSet people, programs;
    } cases[] = {{CROWD, 0, 0x7f}, {FIXTURES "v4-room.replay", 3, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Session session;
        MUST(replay_load(&replay, cases[i].path, &error));
        MUST(replay_save_session(&replay, &session, &error));
        ck_assert_uint_eq(session_people(&session), cases[i].people);
        ck_assert_uint_eq(session_programs(&session), cases[i].programs);
        session_close(&session);
        replay_close(&replay);
    }
}

TEST(the_json_of_a_replay_has_the_notes_of_every_seat)
{
    const char *json = program_run("replay --json " CROWD " | sed -n 1p").out;
    ASSERT_CONTAINS(json, "\"log\":[\"ada thinks");
    ASSERT_CONTAINS(json, "\"log\":[\"quitter thinks");
}

/* Records a game whose first seat logs far too much, and then forfeits. */
static void record_chatter(const char *line)
{
    enum { TICKS = 400 };
    Recorder recorder;
    Session session;
    MUST(start(&session, line));
    MUST(recorder_start(&recorder, "a.replay", &session, &error));
    recorder.max_bytes = MEBIBYTE / 8;
    for (int tick = 1; tick <= TICKS; tick++) {
        MUST(session_open_notes(&session, &error));
        for (int i = 0; i < NOTES_MAX_LINES_PER_TICK; i++)
            notes_log(session.notes, 0, tick < TICKS ? "chatter" : "farewell");
        session.commands[0].buttons = tick < TICKS ? 0 : BUTTON_RESIGN;
        session_follow(&session);
        MUST(recorder_step(&recorder, &session, &error));
    }
    MUST(recorder_finish(&recorder, &session, &error));
    session_close(&session);
}

TEST(a_replay_that_has_no_room_for_notes_still_checks_and_tells_of_a_forfeit)
{
    static const char *const games[] = {"asteroids --demo --seed 1", "melee --demo --seed 1"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        record_chatter(games[i]);
        ck_assert(replay_is_valid("a.replay"));
        const char *full = strstr(test_read_file("a.replay"), "no%20room");
        ck_assert(full && strstr(full, "farewell"));
    }
}

TEST(the_command_that_a_match_prints_shows_the_same_game)
{
    static const char *const matches[] = {
        "match --game melee --seed 5 --rules hard --players 3 idle easy",
        "match --game asteroids --seed 5 --rules voyage --difficulty 3 idle"};
    static Replay replay;
    for (int i = 0; i < COUNT_OF(matches); i++) {
        char line[LINE_SIZE];
        Session session;
        utf8_format(line, sizeof line, "%s --record-dir kept", matches[i]);
        const char *command = strstr(program_run(line).out, "\n  spaceballs ");
        ck_assert_ptr_nonnull(command);
        command += strlen("\n  spaceballs ");
        utf8_format(line, sizeof line, "%.*s", (int)strcspn(command, "\n"), command);
        MUST(start(&session, line));
        ck_assert_int_eq(program_shell("mv kept/*.replay a.replay").status, 0);
        MUST(replay_load(&replay, "a.replay", &error));
        while (replay.tick < 1000 && replay_step(&replay))
            MUST(session_tick(&session, &error) == TICK_DONE);
        ck_assert(replay.tick > 0 && session_hash(&session) == session_hash(&replay.session));
        replay_close(&replay);
        session_close(&session);
    }
}

TEST(the_next_round_starts_a_program_afresh)
{
    test_write_file("once", "echo start >>starts; echo ready; echo nonsense; "
                            "cat >/dev/null\n");
    ck_assert_int_eq(chmod("once", 0700), 0);
    ScreenStack *stack = play("asteroids --pilot exec:./once");
    for (const double since = clock_now(); program_shell("sed -n 2p starts | grep -q .").status;) {
        REQUIRE(program_keep_waiting(since), "%s", console_text(stack));
        console_wait(stack, 1);
    }
    console_close(stack);
}

TEST(a_kiosk_seats_no_pilot)
{
    ASSERT_CONTAINS(program_run("melee --kiosk --pilot 'exec:touch ran'").err, "not allowed");
}

TEST(a_forfeit_is_announced_once_and_the_game_goes_on)
{
    write_pilot();
    test_write_file("quit", "echo ready; while read -r word rest; do "
                            "if [ $word = go ]; then echo nonsense; fi; done\n");
    ck_assert_int_eq(chmod("quit", 0700), 0);
    ScreenStack *stack =
        play("melee --demo --players 3 --pilot exec:./pilot --pilot q=exec:./quit");
    console_keys(stack, "g 3 0 enter");
    await(stack, "tick 30");
    ASSERT_CONTAINS(stack->app.notice, "blue pilot `q`");
    ck_assert_uint_eq(stack->app.notice_count, 1);
    assert_shows(stack, "out q", "WINNER");
    console_close(stack);
}

TEST(a_silent_program_is_named_and_the_keys_still_work)
{
    write_pilot();
    const double since = clock_now();
    ScreenStack *stack = play("melee --demo --pilot quick=exec:./pilot --pilot mute=exec:cat>&2");
    await(stack, "waiting for a");
    const Scene *scene = &stack->app.scene;
    while (strcmp(scene->banner[1].text, "mute") != 0) { /* until `quick` has answered too */
        REQUIRE(program_keep_waiting(since), "%s", console_text(stack));
        console_wait(stack, 0.1);
        console_text(stack);
    }
    console_keys(stack, "p");
    ASSERT_CONTAINS(console_text(stack), "PAUSED");
    console_close(stack);
}

TEST(a_programs_card_shows_in_place_of_its_log)
{
    write_pilot();
    ScreenStack *stack = play("asteroids --rules voyage --pilot ann=exec:./pilot");
    console_keys(stack, "g 5 0 enter");
    await(stack, "tick 50");
    assert_shows(stack, "ann is choosing", "heard");
    console_keys(stack, "g 1 3 0 enter");
    await(stack, "tick 130");
    assert_shows(stack, "heard", "choosing");
    console_close(stack);
}

TEST(a_person_sees_a_programs_last_lines_only_in_a_pause)
{
    write_pilot();
    ScreenStack *stack = play("melee --players 2 --pilot exec:./pilot");
    await(stack, "1:59");
    assert_shows(stack, "standings", "heard");
    console_keys(stack, "p");
    ASSERT_CONTAINS(console_text(stack), "heard");
    console_close(stack);
}

TEST(in_a_small_window_a_result_keeps_clear_of_the_log)
{
    test_write_file("quit", "echo ready; echo nonsense; cat >/dev/null\n");
    ck_assert_int_eq(chmod("quit", 0700), 0);
    ScreenStack *stack = play_in(40, 14, "asteroids --rules voyage --seed 1 --pilot q=exec:./quit");
    await(stack, "LOST");
    ASSERT_CONTAINS(console_text(stack), "ship.");
    ASSERT_CONTAINS(console_text(stack), "seed 1");
    ck_assert_ptr_eq(strstr(stack->app.notice, "pilot `q`"), stack->app.notice);
    console_close(stack);
}

TEST(a_person_plays_against_programs_while_the_picture_is_drawn_ahead)
{
    write_pilot();
    test_write_file("quit", "echo ready; echo nonsense; cat >/dev/null\n");
    ck_assert_int_eq(chmod("quit", 0700), 0);
    ScreenStack *stack = play("melee --seed 1 --pilot exec:./pilot --pilot q=exec:./quit");
    stack->app.settings.values[SETTING_PREDICT] = true;
    stack->app.round_trip = 0.2;
    await(stack, "1:59");
    ASSERT_CONTAINS(console_text(stack), "ping 200 ms");
    ASSERT_CONTAINS(console_text(stack), "gone q");
    console_keys(stack, "p");
    await(stack, ": heard ");
    console_close(stack);
}
