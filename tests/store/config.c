#include "store/config.h"
#include "store/sample.h"
#include "support/test.h"

#include <stdlib.h>

static Settings settings;

static bool read_text(const char *text, Error *error)
{
    return config_read(&settings, (Source){"config", text, strlen(text)}, error);
}

static int action_of(const Action *group, Key key)
{
    return keymap_action(&settings.keymap, group, WHOLE_KEYBOARD, key, KEY_NONE);
}

TEST(a_wrong_line_is_named_with_the_valid_choices)
{
    static const struct {
        const char *text, *place, *choices;
    } cases[] = {
        {"# mine\nsound on\n", "config:2:", "`opponent`"},
        {"display vector\n", "config:1:", "`braille`"},
        {"layout\n", "config:1:", "qwerty|dvorak|azerty"},
        {"opponent exec:ls\n", "config:1:", "`rookie`"},
        {"fps 0\n", "config:1:", "from 1 to 120"},
        {"aim on\naim off\n", "config:2:", "once"},
        {"bind asteroids.jump j\n", "config:1:", "`asteroids.fire`"},
        {"bind Asteroids.jump j\n", "config:1:", "`asteroids.fire`"},
        {"bind jump j\n", "config:1:", "`watch.ACTION`"},
        {"bind pause f13\n", "config:1:", "pgdn"},
        {"bind pause a b c d e\n", "config:1:", "at most 4"},
        {"bind pause 0\nbind duel.up 0\n", "config:2:", "`pause`"},
        {"spaceballs-config 2\n", "config:1:", "newer"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert(!read_text(cases[i].text, &error));
        ASSERT_CONTAINS(error.message, cases[i].place);
        ASSERT_CONTAINS(error.message, cases[i].choices);
    }
}

TEST(a_preset_applies_wherever_its_line_is)
{
    Error error;
    MUST(read_text("bind menu.down 0\nlayout azerty\n", &error));
    ck_assert_int_eq(action_of(MENU_ACTIONS, 'z'), MENU_UP);
    ck_assert_int_eq(action_of(MENU_ACTIONS, '0'), MENU_DOWN);
    MUST(read_text("layout dvorak\n", &error));
    ck_assert_int_eq(action_of(MENU_ACTIONS, ','), MENU_UP);
}

TEST(every_action_can_be_bound_in_the_file)
{
    Settings defaults;
    Error error;
    settings_reset(&defaults);
    for (int i = 0; i < defaults.keymap.count; i++) {
        Binding binding = defaults.keymap.bindings[i];
        binding.keys[0] = '#';
        test_write_file("file", "");
        MUST(config_store_binding("file", &binding, &error));
        MUST(config_load(&settings, "file", true, &error));
        ck_assert_int_eq(
            keymap_action(&settings.keymap, binding.group, binding.seat, '#', KEY_NONE),
            binding.action);
    }
    ck_assert_int_lt(defaults.keymap.count, KEYMAP_CAPACITY);
}

static void assert_edit(const char *before, const char *after)
{
    Error error;
    settings_reset(&settings);
    test_write_file("file", before);
    MUST(config_store_setting("file", &settings, SETTING_AIM, &error));
    ck_assert_str_eq(test_read_file("file"), after);
}

TEST(a_change_keeps_comments_spacing_and_line_endings)
{
    assert_edit("# top\n\n  AIM\toff  # why\nfps 9\n", "# top\n\n  aim on  # why\nfps 9\n");
    assert_edit("\xef\xbb\xbf"
                "aim off\r\n",
                "\xef\xbb\xbf"
                "aim on\r\n");
    assert_edit("# aim off\r\nfps 9 # slow", "# aim off\r\nfps 9 # slow\r\naim on\r\n");
    assert_edit("", "spaceballs-config 1\naim on\n");
}

TEST(forgetting_the_keys_keeps_their_comments)
{
    Error error;
    test_write_file("file", "  bind pause 0 \nfps 9\nbind quit 1 # near\nbind help 2");
    MUST(config_forget_bindings("file", &error));
    ck_assert_str_eq(test_read_file("file"), "fps 9\n # near\n");
}

TEST(a_file_that_cannot_be_read_is_not_changed)
{
    Error error;
    settings_reset(&settings);
    test_write_file("file", "spaceballs-config 2\naim off\n");
    ck_assert(!config_store_setting("file", &settings, SETTING_AIM, &error));
    ASSERT_CONTAINS(error.message, "file:1:");
    ck_assert_str_eq(test_read_file("file"), "spaceballs-config 2\naim off\n");
}

TEST(places_follow_the_xdg_variables)
{
    setenv("HOME", "/h", 1);
    setenv("XDG_CONFIG_HOME", "/c", 1);
    setenv("XDG_STATE_HOME", "/s", 1);
    ck_assert_str_eq(sample_paths()->config, "/c/spaceballs/config");
    ck_assert_str_eq(sample_paths()->state, "/s/spaceballs");
    setenv("XDG_CONFIG_HOME", "relative", 1);
    setenv("XDG_STATE_HOME", "", 1);
    ck_assert_str_eq(sample_paths()->config, "/h/.config/spaceballs/config");
    ck_assert_str_eq(sample_paths()->state, "/h/.local/state/spaceballs");
    unsetenv("HOME");
    ck_assert_str_eq(sample_paths()->config, "");
    ck_assert_str_eq(sample_paths()->state, "");
}
