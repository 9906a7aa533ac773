#include "ui/screens/level_picker.h"

#include "games/assets.h"
#include "store/scores.h"
#include "text/utf8.h"
#include "ui/game/local_game.h"
#include "ui/screens/document_view.h"
#include "ui/screens/library_item.h"

#include <stdlib.h>

enum { LIST_WIDTH = 38, SIDE_WIDTH = 44, NO_LEVEL = -1 };

/* A row's index is into the assets, or into the library. */
typedef enum { ROW_BUILT_IN, ROW_OWN } RowKind;

typedef struct {
    MenuPreview preview;
    const Game *game;
    List list;
    char summary[LIST_TEXT_SIZE];
    int previewed;
    Library library;
    Document own; /* the level of the library that was selected last */
} LevelPicker;

int level_picker_next(App *app, const Game *game)
{
    Scores *scores = result_store_scores(&app->results);
    const Source *level;
    int index = 0;
    while (scores && (level = assets_at(game->maps->folder, index)) &&
           scores_best(scores, game, level->name))
        index++;
    free(scores);
    return assets_at(game->maps->folder, index) ? index : 0;
}

/* `best` is 0 for a level that is unsolved. */
static void show_score(Row *row, int par, int best)
{
    row->notable = best > 0 && best <= par;
    if (best > 0)
        utf8_format(row->value, sizeof row->value, "%d %5d %s", par, best,
                    row->notable ? "★" : "☆");
    else
        utf8_format(row->value, sizeof row->value, "%d %5s ☆", par, "-");
}

static const char *describe_own_level(const LibraryItem *item, const DocumentRecord *record)
{
    if (item->shelf != SHELF_OWN)
        return "a level from somebody else";
    return record->solved ? "a level of your own, which is solved"
                          : "a level of your own, with no solution yet";
}

static void add_own_levels(LevelPicker *picker, const App *app, const Scores *scores)
{
    Shelf last_shelf = SHELF_COUNT;
    library_list(&picker->library, &app->paths);
    for (int i = 0; i < picker->library.count && picker->list.count < LIST_CAPACITY; i++) {
        const LibraryItem *item = &picker->library.items[i];
        DocumentRecord record = {0};
        if (item->kind == document_kind_of_maps(picker->game->maps))
            document_record_of_item(&record, app, scores, item, &picker->own);
        if (!record.reads)
            continue;
        Row *row = list_add(&picker->list, ROW_OWN, i, "", describe_own_level(item, &record));
        utf8_format(row->label, sizeof row->label, "   %s", item->name);
        show_score(row, record.par, record.best);
        row->heading = item->shelf != last_shelf ? SHELF_TITLES[item->shelf] : NULL;
        last_shelf = item->shelf;
    }
}

static void fill(void *self, App *app)
{
    LevelPicker *picker = self;
    const GameMaps *maps = picker->game->maps;
    List *list = &picker->list;
    Scores *scores = result_store_scores(&app->results);
    int solved = 0;
    int at_par = 0;
    list->count = 0;
    for (const Source *level;
         list->count < LIST_CAPACITY && (level = assets_at(maps->folder, list->count));) {
        const Score *best = scores ? scores_best(scores, picker->game, level->name) : NULL;
        Row *row = list_add(list, ROW_BUILT_IN, list->count, "", picker->summary);
        utf8_format(row->label, sizeof row->label, "%2d %s", list->count, level->name);
        show_score(row, maps->par(*level), best ? best->value : 0);
        solved += best != NULL;
        at_par += row->notable;
    }
    utf8_format(picker->summary, sizeof picker->summary, "%d of %d solved, %d at par", solved,
                list->count, at_par);
    add_own_levels(picker, app, scores);
    picker->previewed = NO_LEVEL;
    free(scores);
}

/* The setup points to `own_map` if the level is the library's. */
static Setup selected_setup(LevelPicker *picker, const App *app, Source *own_map)
{
    const Row *row = &picker->list.rows[picker->list.selected];
    Error ignored; /* a level that cannot be read has no preview */
    if (row->kind == ROW_OWN)
        library_load(&app->paths, &picker->library.items[row->index], &picker->own, &ignored);
    *own_map = document_source(&picker->own);
    return (Setup){picker->game,
                   .map = row->kind == ROW_OWN ? own_map
                                               : assets_at(picker->game->maps->folder, row->index),
                   .pilots = {settings_person(&app->settings)}};
}

static Transition handle(void *self, App *app, const Event *event)
{
    LevelPicker *picker = self;
    const ListResult result = list_event(&picker->list, app, event);
    Source own_map;
    if (result != LIST_CHOSEN)
        return list_transition(result);
    const Row *row = &picker->list.rows[picker->list.selected];
    if (row->kind == ROW_OWN)
        return library_item_play(app, &picker->library.items[row->index]);
    const Setup setup = selected_setup(picker, app, &own_map);
    return local_game_start(app, &setup);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    LevelPicker *picker = self;
    const Rect side =
        list_draw_page(&picker->list, app, canvas,
                       (ListPage){picker->game->title, "play", "   level                par  best",
                                  LIST_WIDTH, SIDE_WIDTH});
    if (picker->previewed != picker->list.selected) {
        Source own_map;
        const Setup setup = selected_setup(picker, app, &own_map);
        menu_preview_show(&picker->preview, &setup, setup.map->name);
    }
    picker->previewed = picker->list.selected;
    if (side.width > 0)
        menu_preview_draw(&picker->preview, app, canvas, side);
}

static void close_picker(void *self, App *app, bool last)
{
    LevelPicker *picker = self;
    menu_preview_close(self, app, last);
    library_free(&picker->library);
    document_free(&picker->own);
}

static const ScreenType PICKER = {handle, draw, .close = close_picker, .refresh = fill};

Screen level_picker_screen(const Game *game, int selected, Error *error)
{
    const Screen screen = screen_new(&PICKER, sizeof(LevelPicker), error);
    LevelPicker *picker = screen.self;
    if (picker) {
        picker->game = game;
        picker->list.selected = selected;
    }
    return screen;
}
