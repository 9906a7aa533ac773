#include "store/replay.h"
#include "games/assets.h"
#include "games/asteroids/asteroids.h"
#include "games/registry.h"
#include "store/sample.h"
#include "store/ticket.h"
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

enum { TRY_TICKS = 450 }; /* enough for a seek to start from a later keyframe */

typedef struct {
    AttemptStatus status;
    StarSet stars;
    PlayCounts counts;
} Verdict;

static Verdict verdict_of(const Attempt *attempt)
{
    return (Verdict){attempt->status, attempt->stars, attempt->counts};
}

/* Records a try with random keys. `seen` gets the try as it stood at each tick. */
static int record_try(Session *session, Recorder *recorder, Verdict seen[TRY_TICKS + 1])
{
    Attempt *attempt = session->attempt;
    static Rng rng = {7};
    Error error;
    int ticks = 0;
    MUST(recorder_start(recorder, "a.replay", session, &error));
    for (seen[0] = verdict_of(attempt);
         ticks < TRY_TICKS && attempt->status == ATTEMPT_RUNNING && !session_over(session);) {
        const Input input = {INPUT_TAP, rng_below(&rng, game_action_count(session->game))};
        const ActionKind kind = session->game->controls->actions[input.action].kind;
        if (ticks % 110 == 0 && kind != ACTION_GUARD && attempt_admit(attempt, input))
            session_input(session, 0, input);
        MUST(session_tick(session, &error) == TICK_DONE);
        attempt_observe(attempt, session);
        MUST(recorder_step(recorder, session, &error));
        seen[++ticks] = verdict_of(attempt);
    }
    return ticks;
}

static Session start_mission(const char *name)
{
    const Source *file = assets_at(MISSION_FOLDER, assets_find(MISSION_FOLDER, name));
    Session session;
    Error error;
    MUST(attempt_start(&session, attempt_of_mission(*file, true, &error), pilot_person(true, true),
                       &error));
    return session;
}

static void require_judged_as(const Verdict *played, const char *name)
{
    const Attempt *shown = replay.session.attempt;
    REQUIRE(shown && shown->status == played->status && shown->stars == played->stars &&
                memcmp(&shown->counts, &played->counts, sizeof shown->counts) == 0,
            "%s differs at tick %ld", name, replay.tick);
}

TEST(a_mission_is_judged_at_each_tick_of_its_replay_as_it_was_in_play)
{
    static const char *const names[] = {"lift-off", "tag",         "slalom",
                                        "toboggan", "first-shots", "free-for-all"};
    static Verdict seen[TRY_TICKS + 1];
    PlayCounts all = {0};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Session session = start_mission(names[i]);
        Recorder recorder;
        Error error;
        const int ticks = record_try(&session, &recorder, seen);
        MUST(recorder_finish(&recorder, &session, &error) &&
             replay_load(&replay, "a.replay", &error));
        replay_follow_mission(&replay);
        while (replay_step(&replay))
            require_judged_as(&seen[replay.tick], names[i]);
        ck_assert(replay.ended);
        for (int tick = ticks; tick >= 0; tick -= 90) {
            replay_seek(&replay, tick);
            require_judged_as(&seen[tick], names[i]);
        }
        all.guard += seen[ticks].counts.guard;
        all.target += seen[ticks].counts.target;
        replay_close(&replay);
        session_close(&session);
    }
    ck_assert_int_gt(all.guard, 0);
    ck_assert_int_gt(all.target, 0);
}

TEST(a_replay_that_goes_on_from_a_ticket_keeps_its_mission)
{
    static Verdict seen[TRY_TICKS + 1];
    Session session = start_mission("slalom");
    Recorder recorder;
    Ticket ticket = {0};
    Error error;
    const int ticks = record_try(&session, &recorder, seen);
    MUST(ticket_leave(&ticket, sample_paths(), "entry", &recorder, &session, &error));
    recorder_abandon(&recorder);
    ck_assert(ticket_open(&ticket, sample_paths(), "entry", &session, &replay));
    MUST(recorder_start(&recorder, "b.replay", &replay.session, &error));
    while (replay_step(&replay))
        MUST(recorder_step(&recorder, &replay.session, &error));
    MUST(recorder_finish(&recorder, &replay.session, &error));
    replay_close(&replay);
    MUST(replay_load(&replay, "b.replay", &error));
    replay_follow_mission(&replay);
    MUST(replay_check(&replay, &error));
    require_judged_as(&seen[ticks], "the second replay");
    replay_close(&replay);
    session_close(&session);
}

TEST(checking_never_reads_the_mission_and_one_that_does_not_read_is_left_out)
{
    static const char *const edits[] = {
        "s/^goal .*/goal of a later release/", "s/^map$/mop/",
        "/^title/,/^end-of-mission/c\\\n"
        "title A\\\ngame bounce\\\ngoal throws at least 1\\\n"
        "star time at most 1\\\nstar time at most 2\\\nend-of-mission"};
    for (int i = 0; i < COUNT_OF(edits); i++) {
        Buffer command = {0};
        Error error;
        buffer_printf(&command, "sed '%s' '%sv9-mission.replay' >a.replay", edits[i], FIXTURES);
        ck_assert_int_eq(program_shell(command.data).status, 0);
        MUST(replay_load(&replay, "a.replay", &error));
        ck_assert(replay.mission.file.text && !replay.session.attempt);
        replay_follow_mission(&replay);
        ck_assert_ptr_null(replay.session.attempt);
        MUST(replay_check(&replay, &error));
        replay_close(&replay);
        buffer_free(&command);
    }
}

TEST(a_replay_that_is_cut_anywhere_in_its_mission_is_refused)
{
    const char *text = test_read_file(FIXTURES "v9-mission.replay");
    for (const char *cut = strstr(text, "\nmission "); cut < strstr(text, "\ntick "); cut++) {
        Error error;
        REQUIRE(!check(text, (size_t)(cut - text), &error), "it checks at byte %d",
                (int)(cut - text));
        REQUIRE(strstr(error.message, "cut short"), "%s", error.message);
    }
}
