#include "games/asteroids/asteroids.h"
#include "games/asteroids/state.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TO_THE_END = 1000000 };

typedef struct {
    Session session;
    LiveGame live;
    Autosave autosave;
} Sitting;

static char warnings[8 * ERROR_SIZE];

static void warn(void *context, const Error *error)
{
    (void)context;
    utf8_append(warnings, sizeof warnings, "%s\n", error->message);
}

static void begin(Sitting *sitting, const char *pilot, const char *origin)
{
    Error error;
    sitting->session = sample_session(&ASTEROIDS_GAME, (Setup){.seed = 1}, pilot, NULL);
    sitting->live = (LiveGame){&SESSION_SOURCE, .warn = warn};
    MUST(live_game_attach(&sitting->live, &sitting->session, &error) &&
         autosave_open(&sitting->autosave, sample_paths(), &sitting->session,
                       (AutosaveOptions){.origin = origin}, &error));
    live_game_listen(&sitting->live, &AUTOSAVE_LISTENER, &sitting->autosave);
    live_game_begin(&sitting->live);
}

static void play(Sitting *sitting, int ticks)
{
    Rng rng = {1};
    AUTOSAVE_LISTENER.acted(&sitting->autosave, &sitting->live);
    for (int tick = 0; tick < ticks && !session_over(&sitting->session); tick++) {
        sample_step(&sitting->session, &rng);
        live_game_stepped(&sitting->live);
    }
}

static void leave(Sitting *sitting)
{
    autosave_close(&sitting->autosave, &sitting->live);
    live_game_close(&sitting->live);
    session_close(&sitting->session);
}

static void sit(const char *pilot, const char *origin, int ticks)
{
    Sitting sitting;
    begin(&sitting, pilot, origin);
    play(&sitting, ticks);
    leave(&sitting);
}

static int saved_tick(const char *path)
{
    Session session;
    Error error;
    MUST(save_load(&session, path, &error));
    const int tick = ((const Asteroids *)session.state)->tick;
    session_close(&session);
    return tick;
}

TEST(a_resumed_save_is_replaced_and_a_finished_one_goes)
{
    sit("you", NULL, 10);
    sit("you", sample_newest(&FOLDER_SAVES), 20);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 1);
    ck_assert_int_eq(saved_tick(sample_newest(&FOLDER_SAVES)), 20);
    sit("you", sample_newest(&FOLDER_SAVES), TO_THE_END);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 0);
    ck_assert_int_eq(sample_count(&FOLDER_REPLAYS), 3);
    ck_assert(replay_is_valid(sample_newest(&FOLDER_REPLAYS)));
    ck_assert_str_eq(warnings, "");
}

TEST(watching_a_pilot_play_a_save_on_keeps_the_save)
{
    sit("you", NULL, 10);
    sit("gunner", sample_newest(&FOLDER_SAVES), 20);
    ck_assert_int_eq(saved_tick(sample_newest(&FOLDER_SAVES)), 10);
    ck_assert_int_eq(sample_count(&FOLDER_WATCHED), 1);
}

TEST(two_games_from_one_save_both_keep_theirs)
{
    Sitting sittings[2];
    sit("you", NULL, 10);
    for (int i = 0; i < 2; i++) {
        begin(&sittings[i], "you", sample_newest(&FOLDER_SAVES));
        play(&sittings[i], 20 + i);
    }
    leave(&sittings[0]);
    leave(&sittings[1]);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 2);
    ck_assert_int_eq(sample_count(&FOLDER_REPLAYS), 3);
}

static void play_and_pause(Sitting *sitting, int ticks)
{
    BackgroundResult result;
    play(sitting, ticks);
    live_game_pause(&sitting->live, true);
    ck_assert(background_take(&sitting->autosave.writers[WRITER_SAVE], INFINITY, &result));
}

TEST(a_game_that_goes_on_after_its_save_was_resumed_elsewhere_keeps_its_own)
{
    Sitting first;
    Sitting second;
    begin(&first, "you", NULL);
    play_and_pause(&first, 10);
    ck_assert_int_eq(utimensat(AT_FDCWD, first.autosave.path, (struct timespec[2]){{1}, {1}}, 0),
                     0);
    begin(&second, "you", sample_newest(&FOLDER_SAVES));
    play_and_pause(&second, 5);
    play(&first, 10);
    const Autosave saves[] = {first.autosave, second.autosave};
    leave(&first);
    play(&second, 1);
    leave(&second);
    ck_assert_int_eq(saved_tick(saves[0].path), 20);
    ck_assert_int_eq(saved_tick(saves[1].path), 6);
}

TEST(a_folder_that_is_removed_during_play_is_made_again)
{
    Sitting sitting;
    begin(&sitting, "you", NULL);
    play_and_pause(&sitting, 10);
    ck_assert_int_eq(program_shell("rm -r state/spaceballs/saves").status, 0);
    play(&sitting, 10);
    leave(&sitting);
    ck_assert_int_eq(saved_tick(sample_newest(&FOLDER_SAVES)), 20);
}

TEST(a_game_left_on_a_dead_line_does_not_bring_back_what_was_played_on_since)
{
    Sitting stalled;
    begin(&stalled, "you", NULL);
    play_and_pause(&stalled, 10);
    sit("you", sample_newest(&FOLDER_SAVES), 20);
    leave(&stalled);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 1);
    ck_assert_int_eq(saved_tick(sample_newest(&FOLDER_SAVES)), 20);
}

TEST(the_oldest_replays_go_but_never_a_damaged_one)
{
    const char *damaged = "state/spaceballs/replays/old.replay";
    sit("you", NULL, 1);
    test_write_file(damaged, "spaceballs-replay 2\n");
    ck_assert_int_eq(utimensat(AT_FDCWD, damaged, (struct timespec[2]){{1, 0}, {1, 0}}, 0), 0);
    for (int i = 0; i < FOLDER_REPLAYS.capacity + 2; i++)
        sit("you", NULL, 1);
    ck_assert_int_eq(sample_count(&FOLDER_REPLAYS), FOLDER_REPLAYS.capacity + 1);
    ck_assert(file_exists(damaged));
}

static void assert_everything_is_reported(void)
{
    ASSERT_CONTAINS(warnings, "could not store the game in progress: ");
    ASSERT_CONTAINS(warnings, "could not store the replay: ");
}

TEST(a_full_disk_is_reported_and_the_old_save_stays)
{
    sit("you", NULL, 10);
    const char *origin = sample_newest(&FOLDER_SAVES);
    sample_limit_files(20);
    sit("you", origin, 20);
    sit("you", NULL, TO_THE_END);
    sample_limit_files(0);
    assert_everything_is_reported();
    ck_assert_int_eq(saved_tick(sample_newest(&FOLDER_SAVES)), 10);
    ck_assert_int_eq(sample_count(&FOLDER_REPLAYS), 1);
}

TEST(a_disk_that_fills_leaves_the_replay_whole_and_loses_none_of_it_if_room_comes_back)
{
    Sitting sitting;
    begin(&sitting, "you", NULL);
    play_and_pause(&sitting, 60);
    const char *path = sample_newest(&FOLDER_REPLAYS);
    sample_limit_files((int)strlen(test_read_file(path)) + 100);
    play(&sitting, 100);
    sample_limit_files(0);
    ASSERT_CONTAINS(warnings, "could not store the replay: ");
    ck_assert(replay_is_valid(path));
    play(&sitting, 40);
    leave(&sitting);
    ck_assert(replay_is_valid(path));
    ASSERT_CONTAINS(test_read_file(path), "\nresult 200 ");
}

TEST(a_read_only_home_is_reported)
{
    const bool root = geteuid() == 0; /* whom no permission stops */
    ck_assert_int_eq(chmod(".", 0555), 0);
    const bool humble = !root || seteuid(TEST_NOBODY) == 0;
    if (humble) {
        sit("you", NULL, 20);
        sit("you", NULL, TO_THE_END);
    }
    ck_assert(humble && (!root || seteuid(0) == 0));
    assert_everything_is_reported();
    ASSERT_CONTAINS(warnings, "Permission denied");
}

TEST(a_missing_home_is_reported)
{
    unsetenv("HOME");
    unsetenv("XDG_STATE_HOME");
    sit("you", NULL, 20);
    sit("you", NULL, TO_THE_END);
    assert_everything_is_reported();
    ASSERT_CONTAINS(warnings, "neither HOME nor XDG_STATE_HOME");
}
