#include "store/theme.h"

#include "games/assets.h"
#include "text/choice.h"

#include <assert.h>

enum { KEYWORD_BACKGROUND = ROLE_COUNT, KEYWORD_NEBULA, KEYWORD_SHADES, KEYWORD_COUNT };

#define ROLE_NAMES                                                                                \
    "faint", "plain", "rock", "mine", "blue", "red", "green", "pink", "orange", "teal", "violet", \
        "silver", "fuel", "accent", "warning"

static const char *const ROLES[ROLE_COUNT + 1] = {ROLE_NAMES};
static const char *const KEYWORDS[KEYWORD_COUNT + 1] = {ROLE_NAMES, "background", "nebula",
                                                        "shades"};

/* The lines that a file has had, which may come in any order. */
typedef struct {
    bool keywords[KEYWORD_COUNT];
    bool shades[ROLE_COUNT];
} Seen;

static bool has_values(Reader *reader, int least, int most, const char *form)
{
    const int count = reader->count - 1;
    return (count >= least && count <= most) ||
           reader_fail(reader, "found %d value%s; expected `%s %s`", count, plural(count),
                       reader->words[0], form);
}

static bool read_color(Reader *reader, int index, bool may_be_none, Rgb *color)
{
    const char *word = reader->words[index];
    if (may_be_none && choice_same(word, "none")) {
        *color = THEME_NONE;
        return true;
    }
    return rgb_parse(word, color) ||
           reader_fail(reader,
                       "`%.40s` is not a colour; expected #rrggbb%s or a number from 16 to 255",
                       word, may_be_none ? ", `none`" : "");
}

static void read_role(Reader *reader, RoleColors *role)
{
    static const char *const basics[] = {"black",   "red",  "green", "yellow", "blue",
                                         "magenta", "cyan", "white", "none",   NULL};
    if (!has_values(reader, 1, 3, "PAINTED [OWN [BASIC]]") ||
        !read_color(reader, 1, false, &role->painted))
        return;
    role->own = role->painted;
    if (reader->count > 2 && !read_color(reader, 2, true, &role->own))
        return;
    if (reader->count > 3 && reader_choice(reader, 3, "basic colour", basics, &role->basic) &&
        !basics[role->basic + 1])
        role->basic = THEME_NONE;
}

static void read_shades(Reader *reader, Theme *theme, Seen *seen)
{
    int role = 0;
    if (!has_values(reader, 2, 1 + THEME_MAX_SHADES, "ROLE COLOUR [7 MORE]") ||
        !reader_choice(reader, 1, "role", ROLES, &role))
        return;
    if (seen->shades[role])
        reader_fail(reader, "`shades %s` is set again; expected it once", ROLES[role]);
    seen->shades[role] = true;
    theme->roles[role].shade_count = reader->count - 2;
    for (int i = 2; i < reader->count; i++)
        read_color(reader, i, false, &theme->roles[role].shades[i - 2]);
}

static void read_line(Reader *reader, Theme *theme, Seen *seen)
{
    int keyword = 0;
    if (!reader_choice(reader, 0, "keyword", KEYWORDS, &keyword))
        return;
    if (seen->keywords[keyword] && keyword != KEYWORD_SHADES)
        reader_fail(reader, "`%s` is set again; expected it once", KEYWORDS[keyword]);
    seen->keywords[keyword] = true;
    if (keyword < ROLE_COUNT)
        read_role(reader, &theme->roles[keyword]);
    else if (keyword == KEYWORD_SHADES)
        read_shades(reader, theme, seen);
    else if (keyword == KEYWORD_BACKGROUND && has_values(reader, 1, 1, "COLOUR"))
        read_color(reader, 1, true, &theme->background);
    else if (keyword == KEYWORD_NEBULA && has_values(reader, 1, THEME_NEBULAE, "COLOUR [COLOUR]"))
        for (int i = 0; i < THEME_NEBULAE; i++)
            read_color(reader, int_min(i + 1, reader->count - 1), true, &theme->nebulae[i]);
}

/* What went with a colour that has changed would clash with the new one. */
static void fill_in(Theme *theme, const Seen *seen)
{
    for (int i = 0; i < THEME_NEBULAE; i++)
        if (theme->nebulae[i] == THEME_NONE ||
            (seen->keywords[KEYWORD_BACKGROUND] && !seen->keywords[KEYWORD_NEBULA]))
            theme->nebulae[i] = theme->background;
    for (int i = 0; i < ROLE_COUNT; i++) {
        RoleColors *role = &theme->roles[i];
        /* A theme need not know of the further seats, and their own colours read on anything. */
        const bool adapted = i >= ROLE_GREEN && i <= ROLE_SILVER && !seen->keywords[i] &&
                             seen->keywords[KEYWORD_BACKGROUND];
        if (adapted)
            role->painted = role->own;
        if (!(seen->keywords[i] || adapted) || seen->shades[i])
            continue;
        role->shades[0] = rgb_mix(role->painted, 0, 0.6);
        role->shades[1] = rgb_mix(role->painted, 0, 0.3);
        role->shades[2] = role->painted;
        role->shades[3] = rgb_mix(role->painted, 0xffffff, 0.45);
        role->shade_count = 4;
    }
}

static bool read_over(Theme *theme, Source source, Error *error)
{
    Reader reader;
    Seen seen = {0};
    reader_start_typed(&reader, source, error);
    reader.hash_colors = true;
    reader_header(&reader, "theme", THEME_FORMAT_VERSION, false);
    while (reader_next(&reader))
        read_line(&reader, theme, &seen);
    fill_in(theme, &seen);
    return !reader.failed;
}

void theme_reset(Theme *theme)
{
    Error error;
    *theme = (Theme){0};
    const bool read = read_over(theme, *assets_at(THEME_FOLDER, 0), &error);
    assert(read);
    (void)read;
}

bool theme_read(Theme *theme, Source source, Error *error)
{
    Theme read;
    theme_reset(&read);
    if (!read_over(&read, source, error))
        return false;
    *theme = read;
    return true;
}
