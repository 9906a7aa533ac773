#include "ui/screens/settings.h"
#include "store/config.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/screens/list.h"

static ScreenStack *open_settings(const char *text)
{
    ScreenStack *stack = console_open(80, 24);
    Error error;
    paths_find(&stack->app.paths);
    utf8_format(stack->app.paths.config, sizeof stack->app.paths.config, "file");
    test_write_file("file", text);
    MUST(config_load(&stack->app.settings, "file", true, NULL, &error));
    MUST(stack_push(stack, settings_screen(&stack->app, &error)));
    return stack;
}

static void press_on(ScreenStack *stack, const char *label, const char *keys)
{
    console_select(stack, label);
    console_keys(stack, keys);
}

/* Opens the keys, and turns to the page that has the row. */
static void press_on_key(ScreenStack *stack, const char *label, const char *keys)
{
    console_choose(stack, "change the keys");
    press_on(stack, label, keys);
}

/* The next run will have the same keys and settings as this one. */
static void close_settings(ScreenStack *stack)
{
    Settings stored;
    Error error;
    MUST(config_load(&stored, "file", true, NULL, &error));
    ck_assert_mem_eq(stored.values, stack->app.settings.values, sizeof stored.values);
    for (int i = 0; i < stored.keymap.count; i++)
        REQUIRE(memcmp(stored.keymap.bindings[i].keys, stack->app.settings.keymap.bindings[i].keys,
                       sizeof stored.keymap.bindings[i].keys) == 0,
                "%s differs", stored.keymap.bindings[i].name);
    ck_assert_str_eq(buffer_text(&stack->app.exit_messages), "");
    console_close(stack);
}

TEST(a_change_is_stored_among_the_users_comments)
{
    ScreenStack *stack = open_settings("# mine\nguard on # for now\n");
    press_on(stack, "guard", "right");
    ck_assert_str_eq(test_read_file("file"), "# mine\nguard off # for now\n");
    for (int setting = 0; setting < SETTING_COUNT; setting++)
        if (setting != SETTING_DISPLAY) /* ASCII has another mark for the selected row */
            press_on(stack, SETTING_INFO[setting].label, "left");
    press_on(stack, SETTING_INFO[SETTING_DISPLAY].label, "left");
    close_settings(stack);
}

TEST(a_new_key_is_taken_from_the_action_that_had_it)
{
    ScreenStack *stack = open_settings("bind asteroids.left left a\n");
    press_on_key(stack, "fire", "enter a");
    ASSERT_CONTAINS(stack->app.notice, "taken from “turn left” (Asteroids)");
    ck_assert_str_eq(test_read_file("file"),
                     "bind asteroids.left left\nbind asteroids.fire a space x 5\n");
    console_keys(stack, "enter x enter esc");
    ASSERT_CONTAINS(test_read_file("file"), "fire a space 5\n");
    close_settings(stack);
}

TEST(the_keys_have_a_page_for_each_game_and_plain_words)
{
    ScreenStack *stack = open_settings("");
    const Keymap *keymap = &stack->app.settings.keymap;
    console_choose(stack, "change the keys");
    console_keys(stack, "right");
    console_snapshot(stack, "keys");
    console_keys(stack, "left");
    stack_resize(stack, LAYOUT_MIN_WIDTH, LAYOUT_MIN_HEIGHT);
    for (const Binding *each = keymap->bindings; each < keymap->bindings + keymap->count; each++) {
        char keys[LIST_TEXT_SIZE] = "";
        const char *text = console_text(stack);
        keymap_append_keys(each, keys, sizeof keys);
        ASSERT_CONTAINS(strstr(text, SELECTION_MARK), keys);
        ASSERT_CONTAINS(text, each->game ? each->game->title : "Keys");
        console_keys(stack, "down");
    }
    close_settings(stack);
}

TEST(no_action_loses_its_last_key)
{
    ScreenStack *stack = open_settings("");
    press_on_key(stack, "thrust up", "enter q");
    ASSERT_CONTAINS(stack->app.notice, "last key of “quit” (Everywhere)");
    ck_assert_str_eq(test_read_file("file"), "");
    close_settings(stack);
}

TEST(a_preset_keeps_the_users_keys_until_they_are_reset)
{
    ScreenStack *stack = open_settings("bind pause 0\n");
    press_on(stack, "keyboard", "right");
    ck_assert_int_eq(stack->app.settings.keymap.bindings[COMMON_PAUSE].keys[0], '0');
    press_on(stack, "reset the keys", "enter");
    ck_assert_str_eq(test_read_file("file"), "layout dvorak\n");
    close_settings(stack);
}

TEST(a_setting_that_cannot_be_stored_still_applies)
{
    ScreenStack *stack = open_settings("");
    stack->app.paths.config[0] = '\0';
    press_on(stack, "guard", "right");
    ck_assert(!stack->app.settings.values[SETTING_GUARD]);
    ASSERT_CONTAINS(stack->app.notice, "could not store the setting");
    console_close(stack);
}

TEST(themes_are_previewed_and_kept_and_a_broken_one_is_passed)
{
    ScreenStack *stack = open_settings("");
    Canvas canvas = {0};
    stack->app.features.claimed = stack->app.features.described = DEPTH_RGB;
    program_shell("mkdir themes && echo 'background #123456' >'themes/my own.theme' && "
                  "echo 'red pink' >themes/broken.theme");
    press_on(stack, "theme", "right right right right");
    ASSERT_CONTAINS(stack->app.notice, "broken.theme:1: `pink` is not a colour");
    ASSERT_CONTAINS(test_read_file("file"), "theme clear");
    console_keys(stack, "right");
    stack_draw(stack, &canvas);
    ck_assert_uint_eq(canvas_at(&canvas, 50, 3)->back, COLOR_DIRECT | 0x123456);
    ASSERT_CONTAINS(test_read_file("file"), "theme my%20own");
    canvas_free(&canvas);
    close_settings(stack);
}

TEST(the_rate_cycles_through_off)
{
    ScreenStack *stack = open_settings("rate 1500\n");
    press_on(stack, "bytes a second", "left left");
    ck_assert_str_eq(test_read_file("file"), "rate off\n");
    close_settings(stack);
}
