#include "store/theme.h"
#include "engine/rng.h"
#include "games/assets.h"
#include "store/sample.h"
#include "support/picture.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

static Theme theme;

static bool read_text(const char *text, Error *error)
{
    return theme_read(&theme, (Source){"theme", text, strlen(text)}, error);
}

static void assert_contrast(const char *name, Rgb color, Rgb back)
{
    REQUIRE(picture_contrast(color, back) >= 3, "%s: #%06x on #%06x", name, color, back);
}

TEST(every_built_in_theme_reads_on_its_background_and_on_black_and_white)
{
    int count = 0;
    for (const Source *source; (source = assets_at(THEME_FOLDER, count)); count++) {
        Error error;
        MUST(theme_read(&theme, *source, &error));
        for (int i = 0; i < 2 * ROLE_COUNT; i++) {
            RoleColors role = theme.roles[i / 2];
            const bool own = role.own != THEME_NONE;
            if (i % 2) /* as 256 colours have them */
                role = (RoleColors){rgb_of_palette(rgb_nearest(role.painted)),
                                    rgb_of_palette(rgb_nearest(role.own))};
            if (theme.background != THEME_NONE)
                assert_contrast(source->name, role.painted, theme.background);
            for (Rgb back = 0; own && back <= 0xffffff; back += 0xffffff)
                assert_contrast(source->name, role.own, back);
        }
    }
    ck_assert_int_ge(count, 4);
}

TEST(a_colour_is_read_as_people_type_it)
{
    static const char *const lines[] = {
        "red #ff8700",      "RED = #FF8700;",    "red: \"#ff8700\" # warm",
        "red ff8700 #warm", "red 0xff8700\r\n",  "red,#ff8700,,",
        "red\t208",         "#abc\nred #ff8700", "\xef\xbb\xbfred (208)",
    };
    for (int i = 0; i < COUNT_OF(lines); i++) {
        Error error;
        MUST(read_text(lines[i], &error));
        REQUIRE(theme.roles[ROLE_RED].painted == 0xff8700 && theme.roles[ROLE_RED].own == 0xff8700,
                "%s", lines[i]);
    }
}

TEST(a_wrong_line_is_named_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"\nred #ff870\n", "theme:2: `#ff870` is not a colour"},
        {"red #ff8700 #ff87zz", "`#ff87zz` is not a colour"},
        {"red 9", "from 16 to 255"},
        {"red none", "`none` is not a colour"},
        {"red", "expected `red PAINTED"},
        {"red 208 208 orange", "`magenta`"},
        {"rde 208", "did you mean `red`"},
        {"red 208\nred 209", "theme:2: `red` is set again"},
        {"shades stone 208", "`rock`"},
        {"shades rock 21 22 23 24 25 26 27 28 29", "found 10 values"},
        {"spaceballs-theme 2", "newer"},
    };
    Theme before;
    theme_reset(&before);
    theme = before;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        REQUIRE(!read_text(cases[i][0], &error), "%s", cases[i][0]);
        ASSERT_CONTAINS(error.message, cases[i][1]);
        ck_assert_mem_eq(&theme, &before, sizeof theme);
    }
}

TEST(a_new_colour_brings_its_own_shades_and_a_new_background_has_no_nebula)
{
    Error error;
    MUST(read_text("shades red #111 #222\nred #0f0\nmine #0f0\nbackground #fff\n", &error));
    ck_assert_int_eq(theme.roles[ROLE_RED].shade_count, 2);
    ck_assert_uint_eq(theme.roles[ROLE_MINE].shades[0] & 0xff00ff, 0);
    ck_assert(theme.nebulae[0] == 0xffffff && theme.nebulae[1] == 0xffffff);
}

TEST(any_colour_reads_back_and_one_of_the_palette_is_its_own_nearest)
{
    Rng rng = {1};
    for (int i = 0; i < 500; i++) {
        const Rgb color = (Rgb)rng_below(&rng, 1 << 24);
        char line[32];
        Error error;
        utf8_format(line, sizeof line, "background #%06x # why", color);
        REQUIRE(read_text(line, &error) && theme.background == color, "%s", line);
    }
    for (int number = RGB_FIRST_FIXED; number < RGB_PALETTE_SIZE; number++)
        REQUIRE(rgb_nearest(rgb_of_palette(number)) == number, "%d", number);
}

TEST(a_theme_is_found_by_name_or_as_a_file)
{
    static const char *const names[] = {"Mine", "mine.theme", "~/themes/mine.theme",
                                        "themes/mine.theme"};
    Paths paths = {.config = "./config"};
    Error error;
    program_set_environment();
    program_shell("mkdir themes && echo 'background #123456' >themes/mine.theme");
    for (int i = 0; i < COUNT_OF(names); i++) {
        theme_reset(&theme);
        MUST(theme_load(&theme, &paths, names[i], &error));
        ck_assert_uint_eq(theme.background, 0x123456);
    }
    ck_assert(!theme_load(&theme, &paths, "mien", &error));
    ASSERT_CONTAINS(error.message, "did you mean `mine`");
    paths.stores_nothing = true;
    ck_assert(!theme_load(&theme, &paths, "mine", &error));
}
