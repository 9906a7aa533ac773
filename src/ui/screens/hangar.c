#include "ui/screens/hangar.h"

#include "os/date.h"
#include "os/entropy.h"
#include "store/achievements.h"
#include "store/summary.h"
#include "text/utf8.h"
#include "ui/arcade/board_list.h"
#include "ui/game/daily_view.h"
#include "ui/game/local_game.h"
#include "ui/screens/campaign_map.h"
#include "ui/screens/catalog.h"
#include "ui/screens/menu_view.h"
#include "ui/screens/page.h"
#include "ui/screens/saved_games.h"

#include <stdlib.h>

enum { RESULTS_COLUMNS = 60, ABOUT_SIZE = 2 * SCENE_TEXT_SIZE };

/* The values of Hangar.previewed that are not a ship. */
enum { PREVIEW_NOTHING = -1, PREVIEW_SAVE = -2 };

typedef enum {
    ITEM_CONTINUE, /* its index is into the saves */
    ITEM_SET_OUT,
    ITEM_SHIP,
    ITEM_LEVEL,
    ITEM_DAY,
    ITEM_LESSONS,
    ITEM_CATALOG,
    ITEM_RESULTS,
    ITEM_BOARDS,
    ITEM_COUNT,
} Item;

typedef struct {
    MenuPreview preview;
    List list;
    const Game *game;
    int ship, difficulty;
    int previewed;
    Listing saves;
    char abouts[ITEM_COUNT][ABOUT_SIZE];
} Hangar;

/* A stranger of whom nothing is stored would have to open everything again on each visit, and so
 * finds it all open. */
static bool is_open(const App *app, CatalogSection section, const CatalogItem *item)
{
    return (app->venue != VENUE_HOME && app->paths.stores_nothing) ||
           progress_knows(&app->results.progress, section, item);
}

static Row *add_row(Hangar *hangar, Item item, const char *label, const char *about)
{
    utf8_format(hangar->abouts[item], ABOUT_SIZE, "%s", about);
    return list_add(&hangar->list, (int)item, 0, label, hangar->abouts[item]);
}

/* Makes the row of the ship or the level show the present choice. */
static void show_choice(Hangar *hangar, const App *app, Row *row)
{
    const bool is_ship = row->kind == ITEM_SHIP;
    const CatalogSection section = is_ship ? CATALOG_SHIPS : CATALOG_LEVELS;
    const CatalogItem item =
        hangar->game->voyage->item(section, is_ship ? hangar->ship : hangar->difficulty);
    const bool open = is_open(app, section, &item);
    char *about = hangar->abouts[row->kind];
    row->cycles = row->minor = true;
    utf8_format(row->value, sizeof row->value, "%s%s", item.name, open ? "" : ", locked");
    utf8_format(about, ABOUT_SIZE, "%s", item.about);
    if (!is_ship && hangar->difficulty > 0)
        utf8_append(about, ABOUT_SIZE, " This adds to level %d, and pays more.",
                    hangar->difficulty);
    if (!open)
        utf8_append(about, ABOUT_SIZE, " To open it: %s", item.feat);
}

static void add_continue(Hangar *hangar, const App *app)
{
    char path[FILE_PATH_SIZE];
    save_folder_list(&app->paths, &FOLDER_SAVES, &hangar->saves);
    const int index = saved_games_find_voyage(&hangar->saves, hangar->game);
    if (index < 0)
        return;
    Row *row = add_row(hangar, ITEM_CONTINUE, "Continue", "");
    save_folder_item_path(&hangar->saves, index, path);
    saved_games_describe(&hangar->saves.items[index], hangar->abouts[ITEM_CONTINUE], ABOUT_SIZE);
    utf8_format(row->value, sizeof row->value, "%s", summary_of_save(path).result);
    row->index = index;
    row->notable = true;
}

static void add_day(Hangar *hangar, App *app)
{
    const Setup setup = voyage_of_day(hangar->game, date_today());
    char wait[SCENE_WORD_SIZE];
    char board[SCHEMA_TEXT_SIZE];
    Row *row = add_row(hangar, ITEM_DAY, "Voyage of the day", "");
    Scores *scores = result_store_scores(&app->results);
    daily_time_to_next(wait);
    utf8_format(hangar->abouts[ITEM_DAY], ABOUT_SIZE,
                "the same for everyone, today in the %s; the next comes in %s",
                hangar->game->voyage->item(CATALOG_SHIPS, setup.ship).name, wait);
    voyage_name_board(hangar->game, setup.day, board);
    const Score *best = scores ? scores_best(scores, hangar->game, board) : NULL;
    if (best)
        utf8_format(row->value, sizeof row->value, "best %d", best->value);
    row->heading = "";
    free(scores);
}

static void add_lessons(Hangar *hangar, const App *app)
{
    Row *row = add_row(hangar, ITEM_LESSONS, "Lessons",
                       "the campaign's short missions that teach what a first voyage needs");
    row->notable = app->results.progress.find_count == 0;
    if (row->notable)
        utf8_format(row->value, sizeof row->value, "New here?");
    row->heading = "";
}

static void add_catalog(Hangar *hangar, const App *app)
{
    const GameVoyage *voyage = hangar->game->voyage;
    Row *row = add_row(hangar, ITEM_CATALOG, "Catalogue", "all that you have met on your voyages");
    int known = 0;
    int all = 0;
    for (CatalogSection section = 0; section < CATALOG_SHIPS; section++) {
        known += progress_count_known(&app->results.progress, voyage, section);
        all += catalog_count(voyage, section);
    }
    utf8_format(row->value, sizeof row->value, "%d of %d", known, all);
}

static void refresh(void *self, App *app)
{
    Hangar *hangar = self;
    const GameVoyage *voyage = hangar->game->voyage;
    List *list = &hangar->list;
    const Item selected = (Item)list->rows[list->selected].kind;
    result_store_load(&app->results);
    if (list->count == 0) /* levels open in order, and the highest is offered first */
        hangar->difficulty =
            progress_count_known(&app->results.progress, voyage, CATALOG_LEVELS) - 1;
    list->count = list->selected = 0;
    add_continue(hangar, app);
    if (list->count > 0)
        add_row(hangar, ITEM_SET_OUT, "Set out afresh",
                "the voyage that is under way stays in Replays and saves");
    else
        add_row(hangar, ITEM_SET_OUT, "Set out", voyage->about);
    show_choice(hangar, app, add_row(hangar, ITEM_SHIP, "ship", ""));
    show_choice(hangar, app, add_row(hangar, ITEM_LEVEL, "difficulty", ""));
    add_day(hangar, app);
    add_lessons(hangar, app);
    add_catalog(hangar, app);
    add_row(hangar, ITEM_RESULTS, "Best results", "your best voyages, and those of the last days");
    if (app->venue == VENUE_ARCADE)
        add_row(hangar, ITEM_BOARDS, "Boards", "everyone's best voyages, to watch or to try");
    list->rows[0].heading = voyage->title;
    /* After a voyage the first row is selected, so that Enter goes on with one that was left. */
    for (int i = 0; i < list->count && selected > ITEM_DAY; i++)
        list->selected = list->rows[i].kind == (int)selected ? i : list->selected;
    hangar->previewed = PREVIEW_NOTHING;
}

static Setup chosen_setup(const Hangar *hangar)
{
    return (Setup){hangar->game, .rule_set = hangar->game->voyage->rule_set, .seed = entropy_seed(),
                   .ship = hangar->ship, .difficulty = hangar->difficulty};
}

static Transition set_out(App *app, Setup setup)
{
    setup.pilots[0] = settings_person(&app->settings);
    return local_game_start(app, &setup);
}

static bool refuse_if_locked(const Hangar *hangar, App *app, CatalogSection section, int index)
{
    const CatalogItem item = hangar->game->voyage->item(section, index);
    if (is_open(app, section, &item))
        return false;
    app_notify(app, "To open %s%s: %s", section == CATALOG_SHIPS ? "the " : "", item.name,
               item.feat);
    return true;
}

static Screen results_screen(App *app, Error *error)
{
    Buffer text = {0};
    Scores *scores = result_store_scores(&app->results);
    if (!scores) {
        error_system(error, "scores");
        return (Screen){0};
    }
    scoreboard_write_voyage(scores, "=", &text);
    free(scores);
    return page_screen("Best results", RESULTS_COLUMNS, &text, error);
}

static Transition choose(const Hangar *hangar, App *app, const Row *row)
{
    Error error;
    switch ((Item)row->kind) {
    case ITEM_CONTINUE:
        return saved_games_continue(app, &hangar->saves, row->index);
    case ITEM_DAY:
        return set_out(app, voyage_of_day(hangar->game, date_today()));
    case ITEM_LESSONS:
        return go_into(app, campaign_map_at_voyage(app, &error), &error);
    case ITEM_CATALOG:
        return go_into(app, catalog_screen(app, hangar->game, &error), &error);
    case ITEM_RESULTS:
        return go_into(app, results_screen(app, &error), &error);
    case ITEM_BOARDS:
        return go_into(app, board_list_screen(hangar->game, &error), &error);
    default:
        if (refuse_if_locked(hangar, app, CATALOG_SHIPS, hangar->ship) ||
            refuse_if_locked(hangar, app, CATALOG_LEVELS, hangar->difficulty))
            return go(GO_NOWHERE);
        return set_out(app, chosen_setup(hangar));
    }
}

static void change(Hangar *hangar, const App *app, Row *row, int step)
{
    const GameVoyage *voyage = hangar->game->voyage;
    if (row->kind == ITEM_SHIP)
        hangar->ship = int_wrap(hangar->ship + step, catalog_count(voyage, CATALOG_SHIPS));
    else
        hangar->difficulty =
            int_wrap(hangar->difficulty + step, catalog_count(voyage, CATALOG_LEVELS));
    show_choice(hangar, app, row);
}

static Transition handle(void *self, App *app, const Event *event)
{
    Hangar *hangar = self;
    const ListResult result = list_event(&hangar->list, app, event);
    Row *row = &hangar->list.rows[hangar->list.selected];
    menu_preview_wake(&hangar->preview, app->now);
    if (result == LIST_CHOSEN)
        return choose(hangar, app, row);
    if (result == LIST_NEXT || result == LIST_PREVIOUS)
        change(hangar, app, row, result == LIST_NEXT ? 1 : -1);
    return list_transition(result);
}

/* The demo shows the chosen ship at work. It never has the day's seed, which it would give away. */
static Transition advance(void *self, App *app, bool on_top)
{
    Hangar *hangar = self;
    const Row *row = &hangar->list.rows[hangar->list.selected];
    const int wanted = row->kind == ITEM_CONTINUE ? PREVIEW_SAVE : hangar->ship;
    char path[FILE_PATH_SIZE];
    if (on_top && wanted != hangar->previewed) {
        if (wanted == PREVIEW_SAVE) {
            save_folder_item_path(&hangar->saves, row->index, path);
            menu_preview_load(&hangar->preview, path);
        } else {
            menu_preview_start(&hangar->preview, chosen_setup(hangar));
        }
        menu_preview_wake(&hangar->preview, app->now);
        hangar->previewed = wanted;
    }
    return menu_preview_advance(self, app, on_top);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Hangar *hangar = self;
    const bool plays = hangar->list.rows[hangar->list.selected].kind <= ITEM_DAY;
    menu_view_draw(app, canvas, &hangar->list, &hangar->preview,
                   (MenuViewOptions){plays ? "play" : "open", .about_rows = 2});
}

static const ScreenType HANGAR = {
    handle, draw, advance, menu_preview_moving, .close = menu_preview_close, .refresh = refresh};

Screen hangar_screen(const Game *game, Error *error)
{
    const Screen screen = screen_new(&HANGAR, sizeof(Hangar), error);
    if (screen.self)
        ((Hangar *)screen.self)->game = game;
    return screen;
}
