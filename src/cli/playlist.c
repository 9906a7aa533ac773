#include "cli/playlist.h"

#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* What a replay does not say of its game. */
typedef struct {
    int kind;
    char title[SCENE_TEXT_SIZE], why[ERROR_SIZE];
} ListedGame;

typedef struct {
    ListedGame games[BEST_KINDS];
    int count;
} ListedGames;

static int rank_of(const ShowTable *table, const char *name)
{
    for (int row = 0; row < table->count; row++)
        if (strcmp(table->rows[row].name, name) == 0)
            return table->rows[row].rank;
    return 0;
}

/* `names` replace those in the replay, unless that is NULL. */
static bool add_game(Playlist *playlist, const ListedGame *listed, const char *path,
                     const char *const *names, Error *error)
{
    ShowGame *game = playlist_add(playlist, path, error);
    if (!game)
        return false;
    game->kind = BEST_KIND_NAMES[listed->kind];
    memcpy(game->title, listed->title, sizeof game->title);
    memcpy(game->why, listed->why, sizeof game->why);
    for (int seat = 0; seat < game->overview.seat_count; seat++) {
        SeatOverview *player = &game->overview.seats[seat];
        if (names && names[seat])
            utf8_format(player->name, sizeof player->name, "%s", names[seat]);
        player->rank = rank_of(&playlist->table, player->name);
    }
    return true;
}

static bool start_table(ShowTable *table, Error *error)
{
    assert(!table->rows);
    table->rows = calloc(TOURNAMENT_MAX_PILOTS, sizeof *table->rows);
    return table->rows || error_system(error, "cannot make the standings");
}

Interval playlist_scale(const Standings *standings)
{
    const Column *column = standings_ranked_by(standings);
    Interval scale = {INFINITY, -INFINITY};
    double least = INFINITY;
    if (column->share)
        return (Interval){0, 1};
    for (int place = 0; place < standings->tournament->schedule.count; place++) {
        const Estimate figure = standings_figure(standings, place, column->kind);
        least = fmin(least, figure.value);
        scale.low = fmin(scale.low, fmin(figure.value, figure.interval.low));
        scale.high = fmax(scale.high, fmax(figure.value, figure.interval.high));
    }
    /* An entrant that loses every game has a vast margin below it, which would squeeze the rest. */
    const Estimate first = standings_figure(standings, 0, column->kind);
    scale.low = fmax(scale.low, least - (first.value - first.interval.low));
    return scale.low < scale.high ? scale : (Interval){0, fmax(1, scale.high)};
}

/* Returns where a value lies on the scale, from 0 to 1, or `otherwise` if it is not known. */
static double place_on(Interval scale, double value, double otherwise)
{
    return isnan(value) ? otherwise : clamp((value - scale.low) / (scale.high - scale.low), 0, 1);
}

static void fill_row(ShowRow *row, const Standings *standings, int place, Interval scale)
{
    const Column *column = standings_ranked_by(standings);
    const Estimate figure = standings_figure(standings, place, column->kind);
    const double won = standings_figure(standings, place, FIGURE_WON).value;
    char low[FIGURE_TEXT_SIZE];
    char high[FIGURE_TEXT_SIZE];
    row->rank = standings->ranks[place];
    utf8_format(row->figures[0], SHOW_FIGURE_SIZE, "%s", column_format(column, figure.value, low));
    if (!isnan(figure.interval.low))
        utf8_format(row->figures[1], SHOW_FIGURE_SIZE, "%s to %s",
                    column_format(column, figure.interval.low, low),
                    column_format(column, figure.interval.high, high));
    utf8_format(row->figures[2], SHOW_FIGURE_SIZE, "%s", column_format(&(Column){0}, won, low));
    row->mark = place_on(scale, figure.value, 0);
    row->low = place_on(scale, figure.interval.low, row->mark);
    row->high = place_on(scale, figure.interval.high, row->mark);
}

static void fill_table(ShowTable *table, const Standings *standings, const PublicNames *names)
{
    const Tournament *tournament = standings->tournament;
    const char *const headings[] = {standings_ranked_by(standings)->title, "95% interval", "won"};
    const Interval scale = playlist_scale(standings);
    utf8_format(table->caption, sizeof table->caption, "%s %ld game%s",
                tournament_is_complete(tournament) ? "of all" : "so far, after", tournament->played,
                plural(tournament->played));
    for (int i = 0; i < SHOW_FIGURES; i++)
        utf8_format(table->headings[i], SHOW_FIGURE_SIZE, "%s", headings[i]);
    table->count = tournament->schedule.count;
    for (int place = 0; place < table->count; place++) {
        memcpy(table->rows[place].name, names->of[standings->order[place]], SEAT_NAME_SIZE);
        fill_row(&table->rows[place], standings, place, scale);
    }
}

bool playlist_add_contest(Playlist *playlist, const Standings *standings, const BestGames *best,
                          Error *error)
{
    const Tournament *tournament = standings->tournament;
    PublicNames names;
    if (!start_table(&playlist->table, error))
        return false;
    public_names_make(&names, tournament->pilots, tournament->schedule.count);
    fill_table(&playlist->table, standings, &names);
    for (const BestGame *each = best->games; each < best->games + best->count; each++) {
        ListedGame listed = {(int)each->kind};
        utf8_format(listed.title, sizeof listed.title, "%s", each->title);
        utf8_format(listed.why, sizeof listed.why, "%s", each->why);
        const char *players[MAX_SEATS] = {0};
        for (int seat = 0; seat < tournament->schedule.seats; seat++)
            players[seat] = names.of[each->pairing.pilots[seat]];
        if (!add_game(playlist, &listed, each->replay, players, error))
            return false;
    }
    return true;
}

static void write_figures(const char figures[SHOW_FIGURES][SHOW_FIGURE_SIZE], Buffer *out)
{
    for (int i = 0; i < SHOW_FIGURES; i++)
        buffer_word(out, figures[i]);
    buffer_put(out, "\n");
}

void playlist_write(const Playlist *playlist, Buffer *out)
{
    const ShowTable *table = &playlist->table;
    buffer_printf(out, "spaceballs-show %d\ntable", PLAYLIST_FORMAT_VERSION);
    buffer_word(out, table->caption);
    write_figures(table->headings, out);
    for (const ShowRow *row = table->rows; row < table->rows + table->count; row++) {
        buffer_printf(out, "row %d %.3f %.3f %.3f", row->rank, row->low, row->mark, row->high);
        buffer_word(out, row->name);
        write_figures(row->figures, out);
    }
    for (int i = 0; i < playlist->count; i++) {
        const ShowGame *game = &playlist->games[i];
        buffer_printf(out, "game %s", game->kind);
        buffer_word(out, game->title);
        buffer_word(out, game->why);
        buffer_put(out, "\n");
    }
}

/* The figures are the last words of the line. */
static void read_figures(const Reader *reader, char figures[SHOW_FIGURES][SHOW_FIGURE_SIZE])
{
    for (int i = 0; i < SHOW_FIGURES; i++)
        reader_text(reader, reader->count - SHOW_FIGURES + i, figures[i], SHOW_FIGURE_SIZE);
}

static bool read_row(Reader *reader, ShowTable *table)
{
    if (table->count == TOURNAMENT_MAX_PILOTS)
        return reader_fail(reader, "too many rows; expected at most %d", TOURNAMENT_MAX_PILOTS);
    if (!reader_form(reader, "row RANK LOW MARK HIGH NAME FIGURE INTERVAL WON"))
        return false;
    ShowRow *row = &table->rows[table->count++];
    reader_text(reader, 5, row->name, sizeof row->name);
    read_figures(reader, row->figures);
    return reader_int(reader, 1, "the rank", 1, TOURNAMENT_MAX_PILOTS, &row->rank) &&
           reader_real(reader, 2, "the bar's low end", 0, 1, &row->low) &&
           reader_real(reader, 3, "the bar's mark", 0, 1, &row->mark) &&
           reader_real(reader, 4, "the bar's high end", 0, 1, &row->high);
}

static bool read_game(Reader *reader, ListedGames *listed)
{
    const char *kinds[BEST_KINDS + 1] = {0};
    if (listed->count == BEST_KINDS)
        return reader_fail(reader, "too many games; expected at most %d", BEST_KINDS);
    if (!reader_form(reader, "game KIND TITLE REASON"))
        return false;
    ListedGame *game = &listed->games[listed->count++];
    memcpy(kinds, BEST_KIND_NAMES, BEST_KINDS * sizeof *kinds);
    reader_text(reader, 2, game->title, sizeof game->title);
    reader_text(reader, 3, game->why, sizeof game->why);
    return reader_choice(reader, 1, "kind of game", kinds, &game->kind);
}

static bool read_file(Source source, ShowTable *table, ListedGames *listed, Error *error)
{
    static const char *const keywords[] = {"row", "game", NULL};
    Reader reader;
    reader_start(&reader, source, error);
    if (!reader_header(&reader, "show", PLAYLIST_FORMAT_VERSION, true) ||
        !reader_expect(&reader, "table CAPTION FIGURE INTERVAL WON") || !start_table(table, error))
        return false;
    reader_text(&reader, 1, table->caption, sizeof table->caption);
    read_figures(&reader, table->headings);
    while (reader_next(&reader)) {
        if (reader_is(&reader, "row"))
            read_row(&reader, table);
        else if (reader_is(&reader, "game"))
            read_game(&reader, listed);
        else
            reader_refuse(&reader, "keyword", reader.words[0], keywords);
    }
    return !reader.failed;
}

bool playlist_check(Source source, Error *error)
{
    ShowTable table = {0};
    const bool read = read_file(source, &table, &(ListedGames){0}, error);
    free(table.rows);
    return read;
}

bool playlist_add_report(Playlist *playlist, const char *folder, Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer text = {0};
    ListedGames listed = {0};
    bool read = file_path(path, error, "%s/" PLAYLIST_FILE, folder) &&
                file_read(path, &text, error) &&
                read_file(file_source(path, &text), &playlist->table, &listed, error);
    buffer_free(&text);
    for (const ListedGame *game = listed.games; read && game < listed.games + listed.count; game++)
        read = file_path(path, error, "%s/%s.replay", folder, BEST_KIND_NAMES[game->kind]) &&
               add_game(playlist, game, path, NULL, error);
    return read;
}
