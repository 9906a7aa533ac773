#include "cli/report_page.h"

#include "games/assets.h"
#include "games/rule_sets.h"
#include "text/utf8.h"
#include "ui/export/sprites.h"

#include <inttypes.h>
#include <string.h>

#define GENERATOR "<meta name=\"generator\" content=\"spaceballs\">"

enum {
    PODIUM_PLACES = 3,
    /* With more entrants, each column of the cross table stands for several. */
    MAX_CROSS_COLUMNS = 32,
    GROUPED_CROSS_COLUMNS = 20,
    SHADES = 5, /* on either side of an even share; the style sheet has a class for each */
};

/* A forfeit's own message may quote a log or a path, so the page explains only its cause. */
static const char *const CAUSES[FORFEIT_CAUSES] = {
    [FORFEIT_START] = "It did not start",
    [FORFEIT_EXIT] = "It ended in the middle of a game",
    [FORFEIT_TIME] = "One answer took too long",
    [FORFEIT_BUDGET] = "Its answers together took too long",
    [FORFEIT_OUTPUT] = "It wrote something that is not an answer",
    [FORFEIT_LIMIT] = "It took too much memory, or too many threads or files",
};

/* For the columns that the text of the standings does not explain. */
static const char *const MEANINGS[FIGURE_KINDS] = {
    [FIGURE_SCORE] = "the share of its games that it won, with a draw as half.",
    [FIGURE_ELO] = ("a rating from all the games. An entrant that leads another by 100 is expected "
                    "to score 64% against it. The mean is 0."),
    [FIGURE_STRAYS] = "the games in which it wrote a line too many, and so answered late.",
    [FIGURE_MEAN_MS] = "the mean time that it took over an answer, in milliseconds.",
    [FIGURE_LONGEST_MS] = "the time of its slowest answer, in milliseconds.",
};

typedef struct {
    const Standings *standings;
    const Playlist *playlist;
    const ShowRow *rows; /* one for each place */
    int count;
    Buffer *out;
} Page;

/* Appends text that may hold anything, between two pieces of markup. */
static void put_text(Buffer *out, const char *before, const char *text, const char *after)
{
    buffer_put(out, before);
    sprites_write_escaped(text, out);
    buffer_put(out, after);
}

/* A name in a script that runs from right to left must not reorder its neighbours. */
static void put_name(Buffer *out, const char *name)
{
    put_text(out, "<bdi>", name, "</bdi>");
}

static void begin_section(Buffer *out, const char *id, const char *heading)
{
    buffer_printf(out, "<section id=\"%s\">\n<h2>%s</h2>\n", id, heading);
}

/* A table that is wider than the window scrolls by itself, also from the keyboard. */
static void begin_table(Buffer *out, const char *classes, const char *caption)
{
    put_text(out, "<div class=\"scroll\" tabindex=\"0\" role=\"region\" aria-label=\"", caption,
             "\">\n");
    buffer_printf(out, "<table class=\"%s\">\n", classes);
    put_text(out, "<caption>", caption,
             "</caption>\n<thead><tr><th scope=\"col\" class=\"who\">entrant</th>");
}

static void end_table(Buffer *out)
{
    buffer_put(out, "</tbody>\n</table>\n</div>\n");
}

static void put_rank(const Page *page, int place)
{
    const int rank = page->rows[place].rank;
    buffer_printf(page->out, "<span class=\"rank r%d\">%d%s</span> ", rank, rank,
                  standings_is_tied(page->standings, place) ? "=" : "");
}

static void begin_row(const Page *page, int place)
{
    buffer_put(page->out, "<tr><th scope=\"row\" class=\"who\"><div>");
    put_rank(page, place);
    put_name(page->out, page->rows[place].name);
    buffer_put(page->out, "</div></th>");
}

static void write_head(const Page *page)
{
    const char *game = page->standings->tournament->schedule.game->title;
    buffer_printf(
        page->out,
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" GENERATOR
        "\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>%s contest · spaceballs</title>\n"
        "<link rel=\"alternate\" type=\"text/plain\" href=\"" PLAYLIST_FILE "\">\n"
        "<style>\n%s</style>\n</head>\n<body>\n",
        game, assets_at("report", assets_find("report", "style"))->text);
}

/* There is no podium until the leaders have a figure to stand on. */
static void write_podium(const Page *page)
{
    const Column *column = standings_ranked_by(page->standings);
    if (page->standings->tournament->counted == 0)
        return;
    buffer_put(page->out, "<ol class=\"podium\">\n");
    for (int place = 0; place < int_min(page->count, PODIUM_PLACES); place++) {
        buffer_put(page->out, "<li>");
        put_rank(page, place);
        put_name(page->out, page->rows[place].name);
        buffer_printf(page->out, " <small>%s %s</small></li>\n", column->title,
                      page->rows[place].figures[0]);
    }
    buffer_put(page->out, "</ol>\n");
}

static void write_banner(const Page *page, const Terms *terms)
{
    static const char *const choices[RULE_CHOICES] = {"rules", "ship", "difficulty"};
    const Tournament *tournament = page->standings->tournament;
    const Playlist *playlist = page->playlist;
    Buffer *out = page->out;
    buffer_printf(out,
                  "<header>\n<p class=\"brand\">spaceballs</p>\n<h1>%s contest</h1>\n"
                  "<dl class=\"facts\">\n<div><dt>entrants</dt><dd>%d</dd></div>\n"
                  "<div><dt>games</dt><dd>%ld</dd></div>\n",
                  tournament->schedule.game->title, page->count, tournament->played);
    bool rules_count = false;
    for (int i = 0; i < page->count; i++)
        rules_count =
            rules_count || rule_sets_affect(tournament->schedule.game, page->rows[i].name);
    for (int i = 0; rules_count && i < RULE_CHOICES && terms->choices[i][0]; i++) {
        buffer_printf(out, "<div><dt>%s</dt>", choices[i]);
        put_text(out, "<dd>", terms->choices[i], "</dd></div>\n");
    }
    buffer_put(out, "</dl>\n");
    if (!tournament_is_complete(tournament))
        buffer_printf(out,
                      "<p class=\"warning\">This contest is incomplete: %ld of its %ld games have "
                      "been played.</p>\n",
                      tournament->played, schedule_games(&tournament->schedule));
    write_podium(page);
    buffer_printf(out,
                  "<nav><a href=\"#standings\">Standings</a> %s<a href=\"#cross\">Head to head</a> "
                  "<a href=\"#forfeits\">Forfeits</a> <a href=\"#reading\">How to read this</a>"
                  "</nav>\n</header>\n",
                  playlist->count > 0 ? "<a href=\"#games\">Best games</a> " : "");
}

static void put_figure(const Page *page, int place, const Column *column, const char *attributes)
{
    const Estimate figure = standings_figure(page->standings, place, column->kind);
    char text[FIGURE_TEXT_SIZE];
    char high[FIGURE_TEXT_SIZE];
    buffer_printf(page->out, "<td%s>%s", attributes, column_format(column, figure.value, text));
    if (column->interval == INTERVAL_MARGIN && !isnan(figure.interval.low))
        buffer_printf(page->out, " <small>%+ld %+ld</small>",
                      lround(figure.interval.low - figure.value),
                      lround(figure.interval.high - figure.value));
    else if (column->interval != INTERVAL_NONE && !isnan(figure.interval.low))
        buffer_printf(page->out, " <small>%s to %s</small>",
                      column_format(column, figure.interval.low, text),
                      column_format(column, figure.interval.high, high));
    buffer_put(page->out, "</td>");
}

/* Writes a row's cells of the main table or of the details, or their headings for a place of -1.
 * The figure that decides the order is not among them. */
static void put_other_columns(const Page *page, int place, bool details)
{
    const Standings *standings = page->standings;
    for (int i = 0; i < standings->column_count; i++) {
        const Column *column = &standings->columns[i];
        if ((column->section > 0) != details || column == standings_ranked_by(standings))
            continue;
        if (place < 0)
            put_text(page->out, "<th scope=\"col\">", column->title, "</th>");
        else
            put_figure(page, place, column, "");
    }
    buffer_put(page->out, place < 0 ? "</tr></thead>\n<tbody>\n" : "</tr>\n");
}

static void write_details(const Page *page)
{
    const Standings *standings = page->standings;
    if (standings->columns[standings->column_count - 1].section == 0)
        return;
    buffer_put(page->out, "<details>\n<summary>More figures</summary>\n");
    begin_table(page->out, "figures", "More figures");
    put_other_columns(page, -1, true);
    for (int place = 0; place < page->count; place++) {
        begin_row(page, place);
        put_other_columns(page, place, true);
    }
    end_table(page->out);
    buffer_put(page->out, "</details>\n");
}

static void write_standings(const Page *page)
{
    const Standings *standings = page->standings;
    const Column *ranked_by = standings_ranked_by(standings);
    const Interval scale = playlist_scale(standings);
    char low[FIGURE_TEXT_SIZE];
    char high[FIGURE_TEXT_SIZE];
    Buffer *out = page->out;
    begin_section(out, "standings", "Standings");
    put_text(out, "<p>", standings->heading, ". ");
    put_text(out, "", standings->ranking, "</p>\n");
    begin_table(out, "figures", "Standings");
    buffer_printf(out,
                  "<th scope=\"col\">%s</th><th scope=\"col\" class=\"axis\"><div><span>%s</span> "
                  "<b>95%% interval</b> <span>%s</span></div></th>",
                  ranked_by->title, column_format(ranked_by, scale.low, low),
                  column_format(ranked_by, scale.high, high));
    put_other_columns(page, -1, false);
    for (int place = 0; place < page->count; place++) {
        const ShowRow *row = &page->rows[place];
        begin_row(page, place);
        put_figure(page, place, ranked_by, " class=\"main\"");
        buffer_printf(out,
                      "<td><div class=\"bar\" aria-hidden=\"true\" "
                      "style=\"--low:%.1f%%;--mark:%.1f%%;--high:%.1f%%\"></div></td>",
                      100 * row->low, 100 * row->mark, 100 * row->high);
        put_other_columns(page, place, false);
    }
    end_table(out);
    buffer_put(out, "<p><a class=\"button\" href=\"" REPORT_CSV_FILE
                    "\" download>Download as CSV</a></p>\n");
    write_details(page);
    buffer_put(out, "</section>\n");
}

/* The films have the default theme, on its own dark background. */
static void write_players(const ReplayOverview *overview, Buffer *out)
{
    int order[MAX_SEATS];
    Theme theme;
    theme_reset(&theme);
    overview_list(overview, order);
    buffer_put(out, "<ol class=\"players\">\n");
    for (int place = 0; place < overview->seat_count; place++) {
        const SeatOverview *seat = &overview->seats[order[place]];
        char score[SCENE_TEXT_SIZE];
        overview_write_score(overview, order[place], score);
        buffer_printf(out, "<li style=\"--ball:#%06x\">",
                      (unsigned)theme.roles[seat->role].painted);
        put_name(out, seat->name);
        buffer_printf(out, " <small>%s · no. %d overall</small> <span>%s</span></li>\n",
                      THEME_ROLE_NAMES[seat->role], seat->rank, score);
    }
    buffer_put(out, "</ol>\n");
}

static void write_game(const ShowGame *game, Buffer *out)
{
    const ReplayOverview *overview = &game->overview;
    char text[SCENE_TEXT_SIZE];
    overview_write_result(overview, text);
    buffer_printf(out, "<article>\n<a class=\"film\" href=\"%s.svg\"><img src=\"%s.svg\" ",
                  game->kind, game->kind);
    put_text(out, "loading=\"lazy\" alt=\"", game->title, ", as a film: ");
    put_text(out, "", text, "\"></a>\n");
    put_text(out, "<div>\n<h3>", game->title, "</h3>\n");
    put_text(out, "<p>", game->why, "</p>\n");
    put_text(out, "<p class=\"result\"><bdi dir=\"ltr\">", text, "</bdi>");
    overview_write_ending(overview, text);
    put_text(out, " <small>", text, "</small></p>\n");
    write_players(overview, out);
    overview_write_setting(overview, text);
    put_text(out, "<p class=\"setting\">", text, "<br>");
    buffer_printf(
        out, "<a href=\"%s.replay\" download>Download the replay</a></p>\n</div>\n</article>\n",
        game->kind);
}

/* A show ends with the final, and a page begins with it. */
static void write_games(const Page *page)
{
    if (page->playlist->count == 0)
        return;
    begin_section(page->out, "games", "Best games");
    for (int i = page->playlist->count - 1; i >= 0; i--)
        write_game(&page->playlist->games[i], page->out);
    buffer_put(page->out, "<p>To show these on a projector, run <code>spaceballs replay .</code> "
                          "in the folder of this page.</p>\n</section>\n");
}

/* Writes how a place did against `size` places from `first` on, as the mean of those that it met.
 */
static void put_cross_cell(const Page *page, int place, int first, int size)
{
    double sum = 0;
    int met = 0;
    for (int other = first; other < int_min(first + size, page->count); other++) {
        const Points versus = standings_versus(page->standings, place, other);
        if (versus.games > 0) {
            sum += points_share(versus);
            met++;
        }
    }
    if (met == 0) {
        buffer_put(page->out, place == first ? "<td class=\"self\"></td>" : "<td>·</td>");
        return;
    }
    const double share = sum / met;
    buffer_printf(page->out, "<td class=\"%c%ld\">%.0f</td>", share > 0.5 ? 'w' : 'l',
                  lround(fabs(2 * share - 1) * SHADES), 100 * share);
}

static void write_cross(const Page *page)
{
    const int count = page->count;
    const int size = count <= MAX_CROSS_COLUMNS
                         ? 1
                         : (count + GROUPED_CROSS_COLUMNS - 1) / GROUPED_CROSS_COLUMNS;
    Buffer *out = page->out;
    begin_section(out, "cross", "Head to head");
    buffer_put(out, "<p>How often the entrant of each row did better than that of each column, in "
                    "percent, with a tie as half. Blue is more than half, orange is less, and a "
                    "dot means that they never met.");
    if (size > 1)
        buffer_printf(out, " Each column is the mean over %d rows of the standings.", size);
    buffer_put(out, "</p>\n");
    begin_table(out, count > GROUPED_CROSS_COLUMNS ? "cross dense" : "cross", "Head to head");
    for (int first = 0; first < count; first += size) {
        buffer_put(out, "<th scope=\"col\"><span>");
        if (size == 1)
            put_name(out, page->rows[first].name);
        else
            buffer_printf(out, "%d to %d", first + 1, int_min(first + size, count));
        buffer_put(out, "</span></th>");
    }
    buffer_put(out, "</tr></thead>\n<tbody>\n");
    for (int place = 0; place < count; place++) {
        begin_row(page, place);
        for (int first = 0; first < count; first += size)
            put_cross_cell(page, place, first, size);
        buffer_put(out, "</tr>\n");
    }
    end_table(out);
    buffer_put(out, "</section>\n");
}

/* Writes a row for each cause. The groups stand in the order of their first forfeits. */
static void put_forfeits(const Page *page, int place)
{
    const Faults *faults = &standings_totals(page->standings, place)->faults;
    bool written[FORFEIT_CAUSES] = {0};
    for (int i = 0; i < faults->group_count; i++) {
        const ForfeitGroup *group = &faults->groups[i];
        if (written[group->cause])
            continue;
        written[group->cause] = true;
        begin_row(page, place);
        buffer_printf(page->out,
                      "<td class=\"words\">%s <small>%s, first at seed %" PRIu64
                      ", tick %d.</small></td><td>%ld</td></tr>\n",
                      FORFEIT_NAMES[group->cause], CAUSES[group->cause], group->seed, group->tick,
                      faults_with_cause(faults, group->cause));
    }
}

static void write_forfeits(const Page *page)
{
    int clean = 0;
    for (int place = 0; place < page->count; place++)
        clean += standings_totals(page->standings, place)->faults.forfeits == 0;
    begin_section(page->out, "forfeits", "Forfeits");
    if (clean == page->count) {
        buffer_put(page->out, "<p>No entrant forfeited a game.</p>\n</section>\n");
        return;
    }
    buffer_printf(page->out,
                  "<p>An entrant that forfeits comes last in that game. The seed and the tick say "
                  "where it first happened, so that its author can try it again.%s</p>\n",
                  clean > 0 ? " Those that are not listed never forfeited." : "");
    begin_table(page->out, "figures", "Forfeits");
    buffer_put(page->out, "<th scope=\"col\" class=\"words\">cause</th><th scope=\"col\">games</th>"
                          "</tr>"
                          "</thead>\n<tbody>\n");
    for (int place = 0; place < page->count; place++)
        put_forfeits(page, place);
    end_table(page->out);
    buffer_put(page->out, "</section>\n");
}

/* Writes what the text of the standings says of repeated games and of a sequential test. */
static void write_remarks(const Page *page)
{
    const Standings *standings = page->standings;
    const Tournament *tournament = standings->tournament;
    Buffer remarks = {0};
    redundancy_write(tournament->redundancy, tournament->played, &remarks);
    if (tournament->sprt) {
        const int first = standings->order[0] == 0 ? 0 : 1;
        sprt_write_verdict(tournament->sprt, tournament->verdict, page->rows[first].name,
                           page->rows[1 - first].name, &remarks);
    }
    for (size_t i = 0; i < remarks.size; i++)
        if (remarks.data[i] == '\n')
            remarks.data[i] = ' ';
    if (remarks.size > 0)
        put_text(page->out, "<p>", remarks.data, "</p>\n");
    buffer_free(&remarks);
}

static void write_reading(const Page *page)
{
    const Standings *standings = page->standings;
    Buffer *out = page->out;
    begin_section(out, "reading", "How to read this");
    buffer_put(out,
               "<p>A seed decides how a game is laid out, and other seeds would have given "
               "somewhat other figures. A bar, like the small numbers under a figure, is a 95% "
               "interval: the range in which the figure would likely settle after very many seeds. "
               "Under Elo, the small numbers say how far that range reaches below and above. "
               "A bar that reaches the left edge may go on beyond it. Where two bars overlap a "
               "lot, this contest has not shown which entrant is better. "
               "Four times as many seeds make the bars about half as long.</p>\n");
    write_remarks(page);
    buffer_put(out, "<dl class=\"words\">\n");
    for (int i = 0; i < standings->column_count; i++) {
        const Column *column = &standings->columns[i];
        const char *meaning = column->meaning ? column->meaning : MEANINGS[column->kind];
        if (!meaning)
            continue;
        const char *colon = strstr(meaning, ": "); /* after the title, which the text repeats */
        put_text(out, "<dt>", column->title, "</dt>");
        put_text(out, "<dd>", column->meaning && colon ? colon + 2 : meaning, "</dd>\n");
    }
    buffer_put(out, "</dl>\n</section>\n");
}

void report_page_write(const Terms *terms, const Standings *standings, const Playlist *playlist,
                       Buffer *out)
{
    const Page page = {standings, playlist, playlist->table.rows, playlist->table.count, out};
    write_head(&page);
    write_banner(&page, terms);
    buffer_put(out, "<main>\n");
    write_standings(&page);
    write_games(&page);
    write_cross(&page);
    write_forfeits(&page);
    write_reading(&page);
    buffer_put(out, "</main>\n</body>\n</html>\n");
}

bool report_page_owns(const char *text, const char *file)
{
    char link[SCENE_TEXT_SIZE];
    utf8_format(link, sizeof link, "href=\"%s\"", file);
    return strstr(text, GENERATOR) && strstr(text, link);
}
