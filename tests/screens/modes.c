/* Every mode of the game screen, taken through everything that can interrupt a game. */
#include "games/assets.h"
#include "games/registry.h"
#include "os/clock.h"
#include "play/attempt.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/console.h"
#include "support/peer.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/game/game_screen.h"
#include "ui/game/local_game.h"
#include "ui/game/replay_viewer.h"
#include "ui/game/room.h"

#include <signal.h>
#include <stdlib.h>

typedef enum { PLAIN, MISSION, DAILY, ROOM, WATCHED, REPLAY } ModeKind;

typedef struct {
    ModeKind kind;
    bool holds;            /* its key acts for as long as it is held */
    const char *name;      /* of the game or the mission */
    const char *arguments; /* that start the real program in this mode */
    const char *key;       /* that plays; NULL if the player only watches */
    const char *resumed;   /* a word on the screen of its resumed save */
} Mode;

#define REPLAY_PATH FIXTURES "v1-duel-series.replay"

static const Mode MODES[] = {
    {PLAIN, true, "duel", "duel --record record.replay", "w", "RED"},
    {PLAIN, true, "asteroids", "asteroids --record record.replay", "a", "WAVE"},
    {PLAIN, false, "bounce", "bounce --record record.replay", "space", "throw"},
    {PLAIN, true, "melee", "melee --record record.replay", "w", "standings"},
    {MISSION, true, "rookie", "campaign rookie", "w", "BONUS"},
    {DAILY, true, "duel", "daily --date 2028-02-29", "w", "DAILY"},
    {ROOM, true, "melee", "host melee --record record.replay", "w", "standings"},
    {WATCHED, false, "duel", "duel --red classic --record record.replay"},
    {REPLAY, false, "duel", "replay " REPLAY_PATH},
};

#define EXPECT(condition) REQUIRE(condition, "%s: not %s", mode->arguments, #condition)

static ScreenStack *stack;
static const Session *session; /* the true one, which in a room is the room's */

static void pass(const Mode *mode, double seconds)
{
    for (int step = 0; step < seconds / PEER_STEP_SECONDS; step++) {
        if (mode->kind == ROOM)
            peer_pass(PEER_STEP_SECONDS);
        console_wait(stack, PEER_STEP_SECONDS);
        console_await_jobs(stack);
    }
}

static Screen open_screen(const Mode *mode, Error *error)
{
    static int mission;
    App *app = &stack->app;
    const Game *game = registry_find(mode->name);
    Setup setup = {game, .seed = 1};
    Client client;
    switch (mode->kind) {
    case MISSION:
        mission = assets_find(MISSION_FOLDER, mode->name);
        return mission_screen(app, &mission, error);
    case DAILY:
        return daily_screen(app, daily_on(20280229), error);
    case ROOM:
        peer_open(setup);
        ck_assert(peer_enter(&client, "ann", false));
        return room_screen(app, &client, &(RoomScreenOptions){0}, error);
    case REPLAY:
        return replay_viewer_screen(app, REPLAY_PATH, error);
    default:
        setup.pilots[0] = mode->key ? settings_person(&app->settings) : setup.pilots[0];
        return local_game_start(app, &setup).screen;
    }
}

/* Leaves the game running, in the middle of its first round. */
static void begin(const Mode *mode)
{
    Error error;
    program_shell("rm -rf state");
    stack = console_open(80, 24);
    paths_find(&stack->app.paths);
    MUST(stack_push(stack, open_screen(mode, &error)));
    pass(mode, 0.1);
    if (mode->kind == ROOM)
        console_keys(stack, "enter");
    const LiveGame *live = ((const GameScreen *)stack->screens[0].self)->live;
    session = mode->kind == ROOM ? &peer_room.shared.session : live->session;
    do
        pass(mode, 0.1);
    while (live->countdown > 0);
    if (mode->key)
        console_keys(stack, mode->key);
    pass(mode, 0.3);
    EXPECT(live_game_moving(live) && session->tick > 0);
}

static void end(const Mode *mode)
{
    if (mode->kind == ROOM)
        room_close(&peer_room);
    console_close(stack);
    peer_room.over = true;
}

static uint64_t saved_hash(const Mode *mode)
{
    Session saved;
    Error error;
    EXPECT(sample_count(&FOLDER_SAVES) == 1);
    MUST(save_load(&saved, sample_newest(&FOLDER_SAVES), &error));
    EXPECT((saved.attempt != NULL) == (mode->kind == MISSION || mode->kind == DAILY));
    const uint64_t hash = session_hash(&saved);
    session_close(&saved);
    return hash;
}

static void expect_stopped_and_saved(const Mode *mode)
{
    pass(mode, 0.2);
    const uint64_t hash = session_hash(session);
    pass(mode, 2);
    EXPECT(session_hash(session) == hash);
    EXPECT(!mode->key || saved_hash(mode) == hash);
}

static void expect_to_go_on_at_enter(const Mode *mode)
{
    const int tick = session->tick;
    EXPECT(strstr(console_text(stack), "PAUSED"));
    console_keys(stack, "enter");
    pass(mode, 3.5);
    EXPECT(session->tick > tick);
}

TEST(the_help_key_pauses_and_saves)
{
    for (const Mode *mode = MODES; mode < MODES + COUNT_OF(MODES); mode++) {
        begin(mode);
        console_keys(stack, "?");
        EXPECT(stack->depth == 2 && strstr(console_text(stack), mode->key ? "Keys" : "Watching"));
        expect_stopped_and_saved(mode);
        console_keys(stack, "?");
        expect_to_go_on_at_enter(mode);
        end(mode);
    }
}

TEST(the_pause_key_saves_and_then_the_save_key_writes_a_file)
{
    for (const Mode *mode = MODES; mode < MODES + COUNT_OF(MODES); mode++) {
        Session saved;
        Error error;
        begin(mode);
        console_keys(stack, "p");
        expect_stopped_and_saved(mode);
        console_keys(stack, "f");
        MUST(save_load(&saved, stack->app.notice + strlen("Saved as "), &error));
        EXPECT(session_hash(&saved) == session_hash(session));
        session_close(&saved);
        stack->app.notice[0] = '\0';
        expect_to_go_on_at_enter(mode);
        end(mode);
    }
}

TEST(a_stalled_link_pauses_and_saves_unless_the_player_only_watches)
{
    for (const Mode *mode = MODES; mode < MODES + COUNT_OF(MODES); mode++) {
        begin(mode);
        const int tick = session->tick;
        stack_interrupt(stack, INTERRUPT_STALLED);
        if (mode->key) {
            expect_stopped_and_saved(mode);
            expect_to_go_on_at_enter(mode);
        } else {
            pass(mode, 0.5);
            EXPECT(session->tick >= tick + TICKS_PER_SECOND / 2);
        }
        end(mode);
    }
}

static bool is_steering(void)
{
    const Command command = session->commands[0];
    return command.thrust.x != 0 || command.thrust.y != 0 || command.turn != 0;
}

TEST(lost_focus_releases_a_held_key_and_play_goes_on)
{
    for (const Mode *mode = MODES; mode < MODES + COUNT_OF(MODES); mode++) {
        begin(mode);
        if (mode->holds) {
            stack_event(stack, &(Event){EVENT_PRESS, key_parse(mode->key)});
            pass(mode, 0.3);
            EXPECT(is_steering());
        }
        const int tick = session->tick;
        stack_event(stack, &(Event){EVENT_FOCUS_LOST});
        pass(mode, 0.2);
        EXPECT(session->tick > tick && !(mode->holds && is_steering()));
        end(mode);
    }
}

static long replay_ticks(const char *path)
{
    static Replay replay;
    Error error;
    const char *text = test_read_file(path);
    MUST(replay_open(&replay, (Source){path, text, strlen(text)}, &error) &&
         replay_check(&replay, &error));
    const long ticks = replay.tick;
    replay_close(&replay);
    return ticks;
}

/* A kill leaves the files as they are at that moment. */
TEST(the_replay_on_the_disk_is_always_whole_and_less_than_a_second_behind)
{
    for (const Mode *mode = MODES; mode < MODES + COUNT_OF(MODES); mode++) {
        begin(mode);
        const SaveFolder *folder = mode->key ? &FOLDER_REPLAYS : &FOLDER_WATCHED;
        for (int look = 0; mode->kind != REPLAY && look < 12; look++) {
            pass(mode, 0.28);
            EXPECT(sample_count(folder) == 1);
            EXPECT(session->tick - replay_ticks(sample_newest(folder)) < TICKS_PER_SECOND);
        }
        end(mode);
    }
}

/* From here on the real program plays, on a terminal. */

static void start_playing(Pty *pty, const Mode *mode)
{
    const char *folder = mode->key ? "replays" : "watched";
    char command[FILE_PATH_SIZE];
    program_shell("rm -rf state record.replay");
    pty_start(pty, (PtyOptions){mode->arguments});
    pty_wait_for(pty, mode->kind == ROOM ? "ready" : "help");
    if (mode->kind == ROOM)
        pty_type(pty, "\r");
    if (mode->key)
        pty_type(pty, strcmp(mode->key, "space") == 0 ? " " : mode->key);
    utf8_format(command, sizeof command, "cd state/spaceballs && ls %s/*.replay %s", folder,
                mode->key ? "saves/*.save" : "");
    for (const double start = clock_now(); mode->kind != REPLAY && program_shell(command).status;) {
        EXPECT(program_keep_waiting(start));
        pty_pump(pty);
    }
}

static void expect_nothing_lost(const Mode *mode)
{
    Pty pty;
    if (mode->kind == ROOM) /* its own process saves the game, and then removes its socket */
        program_await("! ls spaceballs-*/socket");
    if (mode->kind != REPLAY)
        program_await("\"$SPACEBALLS\" replay --check state/spaceballs/*/duel-2*.replay ||"
                      "\"$SPACEBALLS\" replay --check state/spaceballs/replays/*.replay");
    if (strstr(mode->arguments, "--record"))
        program_await("\"$SPACEBALLS\" replay --check record.replay");
    if (!mode->key)
        return;
    pty_start(&pty, (PtyOptions){"resume"});
    pty_wait_for(&pty, "PAUSED");
    pty.mark = 0;
    pty_wait_for(&pty, mode->resumed);
    pty_quit(&pty);
    pty_close(&pty);
}

TEST(a_hang_up_leaves_the_save_and_the_replays)
{
    for (const Mode *mode = MODES; mode < MODES + COUNT_OF(MODES); mode++) {
        Pty pty;
        start_playing(&pty, mode);
        pty_drop_line(&pty);
        EXPECT(pty_wait_exit(&pty) == 0);
        pty_close(&pty);
        expect_nothing_lost(mode);
    }
}

TEST(a_kill_leaves_the_save_and_the_replays)
{
    for (const Mode *mode = MODES; mode < MODES + COUNT_OF(MODES); mode++) {
        Pty pty;
        start_playing(&pty, mode);
        kill(pty.pid, SIGKILL);
        EXPECT(pty_wait_exit(&pty) == 128 + SIGKILL);
        pty_close(&pty);
        expect_nothing_lost(mode);
    }
}

TEST(a_catch_is_shown_again_slowly_in_a_mission_and_in_a_replay)
{
    static const char file[] = "title Caught\ngame duel\nopponent classic\n"
                               "goal wins at least 1\nstar guard none\nstar target none\n";
    Error error;
    stack = console_open(80, 24);
    paths_find(&stack->app.paths);
    MUST(stack_push(stack,
                    mission_file_screen(&stack->app, (Source){"own", file, strlen(file)}, &error)));
    console_keys(stack, "space");
    console_await(stack, "slow motion", 60);
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "NOT THIS TIME");
    MUST(stack_push(stack,
                    replay_viewer_screen(&stack->app, FIXTURES "v1-duel-nearest.replay", &error)));
    console_await(stack, "slow motion", 60);
    console_close(stack);
}
