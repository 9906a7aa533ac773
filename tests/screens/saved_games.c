#include "games/asteroids/asteroids.h"
#include "games/asteroids/state.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"
#include "ui/screens/menu.h"

static App *open_menu(void)
{
    App *app = console_open(80, 24);
    paths_find(&app->paths);
    menu_open(app);
    return app;
}

static void choose(App *app, const char *label)
{
    console_select(app, label);
    console_keys(app, "enter");
}

static App *leave_a_game(void)
{
    App *app = open_menu();
    console_play(app, &ASTEROIDS_GAME, (Setup){.seed = 77}, "you", NULL);
    console_wait(app, 1);
    console_keys(app, "m");
    return app;
}

TEST(continue_opens_the_game_that_was_left_paused)
{
    console_close(leave_a_game());
    App *app = open_menu();
    choose(app, "Continue");
    ASSERT_CONTAINS(console_text(app), "PAUSED");
    ASSERT_CONTAINS(console_text(app), "seed 77");
    console_close(app);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 1);
}

TEST(a_damaged_save_is_named_and_kept)
{
    App *app = leave_a_game();
    test_write_file(sample_newest(&FOLDER_SAVES), "spaceballs-save 2\n");
    choose(app, "Continue");
    ASSERT_CONTAINS(app->notice, sample_newest(&FOLDER_SAVES));
    console_close(app);
    ck_assert_str_eq(test_read_file(sample_newest(&FOLDER_SAVES)), "spaceballs-save 2\n");
}

TEST(the_archive_opens_replays_and_saves)
{
    App *app = leave_a_game();
    choose(app, "Replays and saves");
    console_keys(app, "enter");
    ASSERT_CONTAINS(console_text(app), "0 of 1 s");
    console_keys(app, "m down enter");
    ASSERT_CONTAINS(console_text(app), "PAUSED");
    console_close(app);
}

TEST(the_oldest_save_on_a_full_shelf_can_be_reached)
{
    App *app = leave_a_game();
    ck_assert_int_eq(FOLDER_SAVES.capacity, 100);
    program_shell("cd state/spaceballs/saves && for i in $(seq 98); do cp ast*.save copy-$i.save; "
                  "done && cp ast*.save oldest.save && touch -t 200001010000 oldest.save");
    choose(app, "Replays and saves");
    choose(app, "oldest");
    ASSERT_CONTAINS(console_text(app), "seed 77");
    console_close(app);
}

TEST(a_key_saves_to_a_file_in_the_working_folder)
{
    App *app = open_menu();
    console_play(app, &ASTEROIDS_GAME, (Setup){0}, "you", NULL);
    console_keys(app, "f");
    ASSERT_CONTAINS(app->notice, "Saved as /");
    ck_assert(save_is_sound(strchr(app->notice, '/')));
    ck_assert_int_eq(program_shell("ls asteroids-*.save").status, 0);
    console_close(app);
}

TEST(the_game_goes_on_when_the_disk_is_full)
{
    App *app = open_menu();
    sample_limit_files(20);
    console_play(app, &ASTEROIDS_GAME, (Setup){0}, "you", NULL);
    console_keys(app, "f p");
    const bool moving = console_wait(app, 1);
    sample_limit_files(0);
    ck_assert(moving);
    ASSERT_CONTAINS(console_text(app), "could not store the save");
    console_close(app);
}

TEST(a_finished_game_shows_in_the_scores)
{
    App *app = open_menu();
    console_play(app, &ASTEROIDS_GAME, (Setup){.seed = 5, .rules = RULES_CLASSIC}, "you", NULL);
    console_await(app, "GAME OVER", 120);
    console_keys(app, "m");
    choose(app, "Scores");
    ASSERT_CONTAINS(console_text(app), "Asteroids, classic");
    console_close(app);
}
