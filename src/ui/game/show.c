#include "ui/game/show.h"

#include "text/utf8.h"
#include "ui/game/replay_viewer.h"
#include "ui/screens/help.h"

#include <stdlib.h>
#include <string.h>

/* Each game goes through these in turn. */
typedef enum { PART_CARD, PART_GAME, PART_RESULT, PART_TABLE, PARTS } Part;

/* How long each part stands still: a game after its last tick, and a table for each page. */
static const double SECONDS[PARTS] = {7, 2.5, 6, 7};

/* Between games, a longer table is cut short. After the last game, all its pages take turns. */
enum { MAX_PAGES_BETWEEN_GAMES = 3 };

/* What the games so far add up to for one name. */
typedef struct {
    SeatOverview sum;
    int games;
} Total;

typedef struct {
    Playlist playlist;
    Total *totals; /* NULL if the standings are a contest's */
    int game;
    Part part;
    Screen viewer; /* open during PART_GAME */
    bool paused;   /* a slide is; the viewer has a pause of its own */
    int page;
    double until; /* when the part or its page ends; 0 while its time is not running */
} Show;

ShowGame *playlist_add(Playlist *playlist, const char *path, Error *error)
{
    ShowGame *games = realloc(playlist->games, (size_t)(playlist->count + 1) * sizeof *games);
    if (!games) {
        error_system(error, "%s", path);
        return NULL;
    }
    ShowGame *game = &games[playlist->count];
    playlist->games = games;
    *game = (ShowGame){0};
    if (!file_read(path, &game->replay, error) ||
        !overview_read(&game->overview, file_source(path, &game->replay), error)) {
        buffer_free(&game->replay);
        return NULL;
    }
    playlist->count++;
    return game;
}

void playlist_free(Playlist *playlist)
{
    for (int i = 0; i < playlist->count; i++)
        buffer_free(&playlist->games[i].replay);
    free(playlist->games);
    free(playlist->table.rows);
    *playlist = (Playlist){0};
}

/* Adds a seat to the total of its name, and returns the new number of totals. */
static int add_to_totals(Total *totals, int count, const ReplayOverview *overview,
                         const SeatOverview *seat)
{
    Total *total = totals;
    while (total < totals + count && strcmp(total->sum.name, seat->name) != 0)
        total++;
    if (total == totals + count) {
        *total = (Total){0};
        memcpy(total->sum.name, seat->name, SEAT_NAME_SIZE);
        count++;
    }
    total->games += overview->rounds;
    total->sum.wins += seat->wins;
    total->sum.score += seat->score;
    return count;
}

static int compare_totals(const void *a, const void *b)
{
    const SeatOverview *first = &((const Total *)a)->sum;
    const SeatOverview *second = &((const Total *)b)->sum;
    const int order = overview_compare(second, first);
    return order ? order : strcmp(first->name, second->name);
}

/* Writes those of the figures that are shown. */
static void write_figures(const int values[SHOW_FIGURES], const bool shown[SHOW_FIGURES],
                          ShowTable *table, ShowRow *row)
{
    static const char *const headings[SHOW_FIGURES] = {"won", "points", "played"};
    for (int i = 0, column = 0; i < SHOW_FIGURES; i++) {
        if (!shown[i])
            continue;
        utf8_format(table->headings[column], SHOW_FIGURE_SIZE, "%s", headings[i]);
        utf8_format(row->figures[column++], SHOW_FIGURE_SIZE, "%d", values[i]);
    }
}

/* Makes the table of the games up to the present one, by wins and then by points. */
static void count_games_shown(Show *show)
{
    Total *totals = show->totals;
    ShowTable *table = &show->playlist.table;
    bool contested = false;
    bool scored = false;
    *table = (ShowTable){.rows = table->rows};
    for (int game = 0; game <= show->game; game++) {
        const ReplayOverview *overview = &show->playlist.games[game].overview;
        contested = contested || overview->seat_count > 1;
        scored = scored || overview->game->ranking == RANK_HIGHEST;
        for (int seat = 0; seat < overview->seat_count; seat++)
            table->count = add_to_totals(totals, table->count, overview, &overview->seats[seat]);
    }
    qsort(totals, (size_t)table->count, sizeof *totals, compare_totals);
    utf8_format(table->caption, sizeof table->caption, "in the %d game%s shown", show->game + 1,
                plural(show->game + 1));
    const int most = int_max(1, contested ? totals->sum.wins : totals->sum.score);
    for (int i = 0; i < table->count; i++) {
        const SeatOverview *sum = &totals[i].sum;
        const bool level = i > 0 && overview_compare(sum, &totals[i - 1].sum) == 0;
        const double share = clamp((double)(contested ? sum->wins : sum->score) / most, 0, 1);
        ShowRow *row = &table->rows[i];
        *row = (ShowRow){level ? row[-1].rank : i + 1, .mark = share, .high = share};
        memcpy(row->name, sum->name, SEAT_NAME_SIZE);
        write_figures((const int[]){sum->wins, sum->score, totals[i].games},
                      (const bool[]){contested, scored, true}, table, row);
    }
}

static void begin_part(Show *show, App *app, int game, Part part)
{
    const ShowGame *shown = &show->playlist.games[game];
    Error error;
    if (show->viewer.self)
        show->viewer = screen_close(show->viewer, app, false);
    if (part == PART_GAME)
        show->viewer = replay_viewer_show_screen(app, file_source(shown->title, &shown->replay),
                                                 shown->title, &shown->overview, &error);
    if (part == PART_GAME && !show->viewer.self) {
        app_warn(app, &error);
        part = PART_RESULT;
    }
    show->game = game;
    show->part = part;
    show->paused = false;
    show->page = 0;
    show->until = 0;
    if (part == PART_TABLE && show->totals)
        count_games_shown(show);
    app->needs_redraw = true;
}

static bool is_at_end(const Show *show)
{
    return show->part == PART_TABLE && show->game + 1 == show->playlist.count;
}

static int page_count(const Show *show, const App *app)
{
    const int pages = slides_table_pages(&show->playlist.table, app->height);
    if (show->part != PART_TABLE)
        return 1;
    return is_at_end(show) ? pages : int_min(pages, MAX_PAGES_BETWEEN_GAMES);
}

static void go_on(Show *show, App *app)
{
    if (show->page + 1 < page_count(show, app) || is_at_end(show)) {
        show->page = (show->page + 1) % page_count(show, app);
        show->until = 0;
        app->needs_redraw = true;
    } else if (show->part == PART_TABLE) {
        begin_part(show, app, show->game + 1, PART_CARD);
    } else {
        begin_part(show, app, show->game, show->part + 1);
    }
}

/* Goes to the card of this game or, from there, of the game before. */
static void go_back(Show *show, App *app)
{
    begin_part(show, app, int_max(0, show->game - (show->part == PART_CARD)), PART_CARD);
}

/* A presenter's remote control sends PgDn and PgUp, so those work throughout. The arrows seek in a
 * game, and Enter ends its pause. */
static Transition handle(void *self, App *app, const Event *event)
{
    Show *show = self;
    const Screen viewer = show->viewer;
    const int common = app_action(app, COMMON_ACTIONS, event);
    const int move =
        viewer.self || !event_is_key_down(event) ? -1 : app_action(app, MENU_ACTIONS, event);
    const Key key = event_is_key_down(event) && common < 0 ? event->key : KEY_NONE;
    const bool paused = viewer.self ? replay_viewer_state(viewer) == VIEWER_PAUSED : show->paused;
    Error error;
    if (common == COMMON_HELP && !viewer.self)
        return go_into(app, help_for_show(app, &error), &error);
    if (key == KEY_PAGE_DOWN || move == MENU_RIGHT || (common == COMMON_CONFIRM && !paused))
        go_on(show, app);
    else if (key == KEY_PAGE_UP || move == MENU_LEFT)
        go_back(show, app);
    else if (viewer.self)
        return viewer.type->event(viewer.self, app, event);
    else if (common == COMMON_PAUSE || common == COMMON_CONFIRM)
        show->paused = !paused;
    else
        return go(common == COMMON_MENU ? GO_BACK : GO_UNHANDLED);
    return go(GO_NOWHERE);
}

static bool time_runs(const Show *show, const App *app)
{
    if (show->viewer.self)
        return replay_viewer_state(show->viewer) == VIEWER_AT_END;
    return !show->paused && (!is_at_end(show) || page_count(show, app) > 1);
}

/* After any interruption, a slide gets its whole time again. */
static Transition advance(void *self, App *app, bool on_top)
{
    Show *show = self;
    const bool seen = on_top && !app_too_small(app);
    Transition transition = go(GO_NOWHERE);
    if (seen && time_runs(show, app) && show->until > 0 && app->now >= show->until)
        go_on(show, app);
    if (show->viewer.self)
        transition = show->viewer.type->advance(show->viewer.self, app, on_top);
    if (!seen || !time_runs(show, app))
        show->until = 0;
    else if (show->until == 0)
        show->until = app->now + SECONDS[show->part];
    return transition;
}

static SlideEdges edges_of(const Show *show, const App *app)
{
    const Keymap *keymap = &app->settings.keymap;
    SlideEdges edges = {.hints.quiet = true};
    if (is_at_end(show))
        utf8_format(edges.label, sizeof edges.label, "the end");
    else
        utf8_format(edges.label, sizeof edges.label, "%sgame %d of %d",
                    show->part == PART_TABLE ? "after " : "", show->game + 1, show->playlist.count);
    if (show->paused)
        utf8_append(edges.label, sizeof edges.label, " · PAUSED");
    if (!is_at_end(show) || page_count(show, app) > 1) {
        hints_add_action(&edges.hints, keymap, MENU_ACTIONS, MENU_RIGHT, "next");
        hints_add_common(&edges.hints, keymap, COMMON_PAUSE, show->paused ? "go on" : NULL);
    }
    hints_add_action(&edges.hints, keymap, MENU_ACTIONS, MENU_LEFT, "back");
    hints_add_common(&edges.hints, keymap, COMMON_QUIT, NULL);
    return edges;
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const Show *show = self;
    const ShowGame *game = &show->playlist.games[show->game];
    const SlideEdges edges = edges_of(show, app);
    if (show->part == PART_CARD)
        slides_draw_card(canvas, &edges, game);
    else if (show->part == PART_GAME)
        show->viewer.type->draw(show->viewer.self, app, canvas);
    else if (show->part == PART_RESULT)
        slides_draw_result(canvas, &edges, game);
    else
        slides_draw_table(canvas, &edges, &show->playlist.table,
                          int_min(show->page, page_count(show, app) - 1), &game->overview);
}

static bool moving(const void *self, const App *app)
{
    const Screen viewer = ((const Show *)self)->viewer;
    return viewer.self && viewer.type->moving(viewer.self, app);
}

static void add_polls(const void *self, PollSet *polls)
{
    const Show *show = self;
    if (show->viewer.self)
        show->viewer.type->add_polls(show->viewer.self, polls);
    if (show->until > 0)
        poll_set_until(polls, show->until);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    Show *show = self;
    show->until = 0;
    if (show->viewer.self)
        show->viewer.type->interrupt(show->viewer.self, app, cause);
}

static void close_show(void *self, App *app, bool last)
{
    Show *show = self;
    if (show->viewer.self)
        screen_close(show->viewer, app, last);
    playlist_free(&show->playlist);
    free(show->totals);
}

Screen show_screen(Playlist *playlist, Error *error)
{
    static const ScreenType type = {handle,    draw,      advance,   moving,
                                    add_polls, interrupt, close_show};
    const size_t most_names = (size_t)playlist->count * MAX_SEATS;
    const Screen screen = screen_new(&type, sizeof(Show), error);
    Show *show = screen.self;
    if (!show) {
        playlist_free(playlist);
        return screen;
    }
    show->playlist = *playlist;
    *playlist = (Playlist){0};
    if (show->playlist.table.rows)
        return screen;
    show->totals = calloc(most_names, sizeof *show->totals);
    show->playlist.table.rows = calloc(most_names, sizeof(ShowRow));
    if (show->totals && show->playlist.table.rows)
        return screen;
    error_system(error, "cannot start the show");
    return screen_close(screen, NULL, false);
}
