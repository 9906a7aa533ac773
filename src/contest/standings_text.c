#include "contest/standings_text.h"

#include "os/file.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <string.h>

enum { NAME_SIZE = 200, MIN_NAME_WIDTH = 5, MAX_NAME_WIDTH = 60, OUTCOME_SIZE = 48 };

enum { MIN_FIGURE_WIDTH = 5, MIN_CROSS_WIDTH = 4, USUAL_COLUMNS = 80, MAX_SECTIONS = 3 };

/* With more pilots, the cross table pushes the ranks out of the window. */
enum { MAX_PILOTS_IN_WINDOW = 10 };

/* With more, it is too long for anybody to read, and only the JSON has it. */
enum { MAX_PILOTS_IN_CROSS = 32 };

/* The cells of a column: the figure, and the ends of its interval. */
typedef enum { CELL_VALUE, CELL_LOW, CELL_HIGH, CELLS } CellKind;

typedef struct {
    const Standings *standings;
    int count;                       /* of pilots */
    int widths[FIGURE_KINDS][CELLS]; /* by column */
    bool programs;                   /* some pilot has conduct to show */
    int rank_width;                  /* of a rank, a mark for a tie, and a space */
    int name_width;                  /* a longer name has a line of its own, if `narrow` */
    bool narrow;
    int columns; /* that the cross table may fill */
} Layout;

static int name_width(const Tournament *tournament)
{
    int width = utf8_width("pilot");
    for (int i = 0; i < tournament->schedule.count; i++)
        width = int_clamp(utf8_width(pilot_label(&tournament->pilots[i])), width, MAX_NAME_WIDTH);
    return width;
}

static const char *name_of(const Tournament *tournament, int pilot, char name[NAME_SIZE])
{
    utf8_format(name, NAME_SIZE, "%s", pilot_label(&tournament->pilots[pilot]));
    return name;
}

static void put_name(const Tournament *tournament, int pilot, Buffer *out)
{
    char name[NAME_SIZE];
    const int padding = name_width(tournament) - utf8_width(name_of(tournament, pilot, name));
    buffer_printf(out, "%s%*s", name, int_max(0, padding), "");
}

static bool has_conduct(const PilotTotals *totals)
{
    return totals->faults.forfeits > 0 || totals->thinking.answers > 0;
}

static bool is_shown(const Layout *layout, int column, int section)
{
    const Column *shown = &layout->standings->columns[column];
    return shown->section == section && (layout->programs || shown->kind < FIGURE_FORFEITS);
}

static bool shows_interval(const Column *column)
{
    return column->interval == INTERVAL_RANGE || column->interval == INTERVAL_MARGIN;
}

static const char *format_cell(const Column *column, Estimate figure, CellKind cell,
                               char text[FIGURE_TEXT_SIZE])
{
    const double end = cell == CELL_LOW ? figure.interval.low : figure.interval.high;
    if (cell == CELL_VALUE)
        return column_format(column, figure.value, text);
    if (isnan(end))
        return "";
    if (column->interval == INTERVAL_MARGIN) {
        utf8_format(text, FIGURE_TEXT_SIZE, "%+ld", lround(end - figure.value));
    } else {
        column_format(column, end, text);
        text[strcspn(text, "%")] = '\0';
    }
    return text;
}

static void measure_column(Layout *layout, int index)
{
    const Column *column = &layout->standings->columns[index];
    int *widths = layout->widths[index];
    char text[FIGURE_TEXT_SIZE];
    for (int cell = 0; cell < CELLS; cell++) {
        widths[cell] = MIN_FIGURE_WIDTH;
        for (int place = 0; place < layout->count; place++) {
            const Estimate figure = standings_figure(layout->standings, place, column->kind);
            widths[cell] = int_max(widths[cell],
                                   utf8_width(format_cell(column, figure, (CellKind)cell, text)));
        }
    }
    widths[CELL_VALUE] = int_max(widths[CELL_VALUE], utf8_width(column->title));
    /* The details have room to spare, and a figure with an interval must stand apart. */
    if (column->section > 0 || (shows_interval(column) && !column->share))
        widths[CELL_VALUE]++;
    if (column->share)
        widths[CELL_VALUE] =
            int_max(widths[CELL_VALUE], utf8_width(column->section ? "  100.0%" : "100.0%"));
}

static const char *between_ends(const Column *column)
{
    return column->interval == INTERVAL_RANGE ? " to " : " ";
}

static void put_titles(const Layout *layout, int section, Buffer *out)
{
    for (int i = 0; i < layout->standings->column_count; i++) {
        const Column *column = &layout->standings->columns[i];
        const int *widths = layout->widths[i];
        if (!is_shown(layout, i, section))
            continue;
        buffer_printf(out, " %*s", widths[CELL_VALUE], column->title);
        if (shows_interval(column))
            buffer_printf(out, " %*s",
                          widths[CELL_LOW] + utf8_width(between_ends(column)) + widths[CELL_HIGH],
                          column->interval == INTERVAL_RANGE ? "95% interval" : "95% margin");
    }
}

static Layout layout_of(const Standings *standings, int columns)
{
    const Tournament *tournament = standings->tournament;
    const int count = tournament->schedule.count;
    Layout layout = {standings, count, .rank_width = count < 100 ? 4 : 5};
    int figures_width = 0;
    for (int i = 0; i < count; i++)
        layout.programs = layout.programs || has_conduct(&tournament->of[i]);
    for (int i = 0; i < standings->column_count; i++)
        measure_column(&layout, i);
    for (int section = 0; section < MAX_SECTIONS; section++) {
        Buffer titles = {0};
        put_titles(&layout, section, &titles);
        figures_width = int_max(figures_width, (int)titles.size);
        buffer_free(&titles);
    }
    const int room = int_max(MIN_NAME_WIDTH, columns - layout.rank_width - figures_width);
    layout.narrow = columns > 0 && name_width(tournament) > room;
    layout.name_width = layout.narrow ? room : name_width(tournament);
    layout.columns = int_max(columns > 0 ? columns : USUAL_COLUMNS,
                             layout.rank_width + layout.name_width + figures_width);
    return layout;
}

static void put_place(const Layout *layout, int place, Buffer *out)
{
    const Standings *standings = layout->standings;
    buffer_printf(out, "%*d%s ", layout->rank_width - 2, standings->ranks[place],
                  standings_is_tied(standings, place) ? "=" : " ");
    char name[NAME_SIZE];
    const int padding = layout->name_width -
                        utf8_width(name_of(standings->tournament, standings->order[place], name));
    if (padding < 0 && layout->narrow)
        buffer_printf(out, "%s\n%*s", name, layout->rank_width + layout->name_width, "");
    else
        buffer_printf(out, "%s%*s", name, int_max(0, padding), "");
}

static void end_line(Buffer *out)
{
    while (out->size > 0 && out->data[out->size - 1] == ' ')
        buffer_truncate(out, out->size - 1);
    buffer_put(out, "\n");
}

static void put_figure(const Column *column, const int widths[CELLS], Estimate figure, Buffer *out)
{
    char texts[CELLS][FIGURE_TEXT_SIZE];
    buffer_printf(out, " %*s", widths[CELL_VALUE],
                  format_cell(column, figure, CELL_VALUE, texts[CELL_VALUE]));
    if (shows_interval(column))
        buffer_printf(out, " %*s%*s%*s", widths[CELL_LOW],
                      format_cell(column, figure, CELL_LOW, texts[CELL_LOW]),
                      utf8_width(between_ends(column)),
                      isnan(figure.interval.low) ? "" : between_ends(column), widths[CELL_HIGH],
                      format_cell(column, figure, CELL_HIGH, texts[CELL_HIGH]));
}

static void write_row(const Layout *layout, int section, int place, Buffer *out)
{
    const Standings *standings = layout->standings;
    put_place(layout, place, out);
    for (int i = 0; i < standings->column_count; i++) {
        const Column *column = &standings->columns[i];
        const Estimate figure = standings_figure(standings, place, column->kind);
        if (column->kind >= FIGURE_FORFEITS &&
            (isnan(figure.value) || !has_conduct(standings_totals(standings, place))))
            break;
        if (is_shown(layout, i, section))
            put_figure(column, layout->widths[i], figure, out);
    }
    end_line(out);
}

/* Writes one table, unless it has no figures. */
static void write_section(const Layout *layout, int section, Buffer *out)
{
    bool any = false;
    for (int i = 0; i < layout->standings->column_count; i++)
        any = any || is_shown(layout, i, section);
    if (!any)
        return;
    buffer_printf(out, "%s%*s%-*s", section > 0 ? "\n" : "", layout->rank_width, "",
                  layout->name_width, "pilot");
    put_titles(layout, section, out);
    end_line(out);
    for (int place = 0; place < layout->count; place++)
        write_row(layout, section, place, out);
}

static void write_sections(const Layout *layout, Buffer *out)
{
    for (int section = 0; section < MAX_SECTIONS; section++)
        write_section(layout, section, out);
}

static void write_sprt(const Tournament *tournament, Buffer *out)
{
    const Sprt *sprt = tournament->sprt;
    const SprtState state = tournament_test(tournament);
    char names[SPRT_PILOTS][NAME_SIZE];
    buffer_printf(out, "\nSPRT of %g against %g Elo, after %ld seed%s: LLR %.2f (%.2f to %.2f)\n",
                  sprt->elo1, sprt->elo0, tournament->whole_seeds, plural(tournament->whole_seeds),
                  state.ratio, state.lower, state.upper);
    sprt_write_verdict(sprt, state.verdict, name_of(tournament, 0, names[0]),
                       name_of(tournament, 1, names[1]), out);
    buffer_put(out, "\n");
    if (tournament->verdict == SPRT_OPEN && tournament_test_is_over(tournament))
        buffer_put(out, "The test has stopped, since the games keep repeating each other.\n");
}

void standings_write_table(const Standings *standings, int columns, Buffer *out)
{
    const Layout layout = layout_of(standings, columns);
    write_sections(&layout, out);
    if (standings->tournament->sprt)
        write_sprt(standings->tournament, out);
}

/* Writes the columns of the cross table from `first` up to `end`. */
static void write_cross_part(const Layout *layout, int first, int end, int width, Buffer *out)
{
    const Standings *standings = layout->standings;
    char text[FIGURE_TEXT_SIZE];
    buffer_printf(out, "\n%*s", layout->rank_width + layout->name_width, "");
    for (int column = first; column < end; column++)
        buffer_printf(out, " %*d", width, column + 1);
    end_line(out);
    for (int row = 0; row < layout->count; row++) {
        put_place(layout, row, out);
        for (int column = first; column < end; column++)
            buffer_printf(
                out, " %*s", width,
                column_format(&standings->cross, standings_cross(standings, row, column), text));
        end_line(out);
    }
}

/* A cross table that is too wide is cut into even parts, one below the other. */
static void write_cross(const Layout *layout, Buffer *out)
{
    const Standings *standings = layout->standings;
    const int width = standings->cross.share ? MIN_CROSS_WIDTH : MIN_FIGURE_WIDTH;
    const int room = layout->columns - layout->rank_width - layout->name_width;
    const int most = room > width ? room / (width + 1) : 1;
    const int parts = (layout->count + most - 1) / most;
    const int each = (layout->count + parts - 1) / parts;
    buffer_printf(out, "\n%s:\n", standings->cross.meaning);
    for (int first = 0; first < layout->count; first += each)
        write_cross_part(layout, first, int_min(first + each, layout->count), width, out);
}

static void write_meanings(const Standings *standings, Buffer *out)
{
    bool begun = false;
    for (int i = 0; i < standings->column_count; i++) {
        if (!standings->columns[i].meaning)
            continue;
        if (!begun)
            buffer_printf(out, "\n%s\n", standings->ranking);
        buffer_printf(out, "  %s\n", standings->columns[i].meaning);
        begun = true;
    }
}

/* Writes one kind of fault for every pilot, under the heading if there is any. */
static void write_faults(const Standings *standings, const char *heading,
                         void (*write)(const Faults *, const char *who, Buffer *), Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    Buffer list = {0};
    for (int place = 0; place < tournament->schedule.count; place++) {
        const int pilot = standings->order[place];
        char name[NAME_SIZE];
        write(&tournament->of[pilot].faults, name_of(tournament, pilot, name), &list);
    }
    if (list.size > 0)
        buffer_printf(out, "%s%s", heading, list.data);
    buffer_free(&list);
}

void standings_write(const Standings *standings, int columns, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const Layout layout = layout_of(standings, columns);
    const char *remark = strstr(standings->heading, "; ");
    if (remark) /* both halves together would not fit a line */
        buffer_printf(out, "%.*s;\n%s\n", (int)(remark - standings->heading), standings->heading,
                      remark + strlen("; "));
    else
        buffer_printf(out, "%s\n", standings->heading);
    redundancy_write(tournament->redundancy, tournament->counted, out);
    buffer_put(out, "\n");
    write_sections(&layout, out);
    if (layout.count <= MAX_PILOTS_IN_CROSS)
        write_cross(&layout, out);
    write_faults(standings, "\nForfeits:\n", faults_write_forfeits, out);
    write_faults(standings, FAULTS_STRAYS_HEADING, faults_write_strays, out);
    if (layout.count > MAX_PILOTS_IN_WINDOW) { /* the ranks have scrolled away by now */
        buffer_put(out, "\nThe standings again:\n");
        write_section(&layout, 0, out);
    }
    write_meanings(standings, out);
    if (tournament->sprt)
        write_sprt(tournament, out);
}

/* Says who won or, for a pilot that flew alone, its points. */
static void format_outcome(const ContestResult *result, char text[OUTCOME_SIZE])
{
    const Report *report = &result->report;
    if (result->seat_count == 1)
        utf8_format(text, OUTCOME_SIZE, "%d: %s", merit_points(match_merit(result, 0)),
                    report->reason);
    else if (result->winner == NO_SEAT)
        utf8_format(text, OUTCOME_SIZE, "drawn: %s", report->reason);
    else
        utf8_format(text, OUTCOME_SIZE, "%s won: %s", result->game->seats.names[result->winner],
                    report->reason);
}

void standings_write_game(const Tournament *tournament, Pairing pairing,
                          const ContestResult *result, const char *replay, Buffer *rows)
{
    const int seats = tournament->schedule.seats;
    char outcome[OUTCOME_SIZE];
    char file[FILE_PATH_SIZE];
    if (rows->size == 0) {
        buffer_printf(rows, "%6s", "seed");
        for (int seat = 0; seat < seats; seat++)
            buffer_printf(rows, "  %-*s", name_width(tournament), result->game->seats.names[seat]);
        buffer_printf(rows, "  %-18s %s\n", "result", "replay");
    }
    buffer_printf(rows, "%6" PRIu64, pairing.seed);
    for (int seat = 0; seat < seats; seat++) {
        buffer_put(rows, "  ");
        put_name(tournament, pairing.pilots[seat], rows);
    }
    format_outcome(result, outcome);
    utf8_format(file, sizeof file, "%s", replay);
    buffer_printf(rows, "  %-18s %s\n", outcome, file);
}
