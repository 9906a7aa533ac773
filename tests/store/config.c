#include "store/config.h"
#include "store/sample.h"
#include "support/test.h"

#include <stdlib.h>

static const ConfigChanges AIM = {.settings[SETTING_AIM] = true};

static Settings settings;
static Warnings warnings;

static bool read_text(const char *text, Error *error)
{
    warnings.count = 0;
    return config_read(&settings, (Source){"config", text, strlen(text)}, &warnings, error);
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
        {"opponent exec:ls\n", "config:1:", "rookie|coward|thief|lurker"},
        {"guard maybe\n", "config:1:", "`off` or `on`"},
        {"; fps = 20\n", "config:1:", "unknown setting `;`"},
        {"fps 0\n", "config:1:", "from 1 to 120"},
        {"rate 2k\n", "config:1:", "from 200 to"},
        {"colors 24\n", "config:1:", "`rgb`"},
        {"theme\n", "config:1:", "NAME|FILE"},
        {"aim on\naim off\n", "config:2:", "once"},
        {"bind asteroids.jump j\n", "config:1:", "`asteroids.fire`"},
        {"bind Asteroids.jump j\n", "config:1:", "`asteroids.fire`"},
        {"bind jump j\n", "config:1:", "`watch.ACTION`"},
        {"bind pause -> 0\n", "config:1:", "unknown key `->`"},
        {"bind pause f13\n", "config:1:", "pgdn"},
        {"bind pause a b c d e\n", "config:1:", "at most 4"},
        {"bind pause 0\nbind duel.up 0\n", "config:2:", "`pause`"},
        {"spaceballs-config 5\n", "config:1:", "newer"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert(!read_text(cases[i].text, &error));
        ASSERT_CONTAINS(error.message, cases[i].place);
        ASSERT_CONTAINS(error.message, cases[i].choices);
    }
}

TEST(settings_are_read_as_people_type_them)
{
    static const char *const texts[] = {
        "fps = 20\nguard false\ncolor yes\n", "fps=20\nguard no\ncolor TRUE\n",
        "fps: 20;\nguard: 0\ncolor = \"on\"\n", "\"fps\": 20,\nguard(disabled)\ncolor,1\n"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Error error;
        MUST(read_text(texts[i], &error));
        ck_assert(settings.values[SETTING_FPS] == 20 && !settings.values[SETTING_GUARD]);
        ck_assert(settings.values[SETTING_COLOR] && settings.stated[SETTING_COLOR]);
        ck_assert(!settings.stated[SETTING_AIM] && warnings.count == 0);
    }
}

static const char *keys_of_pause(const char *text)
{
    static char names[64];
    Error error;
    MUST(read_text(text, &error));
    names[0] = '\0';
    keymap_append_keys(&settings.keymap.bindings[COMMON_PAUSE], names, sizeof names);
    return names;
}

TEST(keys_are_read_as_people_type_them_and_a_mark_alone_is_a_key)
{
    static const char *const cases[][2] = {
        {"bind pause 0, esc", "0 esc"},
        {"bind pause 0,esc", "0 esc"},
        {"bind pause: [0, esc]", "0 esc"},
        {"bind pause=0", "0"},
        {"bind: \"pause\" \"0\";", "0"},
        {"bind pause = 0\nbind help = 1", "0"},
        {"bind pause , ; [ \"", ", ; [ \""},
        {"bind pause ',', '='", ", ="},
        {"bind pause =", "="},
        {"bind pause equals colon", "= :"},
        {"bind pause 0 # no #1", "0"},
        {"bind pause", ""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(keys_of_pause(cases[i][0]), cases[i][1]);
        REQUIRE(warnings.count == 0, "%s: %s", cases[i][0], warnings.first[0].message);
    }
}

TEST(a_line_that_may_not_do_what_was_meant_is_warned_of)
{
    static const char *const cases[][3] = {
        {"\nbind pause #", "", "pause now has no key; that key is written `hash`"},
        {"\nbind pause # 0\r\n", "", "pause now has no key"},
        {"\nbind pause 0 #\n", "0", "pause does not get it; that key is written `hash`"},
        {"\nbind pause 0, #, 1", "0", "pause does not get it"},
        {"\nbind pause = 0", "= 0", "`=` is taken for one of the keys of pause"},
        {"\nbind pause q", "q", "takes the last key of quit"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(keys_of_pause(cases[i][0]), cases[i][1]);
        ck_assert_int_eq(warnings.count, 1);
        ASSERT_CONTAINS(warnings.first[0].message, "config:2: ");
        ASSERT_CONTAINS(warnings.first[0].message, cases[i][2]);
    }
    keys_of_pause("bind pause q\nbind quit 0");
    ck_assert_int_eq(warnings.count, 0);
}

TEST(any_key_that_is_written_is_read_back_without_a_warning)
{
    static const Key foreign[] = {U'“', U'，', U'é'};
    const ConfigChanges changes = {.bindings[COMMON_PAUSE] = true};
    Error error;
    for (int i = 0; i < 2 * ('~' - ' ' + 1 + COUNT_OF(foreign)); i++) {
        const Key code = ' ' + (Key)i / 2;
        Key keys[BINDING_KEYS] = {KEY_ESCAPE, KEY_ESCAPE};
        keys[i % 2] = code <= '~' ? key_of_character(code) : foreign[code - '~' - 1];
        settings_reset(&settings);
        keymap_bind(&settings.keymap, COMMON_PAUSE, keys);
        test_write_file("file", "");
        MUST(config_write("file", &settings, &changes, &error));
        MUST(read_text(test_read_file("file"), &error));
        ck_assert_mem_eq(settings.keymap.bindings[COMMON_PAUSE].keys, keys, sizeof keys);
        REQUIRE(warnings.count == 0 || strstr(warnings.first[0].message, "last key"), "%s",
                warnings.first[0].message);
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
        const Binding binding = defaults.keymap.bindings[i];
        ConfigChanges changes = {0};
        settings = defaults;
        settings.keymap.bindings[i].keys[0] = '#';
        changes.bindings[i] = true;
        test_write_file("file", "");
        MUST(config_write("file", &settings, &changes, &error));
        MUST(config_load(&settings, "file", true, NULL, &error));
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
    MUST(config_write("file", &settings, &AIM, &error));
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
    assert_edit(" aim = (no); # why\n", " aim on # why\n");
    assert_edit("", "spaceballs-config 4\naim on\n");
}

TEST(a_change_to_one_binding_leaves_the_meaning_of_the_others)
{
    Error error;
    test_write_file("file", "bind pause = 0\nbind help = 1 # near\n");
    MUST(config_load(&settings, "file", true, NULL, &error));
    MUST(config_write("file", &settings, &(ConfigChanges){.bindings[COMMON_PAUSE] = true}, &error));
    ck_assert_str_eq(test_read_file("file"), "bind pause 0\nbind help 1 # near\n");
}

TEST(forgetting_the_keys_keeps_their_comments)
{
    Error error;
    test_write_file("file", "  bind pause 0 \nfps 9\nbind quit 1 # near\nbind help 2");
    MUST(config_write("file", &settings, &(ConfigChanges){.forget_bindings = true}, &error));
    ck_assert_str_eq(test_read_file("file"), "fps 9\n # near\n");
}

TEST(a_file_that_cannot_be_read_is_not_changed)
{
    Error error;
    settings_reset(&settings);
    test_write_file("file", "spaceballs-config 5\naim off\n");
    ck_assert(!config_write("file", &settings, &AIM, &error));
    ASSERT_CONTAINS(error.message, "file:1:");
    ck_assert_str_eq(test_read_file("file"), "spaceballs-config 5\naim off\n");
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

/* Changes the aim assist while the disk is full. */
static void fail_to_store_aim(ConfigWriter *writer)
{
    Error notice;
    settings_reset(&settings);
    settings.values[SETTING_AIM] = false;
    writer->waiting = AIM;
    sample_limit_files(1);
    config_writer_advance(writer, "config", &settings, 0, 0, &notice);
    config_writer_advance(writer, "config", &settings, 0, INFINITY, &notice);
    sample_limit_files(0);
    ASSERT_CONTAINS(notice.message, "could not store the setting: config: File too large");
}

TEST(a_change_that_met_a_full_disk_is_stored_by_a_later_try)
{
    ConfigWriter writer = {0};
    Error notice;
    fail_to_store_aim(&writer);
    config_writer_advance(&writer, "config", &settings, 60, 0, &notice);
    ck_assert(config_writer_advance(&writer, "config", &settings, 60, INFINITY, &notice));
    ck_assert_str_eq(notice.message, "stored the setting after all");
    ASSERT_CONTAINS(test_read_file("config"), "aim off\n");
}

TEST(closing_stores_a_failed_change_with_the_later_ones_or_says_that_it_is_lost)
{
    ConfigWriter writer = {0};
    Error notice;
    fail_to_store_aim(&writer);
    sample_limit_files(1);
    config_writer_close(&writer, "config", &settings, &notice);
    sample_limit_files(0);
    ASSERT_CONTAINS(notice.message, "lost the setting: ");
    fail_to_store_aim(&writer);
    writer.waiting.settings[SETTING_BELL] = true;
    config_writer_close(&writer, "config", &settings, &notice);
    ASSERT_CONTAINS(test_read_file("config"), "bell off\naim off\n");
}
