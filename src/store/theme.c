#include "store/theme.h"

#include "games/assets.h"
#include "os/folder.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_GREY = 232, CUBE_SIDE = 6 };

static int channel(Rgb rgb, int shift)
{
    return (int)(rgb >> shift & 0xff);
}

bool rgb_parse(const char *text, Rgb *rgb)
{
    const bool hash = *text == '#';
    const char *digits = text + (choice_same_start(text, "0x", 2) ? 2 : hash);
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    const Rgb value = (Rgb)strtoul(digits, NULL, 16);
    int number = 0;
    if (digits[length])
        return false;
    if (length == 6)
        *rgb = value;
    else if (length == 3 && hash)
        *rgb = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    else if (number_parse_int(text, &number) && number >= RGB_FIRST_FIXED &&
             number < RGB_PALETTE_SIZE)
        *rgb = rgb_of_palette(number);
    else
        return false;
    return true;
}

Rgb rgb_of_palette(int number)
{
    static const Rgb levels[CUBE_SIDE] = {0, 95, 135, 175, 215, 255};
    const int cube = number - RGB_FIRST_FIXED;
    assert(number >= RGB_FIRST_FIXED && number < RGB_PALETTE_SIZE);
    if (number >= FIRST_GREY)
        return (Rgb)(8 + 10 * (number - FIRST_GREY)) * 0x010101;
    return levels[cube / CUBE_SIDE / CUBE_SIDE] << 16 | levels[cube / CUBE_SIDE % CUBE_SIDE] << 8 |
           levels[cube % CUBE_SIDE];
}

/* A colour as the eye judges it: a lightness, and a point on a plane of hues with grey at its
 * origin. */
typedef struct {
    double light, x, y;
} Appearance;

static Appearance appearance(Rgb rgb)
{
    const double red = channel(rgb, 16);
    const double green = channel(rgb, 8);
    const double blue = channel(rgb, 0);
    return (Appearance){0.3 * red + 0.55 * green + 0.15 * blue, red - (green + blue) / 2,
                        0.87 * (green - blue)};
}

int rgb_nearest(Rgb rgb)
{
    /* The palette has few dark colours. These weights prefer a grey of the right lightness to a
     * colour of the wrong hue. */
    const double light_weight = 3;
    const double hue_weight = 2;
    const Appearance wanted = appearance(rgb);
    const double chroma = wanted.x * wanted.x + wanted.y * wanted.y + 1;
    double least = INFINITY;
    int nearest = 0;
    for (int number = RGB_FIRST_FIXED; number < RGB_PALETTE_SIZE; number++) {
        const Appearance found = appearance(rgb_of_palette(number));
        const Appearance off = {found.light - wanted.light, found.x - wanted.x, found.y - wanted.y};
        const double turn = wanted.x * found.y - wanted.y * found.x;
        const double distance = light_weight * off.light * off.light + off.x * off.x +
                                off.y * off.y + hue_weight * turn * turn / chroma;
        if (distance < least) {
            least = distance;
            nearest = number;
        }
    }
    return nearest;
}

Rgb rgb_mix(Rgb from, Rgb to, double share)
{
    Rgb mixed = 0;
    for (int shift = 0; shift <= 16; shift += 8)
        mixed |= (Rgb)(channel(from, shift) * (1 - share) + channel(to, shift) * share + 0.5)
                 << shift;
    return mixed;
}

enum { KEYWORD_BACKGROUND = ROLE_COUNT, KEYWORD_NEBULA, KEYWORD_SHADES, KEYWORD_COUNT };

#define ROLE_NAMES                                                                                \
    "faint", "plain", "rock", "mine", "blue", "red", "green", "pink", "orange", "teal", "violet", \
        "silver", "fuel", "accent", "warning"

const char *const THEME_ROLE_NAMES[ROLE_COUNT + 1] = {ROLE_NAMES};
static const char *const KEYWORDS[KEYWORD_COUNT + 1] = {ROLE_NAMES, "background", "nebula",
                                                        "shades"};

/* Which lines a file has had so far. They may come in any order. */
typedef struct {
    bool keywords[KEYWORD_COUNT];
    bool shades[ROLE_COUNT];
} SeenLines;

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

static void read_shades(Reader *reader, Theme *theme, SeenLines *seen)
{
    int role = 0;
    if (!has_values(reader, 2, 1 + THEME_MAX_SHADES, "ROLE COLOUR [7 MORE]") ||
        !reader_choice(reader, 1, "role", THEME_ROLE_NAMES, &role))
        return;
    if (seen->shades[role])
        reader_fail(reader, "`shades %s` is set again; expected it once", THEME_ROLE_NAMES[role]);
    seen->shades[role] = true;
    theme->roles[role].shade_count = reader->count - 2;
    for (int i = 2; i < reader->count; i++)
        read_color(reader, i, false, &theme->roles[role].shades[i - 2]);
}

static void read_line(Reader *reader, Theme *theme, SeenLines *seen)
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

/* Derives the nebulae and shades that the file leaves out, because those of the default theme would
 * clash with the file's colours. */
static void derive_missing_colors(Theme *theme, const SeenLines *seen)
{
    for (int i = 0; i < THEME_NEBULAE; i++)
        if (theme->nebulae[i] == THEME_NONE ||
            (seen->keywords[KEYWORD_BACKGROUND] && !seen->keywords[KEYWORD_NEBULA]))
            theme->nebulae[i] = theme->background;
    for (int i = 0; i < ROLE_COUNT; i++) {
        RoleColors *role = &theme->roles[i];
        /* A theme may leave out the third and later seats. Their `own` colours are legible on any
         * background. */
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
    SeenLines seen = {0};
    reader_start_typed(&reader, source, error);
    reader.hash_colors = true;
    reader_header(&reader, "theme", THEME_FORMAT_VERSION, false);
    while (reader_next(&reader))
        read_line(&reader, theme, &seen);
    derive_missing_colors(theme, &seen);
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

static const char EXTENSION[] = ".theme";

/* Finds the user's folder of themes. Returns false if there is none, as in a kiosk. */
static bool find_user_folder(const Paths *paths, char out[FILE_PATH_SIZE])
{
    char folder[FILE_PATH_SIZE];
    Error ignored;
    if (paths->stores_nothing || !paths->config[0])
        return false;
    file_folder_of(paths->config, folder);
    return file_path(out, &ignored, "%s/%s", folder, THEME_FOLDER);
}

static void add_name(ThemeNames *list, const char *name, size_t length)
{
    if (list->count == THEME_MAX_LISTED)
        return;
    char *text = list->text[list->count];
    utf8_format(text, THEME_NAME_SIZE, "%.*s", (int)length, name);
    /* A name that had to be cut or made printable would not lead back to its file. */
    if (length > 0 && strncmp(text, name, length) == 0 && choice_find(list->names, text) < 0)
        list->names[list->count++] = text;
}

static void add_if_theme_file(void *list, const char *name, double changed)
{
    const char *dot = strrchr(name, '.');
    (void)changed;
    if (dot && strcmp(dot, EXTENSION) == 0)
        add_name(list, name, (size_t)(dot - name));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void theme_list(const Paths *paths, ThemeNames *list)
{
    char folder[FILE_PATH_SIZE];
    int built_in = 0;
    *list = (ThemeNames){0};
    for (const Source *source; (source = assets_at(THEME_FOLDER, built_in)); built_in++)
        add_name(list, source->name, strlen(source->name));
    if (find_user_folder(paths, folder))
        folder_list(folder, add_if_theme_file, list);
    qsort(list->names + built_in, (size_t)(list->count - built_in), sizeof *list->names,
          compare_names);
}

static bool load_file(Theme *theme, const char *path, Error *error)
{
    Buffer text = {0};
    const bool loaded =
        file_read(path, &text, error) && theme_read(theme, file_source(path, &text), error);
    buffer_free(&text);
    return loaded;
}

bool theme_load(Theme *theme, const Paths *paths, const char *name, Error *error)
{
    ThemeNames list;
    char folder[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE];
    const char *home = getenv("HOME");
    const Source *built_in = assets_at(THEME_FOLDER, assets_find(THEME_FOLDER, name));
    if (built_in)
        return theme_read(theme, *built_in, error);
    theme_list(paths, &list);
    const int index = choice_find(list.names, name);
    if (index >= 0 && find_user_folder(paths, folder))
        return file_path(path, error, "%s/%s%s", folder, list.names[index], EXTENSION) &&
               load_file(theme, path, error);
    if (home && strncmp(name, "~/", 2) == 0) /* no shell has expanded it */
        return file_path(path, error, "%s%s", home, name + 1) && load_file(theme, path, error);
    if (!file_exists(name) && find_user_folder(paths, folder) &&
        file_path(path, error, "%s/%s", folder, name) && file_exists(path))
        return load_file(theme, path, error);
    if (strpbrk(name, "./") || file_exists(name))
        return load_file(theme, name, error);
    choice_refuse(error, "theme", name, list.names);
    utf8_append(error->message, ERROR_SIZE, ", or a file");
    return false;
}
