#include "cli/publish.h"

#include "cli/export.h"
#include "cli/report_page.h"
#include "os/atomic_file.h"
#include "os/folder.h"
#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

/* The CSV. */

enum { CSV_SHARE_DECIMALS = 4, SPREADSHEET_DIGITS = 15 };

/* Whether a spreadsheet would take the text for a formula, or would change it as it does 007, 1e5
 * and 3-4. */
static bool is_misread(const char *text)
{
    static const uint32_t formula_marks[] = U"=+-@＝＋－＠";
    const char *start = text + strspn(text, " ");
    const size_t digits = strspn(text, "0123456789");
    const uint32_t first = *start ? utf8_next(&start) : ' ';
    for (int i = 0; formula_marks[i]; i++)
        if (first == formula_marks[i])
            return true;
    if (!text[digits])
        return digits > SPREADSHEET_DIGITS || (digits > 1 && *text == '0');
    return digits > 0 && !text[strspn(text, "0123456789.,-/:%eE ")];
}

/* A leading apostrophe keeps a name as text. */
static void put_csv_name(const char *text, Buffer *out)
{
    buffer_put(out, is_misread(text) ? ",\"'" : ",\"");
    for (const char *c = text; *c; c++)
        buffer_add(out, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
    buffer_put(out, "\"");
}

static void put_csv_number(const Column *column, double value, Buffer *out)
{
    const int decimals = column->share ? CSV_SHARE_DECIMALS : column->decimals;
    const bool rounds_to_zero = fabs(value) * pow(10, decimals) <= 0.5;
    buffer_put(out, ",");
    if (isfinite(value))
        buffer_printf(out, "%.*f", decimals, rounds_to_zero ? 0 : value);
}

static void put_csv_row(const Standings *standings, int place, const char *name, Buffer *out)
{
    buffer_printf(out, "%d", standings->ranks[place]);
    put_csv_name(name, out);
    for (int i = 0; i < standings->column_count; i++) {
        const Column *column = &standings->columns[i];
        const Estimate figure = standings_figure(standings, place, column->kind);
        put_csv_number(column, figure.value, out);
        if (column->interval != INTERVAL_NONE) {
            put_csv_number(column, figure.interval.low, out);
            put_csv_number(column, figure.interval.high, out);
        }
    }
    buffer_put(out, "\r\n");
}

/* Excel reads a file as UTF-8 only if it starts with a byte-order mark, which other programs trip
 * over. So the mark is written only if some name needs it. */
void publish_csv(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    PublicNames names;
    Buffer rows = {0};
    public_names_make(&names, tournament->pilots, tournament->schedule.count);
    for (int place = 0; place < tournament->schedule.count; place++)
        put_csv_row(standings, place, names.of[standings->order[place]], &rows);
    if ((size_t)utf8_length(buffer_text(&rows)) < rows.size)
        buffer_put(out, "\xef\xbb\xbf");
    buffer_put(out, "rank,name");
    for (int i = 0; i < standings->column_count; i++) {
        const char *key = standings->columns[i].key;
        buffer_printf(out, ",%s", key);
        if (standings->columns[i].interval != INTERVAL_NONE)
            buffer_printf(out, ",%s_low,%s_high", key, key);
    }
    buffer_printf(out, "\r\n%s", buffer_text(&rows));
    out->failed = out->failed || rows.failed;
    buffer_free(&rows);
}

/* The report's folder. */

/* The files that a report can have, in the order in which they are written. Each kind of best game
 * has a film, and then a replay. */
enum { AT_PAGE, AT_CSV, AT_PLAYLIST, AT_GAMES, REPORT_FILES = AT_GAMES + 2 * BEST_KINDS };

static bool path_of(const char *folder, int file, char path[FILE_PATH_SIZE], Error *error)
{
    static const char *const names[] = {"index.html", REPORT_CSV_FILE, PLAYLIST_FILE};
    const int game_file = file - AT_GAMES;
    if (game_file < 0)
        return file_path(path, error, "%s/%s", folder, names[file]);
    return file_path(path, error, "%s/%s.%s", folder, BEST_KIND_NAMES[game_file / 2],
                     game_file % 2 ? "replay" : "svg");
}

static bool is_link(const char *folder, const char *path)
{
    char real_folder[FILE_PATH_SIZE];
    char real[FILE_PATH_SIZE];
    char plain[FILE_PATH_SIZE];
    Error ignored;
    return file_absolute_path(folder, real_folder, &ignored) &&
           file_absolute_path(path, real, &ignored) &&
           file_path(plain, &ignored, "%s/%s", real_folder, file_name_of(path)) &&
           strcmp(plain, real) != 0;
}

/* A file is an earlier report's if the page there is ours, and refers to it. A report has no
 * symbolic links. An empty file has nothing to lose. */
static bool check_files(const char *folder, Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer page = {0};
    bool free_to_use = true;
    for (int file = 0; free_to_use && file < REPORT_FILES; file++) {
        free_to_use = path_of(folder, file, path, error);
        if (!free_to_use || (!file_has_content(path) && !file_is_folder(path)))
            continue;
        if (file == AT_PAGE && !file_read(path, &page, error))
            free_to_use = false;
        else if (is_link(folder, path) ||
                 !report_page_owns(buffer_text(&page),
                                   file == AT_PAGE ? PLAYLIST_FILE : file_name_of(path)))
            free_to_use = error_set(error,
                                    "%s: not part of a report, so it will not be overwritten; "
                                    "expected another folder for --report",
                                    path);
    }
    buffer_free(&page);
    return free_to_use;
}

bool publish_check_folder(const char *folder, Error *error)
{
    char path[FILE_PATH_SIZE];
    AtomicFile trial;
    if (!*folder)
        return error_usage(error, "--report is empty; expected a folder");
    if (!folder_make(folder, error) || !check_files(folder, error) ||
        !path_of(folder, AT_PAGE, path, error) || !atomic_file_open(&trial, path, error))
        return false;
    atomic_file_abandon(&trial);
    return true;
}

/* Copies a replay with the overview's names, and without the pilots' logs and drawings. Those are
 * all that it has from the pilots but their commands. */
static void write_public_replay(const ShowGame *game, Buffer *out)
{
    Reader reader;
    Error ignored; /* the replay has been checked */
    int seat = 0;
    reader_start(&reader, file_source(game->title, &game->replay), &ignored);
    while (reader_next(&reader)) {
        if (reader_is(&reader, "log") || reader_is(&reader, "draw"))
            continue;
        buffer_put(out, reader.words[0]);
        if (reader_is(&reader, "player") && seat < game->overview.seat_count)
            buffer_word(out, game->overview.seats[seat++].name);
        else
            for (int i = 1; i < reader.count; i++)
                buffer_printf(out, " %s", reader.words[i]);
        buffer_put(out, "\n");
    }
}

/* The film is made from the public replay, so it can hold nothing that the replay does not. */
static bool write_game(const ShowGame *game, Buffer *film, Buffer *replay, Error *error)
{
    const ReplayOverview *overview = &game->overview;
    int order[MAX_SEATS];
    overview_list(overview, order);
    const ExportOptions options = {EXPORT_SVG, .start = (double)overview->start * TICK_SECONDS,
                                   .end = (double)overview->end * TICK_SECONDS, .seat = order[0],
                                   .follows = overview->seat_count > PAIR_SEATS};
    write_public_replay(game, replay);
    return export_write(file_source(game->title, replay), options, film, error);
}

/* Stale files go first, and the page is written before the rest. So wherever this is cut short,
 * each of our files is one that the page refers to, and the next report may replace it. */
static bool store_files(const char *folder, const Buffer texts[REPORT_FILES], Error *error)
{
    char path[FILE_PATH_SIZE];
    for (int file = 0; file < REPORT_FILES; file++) {
        if (!path_of(folder, file, path, error))
            return false;
        if (texts[file].size == 0 && file_has_content(path) && remove(path) != 0)
            return error_system(error, "%s", path);
    }
    for (int file = 0; file < REPORT_FILES; file++)
        if (texts[file].size > 0 &&
            !(path_of(folder, file, path, error) && atomic_file_write(path, &texts[file], error)))
            return false;
    return true;
}

bool publish_report(const char *folder, const Terms *terms, const Standings *standings,
                    const BestGames *best, Error *error)
{
    Playlist playlist = {0};
    Buffer texts[REPORT_FILES] = {0};
    bool done = publish_check_folder(folder, error) &&
                playlist_add_contest(&playlist, standings, best, error);
    for (int i = 0; done && i < best->count; i++) {
        Buffer *film = &texts[AT_GAMES + 2 * best->games[i].kind];
        done = write_game(&playlist.games[i], film, film + 1, error);
    }
    if (done) {
        report_page_write(terms, standings, &playlist, &texts[AT_PAGE]);
        publish_csv(standings, &texts[AT_CSV]);
        playlist_write(&playlist, &texts[AT_PLAYLIST]);
        done = store_files(folder, texts, error);
    }
    for (int file = 0; file < REPORT_FILES; file++)
        buffer_free(&texts[file]);
    playlist_free(&playlist);
    return done;
}
