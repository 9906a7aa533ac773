#include "store/replay.h"
#include "games/asteroids/asteroids.h"
#include "games/registry.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

static Replay replay;

static bool check(const char *text, size_t size, Error *error)
{
    const bool sound = replay_open(&replay, (Source){"a.replay", text, size}, error) &&
                       replay_check(&replay, error);
    replay_close(&replay);
    return sound;
}

TEST(every_game_replays_to_the_same_state)
{
    for (const Game *const *game = GAMES; *game; game++) {
        const char *other = game_find_pilot(*game, "classic") ? "classic" : "you";
        Session session = sample_session(*game, (Setup){.seed = 3}, "you", other);
        Error error;
        sample_record("a.replay", &session, 4000);
        const char *text = test_read_file("a.replay");
        MUST(replay_open(&replay, (Source){"a.replay", text, strlen(text)}, &error));
        MUST(replay_check(&replay, &error));
        ck_assert_int_eq(replay.tick, 4000);
        ck_assert(session_hash(&session) == session_hash(&replay.session));
        replay_close(&replay);
        session_close(&session);
    }
}

TEST(seeking_either_way_lands_on_the_state_of_that_tick)
{
    enum { TICKS = 30000 }; /* long enough for the keyframes to be thinned twice */
    static uint64_t hashes[TICKS + 1];
    Session session = sample_session(&ASTEROIDS_GAME, (Setup){.seed = 3}, "you", NULL);
    Rng rng = {5};
    Error error;
    sample_record("a.replay", &session, TICKS);
    const char *text = test_read_file("a.replay");
    MUST(replay_open(&replay, (Source){"a.replay", text, strlen(text)}, &error));
    do
        hashes[replay.tick] = session_hash(&replay.session);
    while (replay_step(&replay));
    for (int i = 0; i < 200; i++) {
        const int wanted = (int)rng_between(&rng, -0.1 * TICKS, 1.1 * TICKS);
        const int tick = int_clamp(wanted, 0, TICKS);
        replay_seek(&replay, wanted);
        REQUIRE(replay.tick == tick && session_hash(&replay.session) == hashes[tick],
                "seeking %d went wrong", wanted);
    }
    replay_close(&replay);
    session_close(&session);
}

static void cut_at_every_byte(const char *path)
{
    const char *text = test_read_file(path);
    const size_t header = strcspn(text, "\n");
    int line = 1;
    for (size_t size = 0; size + 1 < strlen(text); size++) {
        char place[ERROR_SIZE];
        Error error;
        line += size > 1 && text[size - 2] == '\n';
        utf8_format(place, sizeof place, "a.replay:%d: %s", line,
                    size > header ? "the file is cut short" : "");
        REQUIRE(!check(text, size, &error), "%zu bytes pass", size);
        REQUIRE(strstr(error.message, place), "%zu bytes: %s", size, error.message);
    }
}

TEST(a_cut_at_any_byte_is_reported_with_its_line)
{
    cut_at_every_byte(FIXTURES "v1-asteroids.replay");
    cut_at_every_byte(FIXTURES "v2-bounce.replay");
}

static void assert_check_fails(const char *edit, const char *message)
{
    char command[FILE_PATH_SIZE];
    utf8_format(command, sizeof command,
                "%s '%sv1-duel.replay' >a.replay && \"$SPACEBALLS\" replay --check a.replay", edit,
                FIXTURES);
    const Run run = program_shell(command);
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, message);
}

TEST(the_check_names_the_first_tick_that_differs)
{
    const Run run = program_run("replay --check '" FIXTURES "v1-duel.replay'");
    ck_assert_int_eq(run.status, 0);
    ASSERT_CONTAINS(run.out, "ok, 60 ticks of duel");
    assert_check_fails("awk '/^tick/ && ++n >= 17 { $2 = 12345678 } 1'", "tick 17 differs");
    assert_check_fails("awk '/^tick/ && ++n == 23 { print \"do 2 1 0 0 0\" } 1'",
                       "tick 23 differs");
    assert_check_fails("sed s/unfinished/red/", "the result differs");
    assert_check_fails("awk '/^tick/ && ++n == 31 { exit } 1'", "cut short after tick 30");
    assert_check_fails("sed '1s/1/99/'", "a.replay:1: format version 99 is from a newer");
}

TEST(a_recorded_setup_is_checked_like_any_tick)
{
    static const char *const edits[][2] = {
        {"s/^par 1/par 2/", "differs"},
        {"s/^game bounce/game asteroids/", "another game or number of seats"},
        {"s/^revision 1/revision 99/", "from a newer spaceballs"},
        {"/^end/{n;d;}", "expected `tick HASH`"},
    };
    for (int i = 0; i < COUNT_OF(edits); i++) {
        char command[FILE_PATH_SIZE];
        utf8_format(command, sizeof command,
                    "sed '/^setup/,${%s;}' '%sv2-bounce.replay' >a.replay && "
                    "\"$SPACEBALLS\" replay --check a.replay",
                    edits[i][0], FIXTURES);
        const Run run = program_shell(command);
        ck_assert_int_eq(run.status, 1);
        ASSERT_CONTAINS(run.err, edits[i][1]);
    }
}

TEST(a_recording_replaces_only_a_sound_replay)
{
    const char *const others[] = {"my notes\n", "spaceballs-replay 99\n", "spaceballs-replay 1\n"};
    Session session = sample_session(&ASTEROIDS_GAME, (Setup){0}, "you", NULL);
    for (int i = 0; i < COUNT_OF(others); i++) {
        Recorder recorder;
        Error error;
        test_write_file("a.replay", others[i]);
        ck_assert(!recorder_start(&recorder, "a.replay", &session, &error));
        ASSERT_CONTAINS(error.message, "a.replay: not a replay");
        ck_assert_str_eq(test_read_file("a.replay"), others[i]);
    }
    session_close(&session);
}

TEST(a_match_keeps_replays_that_play_without_their_programs)
{
    const Run run = program_shell(
        "\"$SPACEBALLS\" match classic 'exec:echo >>ran' --games 2 --record-dir kept; rm ran && "
        "\"$SPACEBALLS\" match classic rookie --games 2 --seed 50 --record-dir kept && "
        "for file in kept/*; do \"$SPACEBALLS\" replay --check \"$file\" || exit; done");
    ck_assert_msg(run.status == 0, "%s", run.err);
    ck_assert(!file_exists("ran"));
}
