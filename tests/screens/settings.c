#include "ui/screens/settings.h"
#include "store/config.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/test.h"
#include "text/utf8.h"

static App *open_settings(const char *text)
{
    App *app = console_open(80, 24);
    Error error;
    paths_find(&app->paths);
    utf8_format(app->paths.config, sizeof app->paths.config, "file");
    test_write_file("file", text);
    MUST(config_load(&app->settings, "file", true, &error));
    preferences_open(app);
    return app;
}

static void press_on(App *app, const char *label, const char *keys)
{
    console_select(app, label);
    console_keys(app, keys);
}

/* The next run will have the same keys and settings as this one. */
static void close_settings(App *app)
{
    Settings stored;
    Error error;
    MUST(config_load(&stored, "file", true, &error));
    ck_assert_mem_eq(stored.values, app->settings.values, sizeof stored.values);
    for (int i = 0; i < stored.keymap.count; i++)
        REQUIRE(memcmp(stored.keymap.bindings[i].keys, app->settings.keymap.bindings[i].keys,
                       sizeof stored.keymap.bindings[i].keys) == 0,
                "%s differs", stored.keymap.bindings[i].name);
    ck_assert_str_eq(buffer_text(&app->exit_messages), "");
    console_close(app);
}

TEST(a_change_is_stored_among_the_users_comments)
{
    App *app = open_settings("# mine\nguard on # for now\n");
    press_on(app, "guard", "right");
    ck_assert_str_eq(test_read_file("file"), "# mine\nguard off # for now\n");
    press_on(app, "display", "");
    for (int setting = 0; setting < SETTING_COUNT; setting++)
        console_keys(app, "left down");
    close_settings(app);
}

TEST(a_new_key_is_taken_from_the_action_that_had_it)
{
    App *app = open_settings("bind asteroids.left left a\n");
    press_on(app, "asteroids.fire", "enter a");
    ASSERT_CONTAINS(app->notice, "taken from asteroids.left");
    ck_assert_str_eq(test_read_file("file"),
                     "bind asteroids.left left\nbind asteroids.fire a space x 5\n");
    console_keys(app, "enter x enter esc");
    ASSERT_CONTAINS(test_read_file("file"), "fire a space 5\n");
    close_settings(app);
}

TEST(no_action_loses_its_last_key)
{
    App *app = open_settings("");
    press_on(app, "duel.up", "enter q");
    ASSERT_CONTAINS(app->notice, "last key of quit");
    ck_assert_str_eq(test_read_file("file"), "");
    close_settings(app);
}

TEST(a_preset_keeps_the_users_keys_until_they_are_reset)
{
    App *app = open_settings("bind pause 0\n");
    press_on(app, "keyboard", "right");
    ck_assert_int_eq(app->settings.keymap.bindings[COMMON_PAUSE].keys[0], '0');
    press_on(app, "reset the keys", "enter");
    ck_assert_str_eq(test_read_file("file"), "layout dvorak\n");
    close_settings(app);
}

TEST(a_setting_that_cannot_be_stored_still_applies)
{
    App *app = open_settings("");
    app->paths.config[0] = '\0';
    press_on(app, "guard", "right");
    ck_assert(!app->settings.values[SETTING_GUARD]);
    ASSERT_CONTAINS(app->notice, "could not store the setting");
    console_close(app);
}
