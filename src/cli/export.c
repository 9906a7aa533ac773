#include "cli/export.h"

#include "os/atomic_file.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"
#include "ui/export/cast.h"
#include "ui/export/svg.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 240, MAX_ROWS = 80 };

/* Sets the app up for a terminal that can show anything, so that only the options decide. */
static void set_look(App *app, const ExportOptions *options)
{
    int *values = app->settings.values;
    app_init(app);
    if (options->theme)
        app->theme = *options->theme;
    if (options->columns > 0 && options->format == EXPORT_CAST)
        app->height = options->rows;
    if (options->columns > 0)
        app->width = options->columns;
    app->features.claimed = DEPTH_256;
    app->features.described = DEPTH_RGB;
    values[SETTING_LOOK] = options->look;
    values[SETTING_COLORS] = options->colors;
    values[SETTING_COLOR] = !options->no_color;
    values[SETTING_DISPLAY] = options->ascii ? DISPLAY_ASCII : DISPLAY_AUTO;
    app_update_look(app);
    app->look.without_curses = true;
}

static bool write_film(Film *film, const ExportOptions *options, const char *name, Buffer *out,
                       Error *error)
{
    if (options->name)
        playback_name_seat(&film->playback, options->seat, options->name);
    if (options->format == EXPORT_SVG)
        svg_write(film, options->look == LOOK_LEAN, out);
    else
        cast_write(film, options->fps, out);
    errno = ENOMEM;
    if (out->failed)
        return error_system(error, "cannot export %s", name);
    return (film->ticks <= FILM_MAX_TICKS && out->size <= FILM_MAX_BYTES) ||
           error_set(error,
                     "%s: the export would exceed %d minutes or %d MiB; expected a shorter part",
                     name, FILM_MAX_MINUTES, FILM_MAX_BYTES / MEBIBYTE);
}

bool export_write(Source replay, ExportOptions options, Buffer *out, Error *error)
{
    Film *film = calloc(1, sizeof *film);
    if (!film)
        return error_system(error, "cannot export %s", replay.name);
    set_look(&film->app, &options);
    /* A pilot's drawings change in every tick, and can take many times the bytes of the game. */
    film->watch.drawings_hidden = options.look != LOOK_RICH;
    film->watch.following = options.follows ? FOLLOW_ONE : FOLLOW_AS_AT_FIRST;
    film->watch.followed = options.seat;
    const bool written = film_open(film, replay, options.start, options.end, error) &&
                         write_film(film, &options, replay.name, out, error);
    film_close(film);
    free(film);
    return written;
}

static bool read_format(const char *path, ExportFormat *format, Error *error)
{
    if (!path)
        return error_usage(
            error, "--start, --end and --size are for an export; expected --export FILE too");
    const char *extension = file_extension_of(path);
    *format = choice_same(extension, ".svg") ? EXPORT_SVG : EXPORT_CAST;
    return *format == EXPORT_SVG || choice_same(extension, ".cast") ||
           error_usage(error, "--export is `%.200s`; expected a name that ends in .cast or .svg",
                       path);
}

/* Takes 90, 90.5, 90s and 1:30. */
static bool read_seconds(const Arguments *arguments, OptionId option, double *seconds, Error *error)
{
    const char *text = arguments->text[option];
    char copy[NUMBER_SIZE];
    uint64_t minutes = 0;
    if (!text)
        return true;
    utf8_format(copy, sizeof copy, "%.*s", (int)strcspn(text, "s"), text);
    char *colon = strchr(copy, ':');
    const char *unit = text + strlen(copy);
    if (colon)
        *colon = '\0';
    if ((*unit && strcmp(unit, "s") != 0) || (colon && !number_parse_whole(copy, &minutes)) ||
        !number_parse_real(colon ? colon + 1 : copy, seconds) || *seconds < 0)
        return error_usage(error, "--%s is `%.40s`; expected seconds, such as 12.5 or 1:30",
                           OPTIONS[option].name, text);
    *seconds += 60 * (double)minutes;
    return true;
}

static bool read_size(const char *text, ExportOptions *options, Error *error)
{
    char columns[NUMBER_SIZE];
    if (!text)
        return true;
    const int length = (int)strcspn(text, "xX");
    utf8_format(columns, sizeof columns, "%.*s", length, text);
    if (text[length] && number_parse_int(columns, &options->columns) &&
        number_parse_int(text + length + 1, &options->rows) &&
        options->columns >= LAYOUT_MIN_WIDTH && options->columns <= MAX_COLUMNS &&
        options->rows >= LAYOUT_MIN_HEIGHT && options->rows <= MAX_ROWS)
        return true;
    return error_usage(error, "--size is `%.40s`; expected columns and rows from %dx%d to %dx%d",
                       text, LAYOUT_MIN_WIDTH, LAYOUT_MIN_HEIGHT, MAX_COLUMNS, MAX_ROWS);
}

/* The settings file describes the player's own terminal, so an export takes only its theme. */
static bool read_options(const App *app, const Arguments *arguments, ExportOptions *options,
                         Error *error)
{
    const char *const *text = arguments->text;
    *options = (ExportOptions){
        .theme = &app->theme,
        .look = text[OPTION_LOOK] ? app->settings.values[SETTING_LOOK] : LOOK_AUTO,
        .colors = text[OPTION_COLORS] ? app->settings.values[SETTING_COLORS] : COLORS_AUTO,
        .no_color = text[OPTION_NO_COLOR] != NULL,
        .ascii = text[OPTION_ASCII] != NULL,
        .fps = options_int(arguments, OPTION_FPS, 0),
    };
    if (app->venue != VENUE_HOME)
        return error_usage(error, "a kiosk stores nothing, so --export does not go with --kiosk");
    if (text[OPTION_JSON] || text[OPTION_CHECK])
        return error_usage(error, "--%s does not go with an export",
                           text[OPTION_JSON] ? "json" : "check");
    if (arguments->word_count > 1)
        return error_usage(error, "an export is of one replay; found %d", arguments->word_count);
    if (!read_format(text[OPTION_EXPORT], &options->format, error) ||
        !read_seconds(arguments, OPTION_START, &options->start, error) ||
        !read_seconds(arguments, OPTION_END, &options->end, error) ||
        !read_size(text[OPTION_SIZE], options, error))
        return false;
    return !text[OPTION_END] || options->end > options->start ||
           error_usage(error, "nothing to export from %g s to %g s; expected --end after --start",
                       options->start, options->end);
}

static bool is_same_file(const char *a, const char *b)
{
    char paths[2][FILE_PATH_SIZE];
    Error ignored; /* a file that does not exist is the same as no other */
    return file_absolute_path(a, paths[0], &ignored) && file_absolute_path(b, paths[1], &ignored) &&
           strcmp(paths[0], paths[1]) == 0;
}

bool export_command(App *app, const Arguments *arguments, Error *error)
{
    const char *path = arguments->words[0];
    const char *target = arguments->text[OPTION_EXPORT];
    ExportOptions options;
    Buffer replay = {0};
    Buffer film = {0};
    if (!read_options(app, arguments, &options, error))
        return false;
    if (is_same_file(path, target))
        return error_set(error, "%s: that is the replay itself; expected another file to export to",
                         target);
    const bool done = file_read(path, &replay, error) &&
                      export_write(file_source(path, &replay), options, &film, error) &&
                      atomic_file_write(target, &film, error);
    buffer_free(&replay);
    buffer_free(&film);
    return done;
}
